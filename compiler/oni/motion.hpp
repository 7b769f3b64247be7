#pragma once

#include "compiler/compilation.hpp"
#include "formats/oni/instances.hpp"

namespace animc::oni {

/// The animation must be valid and normalised.
void lower_motion(const Animation& animation, Compilation& compilation);

} // namespace animc::oni
