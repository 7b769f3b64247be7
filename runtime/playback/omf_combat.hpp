// What an OMF frame's tags mean for combat, for both the combat view and the tick-by-tick player.
#pragma once

#include <animpack.h>

#include <cstdint>

namespace animc::pack {

animpack_combat omf_combat(const animpack_clip& clip, std::uint32_t frame, std::uint32_t tick);

/// The frame's hit, without its number. It has no points if the frame cannot hit.
animpack_hit omf_hit(const animpack_clip& clip, std::uint32_t frame);

} // namespace animc::pack
