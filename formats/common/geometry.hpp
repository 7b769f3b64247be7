#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace animc {

using Vector2 = std::array<float, 2>;
using Vector3 = std::array<float, 3>;
using Quaternion = std::array<float, 4>; // x, y, z, w

/// An affine transform: the images of the X, Y and Z axes, then of the origin.
using Affine = std::array<Vector3, 4>;

inline bool all_finite(std::span<const float> values) {
    return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
}

} // namespace animc
