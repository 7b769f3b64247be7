// Where a skeleton's joints are, in model space.
#pragma once

#include "pipeline/report/parts.hpp"
#include "pipeline/report/playback.hpp"
#include "pipeline/report/rigs.hpp"

namespace animc::report {

/// Writes the bones and the rest pose.
void write_skeleton(const PackFile& pack, animpack_asset asset, Parts& parts, Json& json);

/// Writes the ticks at which a motion is sampled, and its poses on each rig.
void write_poses(const animpack_timeline& timeline, const Playback& playback, std::span<const Rig> rigs, Parts& parts,
                 Json& json);

} // namespace animc::report
