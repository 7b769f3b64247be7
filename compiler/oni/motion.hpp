#pragma once

#include "compiler/model/content.hpp"
#include "formats/oni/instances.hpp"

namespace animc::oni {

/// The animation must be valid and normalised.
void lower_motion(const Animation& animation, Content& motion);

} // namespace animc::oni
