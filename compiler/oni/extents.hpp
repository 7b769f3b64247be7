#pragma once

#include "compiler/oni/figure.hpp"

namespace animc::oni {

/// Works out, as OniSplit does, how tall the body is on each frame and how far its attacks reach. Extents and a ring
/// that the animation has already are kept. It must have a key on every frame for each of the bones.
void measure_extents(std::span<const Figure::Bone> bones, Animation& animation);

} // namespace animc::oni
