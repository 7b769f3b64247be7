#pragma once

#include "pipeline/inspect/pack_file.hpp"

#include <array>

namespace animc {

/// A transform for each track of a motion.
using Pose = std::vector<animpack_transform>;

/// The tracks as the source has them, with the root's travel left in.
void sample_with_travel(animpack_motion motion, float seconds, Pose& pose);

/// Since the start, within one pass.
std::array<float, 3> travel_until(animpack_motion motion, float seconds);

/// From 0 to the motion's end, without repeats. Where a value may jump, the float just before is listed too.
std::vector<float> key_times(const animpack_motion& motion);

/// Measures how far apart two poses of a motion are, in the terms of its tolerance: in model space at `shell` from each
/// joint, or for each track alone where it drives no bone. It never finds more than the compiler's own measure.
class PoseMeter {
public:
    PoseMeter(const PackFile& pack, const animpack_motion& motion);

    struct Gap {
        float distance = 0;
        float rounding = 0; // that floats alone may cause
    };

    /// By track. A bone without a track counts towards the nearest above it. Valid until the next call.
    std::span<const Gap> between(const Pose& a, const Pose& b);

    /// The nearest track above this one in the skeleton, or ANIMPACK_NONE.
    [[nodiscard]] std::uint32_t track_above(std::uint32_t track) const;

private:
    void place(const Pose& pose, std::vector<animpack_matrix>& model);

    animpack_motion motion_;
    animpack_skeleton skeleton_{};
    std::vector<std::uint32_t> drivers_; // by bone: its own track, else the nearest above
    std::vector<float> levers_;          // by bone: the shell in its own space
    Pose local_;
    std::vector<animpack_matrix> first_, second_;
    std::vector<Gap> gaps_;
};

} // namespace animc
