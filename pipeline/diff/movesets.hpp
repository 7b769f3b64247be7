#pragma once

#include "pipeline/diff/description.hpp"

namespace animc::diff {

/// Its parent and its own moves, and every throw band, whichever ancestor owns it.
void compare_movesets(const Side& before, animpack_asset was, const Side& after, animpack_asset now, Changes& changes);

/// Of its own moves.
std::uint64_t moveset_digest(const Side& side, animpack_asset asset);

} // namespace animc::diff
