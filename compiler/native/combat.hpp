#pragma once

#include "compiler/model/settings.hpp"
#include "compiler/model/unit.hpp"
#include "formats/native/anim_yaml.hpp"

namespace animc::native {

/// Adds windows, attacks, events and a place in movesets to a motion, native or imported.
void add_combat(const Combat& combat, const Settings& settings, const Reporter& report, const Content* skeleton,
                Content& motion);

/// Where its throw is written, if it has one.
std::optional<ThrowPlaces> throw_places(const Combat& combat, std::size_t asset);

/// Adds the motion's `windows`, which override those before them.
void add_windows(const Motion& source, const Reporter& report, Content& motion);

} // namespace animc::native
