// Interpolation of rotations, for one at a time or for a vector's worth. Nothing here is fused or approximated by the
// processor, so every machine gives the same bits.
#pragma once

#include <simde/x86/avx2.h>

namespace animc::pack {
// The sampler is compiled once for each instruction set, and the linker must not mix the copies.
namespace {

template <typename Number> struct Quat {
    Number x, y, z, w;

    friend Quat operator+(const Quat& a, const Quat& b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
    friend Quat operator-(const Quat& a, const Quat& b) { return {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w}; }
    friend Quat operator*(const Quat& a, Number k) { return {a.x * k, a.y * k, a.z * k, a.w * k}; }
};

template <typename Number> Number squared(const Quat<Number>& q) {
    return (q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w);
}

template <typename Number> Number root(Number square) {
    if constexpr (sizeof(Number) == sizeof(float)) {
        return __builtin_sqrtf(square);
    } else if constexpr (sizeof(Number) == sizeof(simde__m128)) {
        return simde_mm_sqrt_ps(square);
    } else {
        return simde_mm256_sqrt_ps(square);
    }
}

template <typename Number> bool any_above(Number values, float limit) {
    if constexpr (sizeof(Number) == sizeof(float)) {
        return values > limit;
    } else if constexpr (sizeof(Number) == sizeof(simde__m128)) {
        return simde_mm_movemask_ps(simde_mm_cmpgt_ps(values, Number{} + limit)) != 0;
    } else {
        return simde_mm256_movemask_ps(simde_mm256_cmp_ps(values, Number{} + limit, SIMDE_CMP_GT_OQ)) != 0;
    }
}

template <typename Number> Quat<Number> with_length(const Quat<Number>& q, float length) {
    return q * (length / root(squared(q)));
}

/// Lane by lane.
template <typename Number, typename Mask>
Quat<Number> either(Mask takes_first, const Quat<Number>& a, const Quat<Number>& b) {
    return {takes_first ? a.x : b.x, takes_first ? a.y : b.y, takes_first ? a.z : b.z, takes_first ? a.w : b.w};
}

/// Slerp is the direction of (a + b) + (b - a) tan(u h) / tan(h), with h half the angle between the two and u from -1
/// to 1. The ratio's Pade approximant is linear in |b - a|^2 above and below, and normalising does the division.
template <typename Number> struct Arc {
    Number place, sum_bend, difference_bend;

    /// `bend` is 1 over the rotations' squared length. With 0 this is the normalised sum.
    Arc(Number u, float bend)
        : place(u), sum_bend((1 + u * u) * (bend / 10)), difference_bend(u * (11 + u * u) * (bend / 60)) {}

    [[nodiscard]] Quat<Number> towards(const Quat<Number>& sum, const Quat<Number>& difference, Number chord) const {
        return sum * (1 - sum_bend * chord) + difference * (place - difference_bend * chord);
    }
};

/// The squared chord of a turn of 46 degrees, up to which the approximant is as good as a float.
constexpr float longest_chord = 0.16F;

/// Halves the arcs that are too long. Twice is enough for a half turn.
template <typename Number> Quat<Number> along_long_arc(Quat<Number> a, Quat<Number> b, Number u, float length) {
    for (int halving = 0; halving < 2 && any_above(squared(b - a), longest_chord * length * length); ++halving) {
        const auto is_long = squared(b - a) > longest_chord * length * length;
        const Quat<Number> middle = with_length(a + b, length);
        a = either(is_long && u >= 0, middle, a);
        b = either(is_long && u < 0, middle, b);
        u = is_long ? (u >= 0 ? 2 * u - 1 : 2 * u + 1) : u;
    }
    return with_length(Arc<Number>(u, 1 / (length * length)).towards(a + b, b - a, squared(b - a)), 1);
}

/// Interpolates pairs of rotations of one length, all by one weight. The results have length 1.
template <typename Number> class Interpolator {
public:
    Interpolator(float weight, float length, bool is_slerp)
        : arc_((2 * weight - 1) - Number{}, is_slerp ? 1 / (length * length) : 0), length_(length),
          longest_(is_slerp ? longest_chord * length * length : __builtin_inff()) {}

    /// Writes nothing, and gives false, if an arc is too long for the quick way.
    [[gnu::always_inline]] bool try_short(const Quat<Number>& a, const Quat<Number>& b, Quat<Number>& result) const {
        const Quat<Number> sum = a + b;
        const Quat<Number> difference = b - a;
        const Number chord = squared(difference);
        if (any_above(chord, longest_)) [[unlikely]] {
            return false;
        }
        result = with_length(arc_.towards(sum, difference, chord), 1);
        return true;
    }

    Quat<Number> operator()(const Quat<Number>& a, const Quat<Number>& b) const {
        Quat<Number> result;
        return try_short(a, b, result) ? result : along_long_arc(a, b, arc_.place, length_);
    }

private:
    Arc<Number> arc_;
    float length_, longest_;
};

} // namespace
} // namespace animc::pack
