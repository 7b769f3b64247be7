#include "runtime/playback/frames.hpp"

#include "runtime/format/layout.hpp"

#include <simde/x86/sse2.h>

#include <algorithm>

using namespace animc::pack;

namespace {

bool covers(const animpack_clip& clip, std::uint32_t frame, std::uint32_t tick) {
    return frame < clip.frame_count && tick >= frame_start(clip, frame) && tick < clip.frame_ends[frame];
}

// A seek lands anywhere, so every branch on the data would be a guess. The searches below compare a fixed number of
// rows at once, which covers nearly all real clips and frames. A block has room for such loads after every table.
constexpr std::uint32_t frame_window = 16;
constexpr std::uint32_t tag_window = 8;
static_assert(frame_window * sizeof(std::uint32_t) <= overrun && tag_window * sizeof(animpack_tag) <= overrun);

simde__m128i load(const void* rows, std::size_t vector) {
    return simde_mm_loadu_si128(static_cast<const simde__m128i*>(rows) + vector);
}

/// How many of up to 16 frames are over by a tick. No clip is longer than INT32_MAX, so signed comparisons will do.
inline std::uint32_t frames_over(const std::uint32_t* ends, std::uint32_t count, std::uint32_t tick) {
    const simde__m128i wanted =
        simde_mm_set1_epi32(static_cast<std::int32_t>(std::min<std::uint32_t>(tick, INT32_MAX)));
    const auto end_later = [&](std::size_t vector) {
        return simde_mm_packs_epi32(simde_mm_cmpgt_epi32(load(ends, vector), wanted),
                                    simde_mm_cmpgt_epi32(load(ends, vector + 1), wanted));
    };
    const auto later = static_cast<unsigned>(simde_mm_movemask_epi8(simde_mm_packs_epi16(end_later(0), end_later(2))));
    return static_cast<std::uint32_t>(std::countr_zero(later | 1U << count));
}

/// The frame count if the tick is past the end.
inline std::uint32_t frame_at(const animpack_clip& clip, std::uint32_t tick) {
    const std::uint32_t* first = clip.frame_ends;
    std::uint32_t count = clip.frame_count;
    if (count <= frame_window) [[likely]] {
        return frames_over(first, count, tick);
    }
    while (count > frame_window) {
        const std::uint32_t half = count / 2;
        first += half & all_ones_if(first[half] <= tick);
        count -= half;
    }
    return static_cast<std::uint32_t>(first - clip.frame_ends) + frames_over(first, count, tick);
}

/// For each set of matches among 8 tags, the index of the last.
constexpr auto last_match = [] {
    std::array<std::uint8_t, 1U << tag_window> table{};
    for (unsigned matches = 0; matches < table.size(); ++matches) {
        table[matches] = static_cast<std::uint8_t>(std::bit_width(matches >> 1U));
    }
    return table;
}();

inline const animpack_tag* frame_tag(const animpack_clip& clip, std::uint32_t frame, animpack_tag_name name) {
    if (!clip.is_omf || frame >= clip.frame_count) [[unlikely]] {
        return nullptr;
    }
    const std::uint32_t first = end_before(clip.omf.tag_ends, frame);
    const std::uint32_t count = clip.omf.tag_ends[frame] - first;
    if (count > tag_window) [[unlikely]] {
        return FrameTags(clip, frame).find(name);
    }
    const animpack_tag* tags = clip.omf.tags + first;
    const auto names = [tags](std::size_t vector) {
        return simde_mm_and_si128(load(tags, vector), simde_mm_set1_epi32(ANIMPACK_TAG_HAS_VALUE - 1));
    };
    const simde__m128i is_named = simde_mm_cmpeq_epi16(simde_mm_packs_epi32(names(0), names(1)),
                                                       simde_mm_set1_epi16(static_cast<std::int16_t>(name)));
    const unsigned matches =
        static_cast<unsigned>(simde_mm_movemask_epi8(simde_mm_packs_epi16(is_named, is_named))) & ((1U << count) - 1);
    const std::array<const animpack_tag*, 2> answers{nullptr, tags + last_match[matches]};
    return answers[matches != 0 ? 1 : 0];
}

/// Apart from the seek, whose every instruction counts.
[[gnu::noinline]] const animpack_tag* tag_while_playing(const animpack_clip& clip, std::uint32_t tick,
                                                        animpack_tag_name name, std::uint32_t& frame) {
    if (!covers(clip, frame, tick)) {
        frame = frame_at(clip, tick);
    }
    // The same frame as last time makes a plain loop predictable, and most frames have hardly a tag.
    return clip.is_omf && frame < clip.frame_count ? FrameTags(clip, frame).find(name) : nullptr;
}

} // namespace

std::optional<std::uint32_t> animc::pack::jump_from(const animpack_clip& clip, std::uint32_t frame) {
    const animpack_tag* jump = FrameTags(clip, frame).find("d"_tag);
    if (jump == nullptr) {
        return std::nullopt;
    }
    const std::int64_t total = total_ticks(clip);
    const std::int64_t target = jump_target(jump->value, total, clip.omf.wiki_semantics);
    return static_cast<std::uint32_t>(target < 0 ? total : std::min(target, total));
}

uint32_t animpack_frame_at(const animpack_clip* clip, uint32_t tick) {
    const std::uint32_t frame = frame_at(*clip, tick);
    return frame < clip->frame_count ? frame : ANIMPACK_NONE;
}

animpack_tag_name animpack_tag_named(const char* name) {
    return tag_name(name);
}

void animpack_tag_spelling(animpack_tag tag, char spelling[4]) { // NOLINT(modernize-avoid-c-arrays)
    constexpr std::string_view alphabet("\0abcdefghijklmnopqrstuvwxyz12+-=", 32);
    for (unsigned i = 0; i < 3; ++i) {
        spelling[i] = alphabet[(tag.name >> (5 * i)) & 31U];
    }
    spelling[3] = '\0';
}

const animpack_tag* animpack_frame_tag(const animpack_clip* clip, uint32_t frame, animpack_tag_name name) {
    return frame_tag(*clip, frame, name);
}

const animpack_tag* animpack_tag_at(const animpack_clip* clip, uint32_t tick, animpack_tag_name name, uint32_t* frame) {
    return frame == nullptr ? frame_tag(*clip, frame_at(*clip, tick), name)
                            : tag_while_playing(*clip, tick, name, *frame);
}
