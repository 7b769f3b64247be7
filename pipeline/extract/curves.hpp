#pragma once

#include "pipeline/inspect/pose_meter.hpp"

namespace animc::extract {

/// A motion as keys that glTF's linear interpolation joins.
struct Samples {
    std::vector<float> times; // they rise
    std::vector<Pose> poses;
};

/// Has the motion's own key times, and more wherever straight lines would stray by a fraction of its tolerance.
Samples sample_motion(const PackFile& pack, const animpack_motion& motion);

} // namespace animc::extract
