// Shares the tolerance among a motion's curves.
#pragma once

#include "compiler/codec/curve.hpp"

namespace animc::codec {

/// How big a bone gets over a whole motion.
struct BoneSize {
    float rest_scale = 1, largest_scale = 1; // in model space
    float reach = 0;                         // to the farthest point that it moves, in its own space

    /// The scale at which the shell is taken. It is no more than at rest, and stops shrinking when the bone all but
    /// vanishes.
    template <typename Number> [[nodiscard]] Number shell_scale(Number scale) const {
        const Number most = Number{} + rest_scale;
        const Number least = Number{} + std::max(largest_scale / 16, 1e-12F);
        scale = scale < most ? scale : most;
        return scale > least ? scale : least;
    }
};

class Leverage {
public:
    Leverage(std::span<const Curve> curves, const Rig& rig, const Bound& bound);

    [[nodiscard]] std::span<const BoneSize> sizes() const { return sizes_; }
    /// The distance at which the tolerance holds for a track that drives no bone.
    [[nodiscard]] float lone_lever(std::uint32_t track) const { return lone_levers_[track]; }
    /// How far a unit of error in the curve moves a point, at most.
    [[nodiscard]] float lever(const Curve& curve, const Rig& rig) const;
    /// What the floats of a pose can be off by, whatever the keys.
    [[nodiscard]] float rounding() const { return rounding_; }

private:
    void measure_bones(std::span<const Curve> curves, const Rig& rig, float shell);
    void measure_lone_tracks(std::span<const Curve> curves, const Rig& rig, float least_lever);

    std::vector<BoneSize> sizes_;
    std::vector<float> lone_levers_;
    float rounding_ = 0;
};

/// The error that each curve may have, in its own terms, so that a pose will probably stay within `limit`.
std::vector<float> first_budgets(std::span<const Curve> curves, const Rig& rig, const Leverage& leverage, float limit);

} // namespace animc::codec
