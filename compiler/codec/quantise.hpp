#pragma once

#include "compiler/codec/curve.hpp"

namespace animc::codec {

/// How far rounding to 16 bits turns a rotation, in radians, at most.
inline constexpr float narrow_error = 6.2e-5F;

/// A curve as it is stored. One that stays at rest has no points.
struct CodedCurve {
    const Curve* source = nullptr;
    std::uint32_t step_code = 0;
    bool needs_wide = false;
    /// The first lies on the lattice around the identity, and the rest on that around the first. A projected
    /// rotation's fourth number is 1 if it is negated. With step code 0 they are the values themselves.
    std::vector<Float4> points;
    std::vector<float> kept_times; // empty if no key was removed

    [[nodiscard]] std::size_t key_count() const { return points.size() > 1 ? times().size() : points.size(); }
    [[nodiscard]] std::span<const float> times() const { return kept_times.empty() ? source->times : kept_times; }
};

enum class Keep : bool { every_key, needed_keys };

/// Stays within `budget` of the source's keys: radians for a rotation. With 0 it changes nothing.
CodedCurve quantise(const Curve& curve, Float4 rest, float budget, Keep keep);

} // namespace animc::codec
