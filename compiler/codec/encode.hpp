// The codec: quantises a motion, plays it back beside its source, and refines it until the bound holds.
#pragma once

#include "compiler/codec/budget.hpp"

namespace animc::codec {

struct Encoded {
    std::vector<std::uint8_t> keys;
    float error = 0; // that no time exceeds
};

/// Each of `passes` tries once more for fewer bytes.
Encoded encode(std::span<const Curve> curves, const Rig& rig, const Bound& bound, const Leverage& leverage, int passes);

} // namespace animc::codec
