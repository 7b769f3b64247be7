#pragma once

#include "pipeline/diff/diff.hpp"

namespace animc::diff {

/// Says which tracks of two motions move differently, by more than the two may be off from their sources. Tracks that
/// only one has are left out.
Changes compare_poses(const PackFile& before, animpack_asset was, const PackFile& after, animpack_asset now);

} // namespace animc::diff
