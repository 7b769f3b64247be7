// What the writer and the reader of a motion's coded keys must agree on. docs/motion-keys.md has the whole stream.
//
// Each curve's keys are points of a lattice, and each point is stored as its miss from a guess, in a Rice code that
// adapts to the last misses. That comes within 4% of the misses' entropy, and needs no table.
#pragma once

#include "runtime/format/float4.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace animc::pack {

enum class Property : std::uint8_t { rotation, translation, scale };

/// How the curves of a group move between keys. `normalised` differs from `linear` only for rotations.
enum class Blend : std::uint32_t { linear, normalised, step, bezier };

/// A number's high part is in unary up to here, and grows by doubling from there on.
inline constexpr unsigned longest_unary = 4;

/// How many low bits of each kind of number are stored as they are.
namespace low_bits {
inline constexpr unsigned count = 3, rate = 5, step = 2, first_point = 9;
}

/// The sizes of the fields that have a fixed one.
namespace field_bits {
inline constexpr unsigned blend = 2, first_width = 3;
}

/// Lattice points stay below this, so that all sums of them are exact in floats.
inline constexpr float farthest_point = 0x1p21F;

/// A lattice's step is a float with three bits of fraction. Code 0 stands for keys that are stored as floats.
constexpr float step_of(std::uint32_t code) {
    return std::bit_cast<float>(code << 20U);
}

constexpr std::uint32_t step_code(float step) {
    return std::bit_cast<std::uint32_t>(step) >> 20U;
}

inline constexpr std::uint32_t first_step_code = step_code(0x1p-12F);

/// A time is stored as a tick, and as the number of floats that lie between that tick's time and it.
inline std::uint32_t tick_time_bits(std::uint32_t tick, std::uint32_t rate) {
    return std::bit_cast<std::uint32_t>(static_cast<float>(tick) / static_cast<float>(rate));
}

/// A Bezier's control points need not have length 1, so only other rotations can be projected into three numbers.
constexpr bool is_projected(Property property, Blend blend) {
    return property == Property::rotation && blend != Blend::bezier;
}

constexpr unsigned lattice_dimensions(Property property, Blend blend) {
    return property == Property::rotation && blend == Blend::bezier ? 4 : 3;
}

/// A Bezier has two control points before each key but its first.
constexpr std::size_t rows_per_time(Blend blend) {
    return blend == Blend::bezier ? 3 : 1;
}

inline Float4 identity_of(Property property) {
    return property == Property::rotation ? Float4{0, 0, 0, 1}
           : property == Property::scale  ? Float4{1, 1, 1, 0}
                                          : Float4{};
}

/// Multiplies quaternions by one on their left.
class Turn {
public:
    explicit Turn(Float4 q)
        : columns_{Float4{q[3], q[2], -q[1], -q[0]}, Float4{-q[2], q[3], q[0], -q[1]}, Float4{q[1], -q[0], q[3], -q[2]},
                   q} {}

    Float4 operator()(Float4 q) const {
        return (columns_[0] * q[0] + columns_[1] * q[1]) + (columns_[2] * q[2] + columns_[3] * q[3]);
    }

private:
    std::array<Float4, 4> columns_;
};

/// Points around an origin. Rotations lie on it by stereographic projection, which keeps errors equal in all
/// directions, leaves a hinge with one number, and needs no square root.
class Lattice {
public:
    Lattice(Float4 origin, float step, bool projected)
        : origin_(origin), from_origin_(origin), step_(step), projected_(projected) {}

    [[nodiscard]] Float4 value_at(Float4 point, bool negated) const {
        Float4 offset = point * step_;
        if (!projected_) {
            return origin_ + offset;
        }
        const float square = dot(offset, offset);
        offset[3] = (1 - square) / 2;
        return from_origin_(offset * ((negated ? -2.0F : 2.0F) / (1 + square)));
    }

private:
    Float4 origin_;
    Turn from_origin_;
    float step_;
    bool projected_;
};

/// The low bits for numbers whose recent mean is this.
inline unsigned low_bits_for(float mean) {
    return std::min((std::bit_cast<std::uint32_t>(mean * 0.7F + 1) >> 23U) - 127, 24U);
}

/// Guesses a curve's next point in three ways, and offers the one that has lately missed least.
class Predictor {
public:
    explicit Predictor(unsigned first_width) { misses_.fill(Float4{} + static_cast<float>(1U << first_width) / 2); }

    /// `gap` counts the rows since the last key.
    Float4 guess(std::uint32_t gap) {
        const bool is_even = gap == gaps_[0];
        const Float4 slope =
            is_even ? move_ : rounded(move_ * std::min(2.0F, static_cast<float>(gap) / static_cast<float>(gaps_[0])));
        const Float4 bent = is_even && gap == gaps_[1] ? slope + rounded(bend_ * 0.75F) : rounded(slope * 0.5F);
        guesses_ = {last_ + slope, last_ + bent, last_};
        gaps_ = {gap, gaps_[0]};
        return guesses_[best_];
    }

    [[nodiscard]] unsigned low_bits(unsigned axis) const { return low_bits_for(2 * misses_[best_][axis]); }

    void learn(Float4 point) {
        std::array<float, 3> totals{};
        for (std::size_t way = 0; way < totals.size(); ++way) {
            misses_[way] = (misses_[way] + absolute(point - guesses_[way])) * 0.5F + least_miss;
            totals[way] = sum(misses_[way]);
        }
        best_ = totals[2] < std::min(totals[0], totals[1]) ? 2 : totals[1] < totals[0] ? 1 : 0;
        bend_ = has_moved_ ? point - last_ - move_ : Float4{};
        move_ = point - last_;
        last_ = point;
        has_moved_ = true;
    }

private:
    // Keeps a mean from sinking into denormals, which are slow and which some engines flush to zero.
    static constexpr float least_miss = 0x1p-10F;

    std::array<Float4, 3> guesses_{}, misses_{};
    Float4 last_{}, move_{}, bend_{};
    std::array<std::uint32_t, 2> gaps_{1, 0};
    std::size_t best_ = 0;
    bool has_moved_ = false;
};

/// Adapts the code for the rows that a curve skips between its keys.
class GapModel {
public:
    [[nodiscard]] unsigned low_bits() const { return low_bits_for(static_cast<float>(sixteenths_) / 16); }
    void learn(std::uint32_t skipped) { sixteenths_ = sixteenths_ / 2 + std::min(skipped, 1U << 20U) * 8; }

private:
    std::uint32_t sixteenths_ = 8;
};

} // namespace animc::pack
