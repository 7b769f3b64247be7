// Finds a motion's skeleton, and the bone of each track.
#pragma once

#include "compiler/skeletal/motion.hpp"

namespace animc {

/// Adds the tracks to a motion, and gives its skeleton, or null. `stated` is the manifest's choice.
const Asset* bind_tracks(const MotionDraft& draft, const std::optional<std::string>& stated, Compilation& compilation,
                         Content& motion);

} // namespace animc
