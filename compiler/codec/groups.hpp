#pragma once

#include "compiler/codec/quantise.hpp"

namespace animc::codec {

/// Curves that will share their times.
struct CurveGroup {
    Blend blend = Blend::step;
    std::vector<float> times;
    std::vector<const CodedCurve*> rotations, vectors;
    std::size_t key_count = 0;
};

/// As few groups as possible, for the sampler's sake, but none whose rows would be mostly filling.
std::vector<CurveGroup> group_curves(std::span<const CodedCurve> curves);

} // namespace animc::codec
