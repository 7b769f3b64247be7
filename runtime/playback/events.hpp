#pragma once

#include "runtime/playback/course.hpp"
#include "runtime/playback/list.hpp"

namespace animc::pack {

/// Adds the events that fire on the ticks [from, to).
void add_events(const animpack_timeline& timeline, Ticks from, Ticks to, List<animpack_event>& events);

} // namespace animc::pack
