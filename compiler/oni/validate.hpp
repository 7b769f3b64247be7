#pragma once

#include "compiler/model/diagnostic.hpp"
#include "formats/oni/instances.hpp"

namespace animc::oni {

/// Returns whether the animation's frames can be lowered.
bool validate(const Animation& animation, bool editable, const Reporter& report);

/// Drops, with a warning, the events and windows that can never happen.
void normalise(Animation& animation, const Reporter& report);

} // namespace animc::oni
