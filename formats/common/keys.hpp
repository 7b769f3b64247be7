#pragma once

#include "formats/common/geometry.hpp"

#include <cstdint>
#include <vector>

namespace animc {

/// How a channel moves between keys. For rotations `linear` is slerp, and `normalised` is the normalised sum.
enum class Interpolation : std::uint8_t { linear, normalised, step, cubic };

/// The keys of one property of one bone. A cubic key has three values: in-tangent, value and out-tangent.
template <typename Value> struct Channel {
    Interpolation interpolation = Interpolation::linear;
    std::vector<float> times;
    std::vector<Value> values;
};

} // namespace animc
