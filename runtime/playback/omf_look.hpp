// How an OMF frame looks as it goes by: opacity and palette, by the engine's formulas or the wiki's.
#pragma once

#include "runtime/playback/frames.hpp"

namespace animc::pack {

/// How far a frame has come: `step` of `length`.
struct Progress {
    std::uint32_t step = 0;
    std::uint32_t length = 1;
};

std::uint8_t opacity(const FrameTags& tags, Progress progress, bool wiki_semantics);
animpack_palette_blend palette_blend(const FrameTags& tags, Progress progress, bool wiki_semantics, bool is_player_two);

} // namespace animc::pack
