#include "runtime/playback/frames.hpp"

#include "runtime/format/layout.hpp"

#include <simde/x86/sse2.h>

#include <algorithm>

using namespace animc::pack;

namespace {

bool covers(const animpack_clip& clip, std::uint32_t frame, std::uint32_t tick) {
    return frame < clip.frame_count && tick >= frame_start(clip, frame) && tick < clip.frame_ends[frame];
}

// A seek lands anywhere, so every branch on the data would be a guess. These two compare a fixed number of rows at
// once, which covers nearly all real clips and frames, and loop only for the rest. A block has room for such loads
// after every table.

simde__m128i load(const void* rows, std::size_t vector = 0) {
    return simde_mm_loadu_si128(static_cast<const simde__m128i*>(rows) + vector);
}

/// The frame count if the tick is past the end. No clip is longer than INT32_MAX, so signed comparisons will do.
inline std::uint32_t frame_at(const animpack_clip& clip, std::uint32_t tick) {
    constexpr std::uint32_t window = overrun / sizeof(std::uint32_t);
    std::uint32_t first = 0;
    std::uint32_t count = clip.frame_count;
    while (count > window)
        [[unlikely]] {
            const std::uint32_t half = count / 2;
            first += half & all_ones_if(clip.frame_ends[first + half] <= tick);
            count -= half;
        }
    const simde__m128i wanted =
        simde_mm_set1_epi32(static_cast<std::int32_t>(std::min<std::uint32_t>(tick, INT32_MAX)));
    const auto ends_later = [&](std::size_t vector) {
        return simde_mm_packs_epi32(simde_mm_cmpgt_epi32(load(clip.frame_ends + first, vector), wanted),
                                    simde_mm_cmpgt_epi32(load(clip.frame_ends + first, vector + 1), wanted));
    };
    const auto later =
        static_cast<unsigned>(simde_mm_movemask_epi8(simde_mm_packs_epi16(ends_later(0), ends_later(2))));
    return first + static_cast<std::uint32_t>(std::countr_zero(later | 1U << count));
}

inline const animpack_tag* frame_tag(const animpack_clip& clip, std::uint32_t frame, animpack_tag_name name) {
    if (!clip.is_omf || frame >= clip.frame_count) [[unlikely]] {
        return nullptr;
    }
    const FrameTags tags(clip, frame);
    const std::span<const animpack_tag> all = tags.all();
    if (all.size() > 8) [[unlikely]] {
        return tags.find(name);
    }
    const auto is_named = [&](std::size_t vector) {
        const simde__m128i names =
            simde_mm_and_si128(load(all.data(), vector), simde_mm_set1_epi32(ANIMPACK_TAG_HAS_VALUE - 1));
        return simde_mm_cmpeq_epi32(names, simde_mm_set1_epi32(name));
    };
    // Two bits for each tag.
    const auto matches = static_cast<unsigned>(simde_mm_movemask_epi8(simde_mm_packs_epi32(is_named(0), is_named(1)))) &
                         ((1U << 2 * all.size()) - 1);
    const std::array<const animpack_tag*, 2> answers{nullptr, all.data() + (std::bit_width(matches | 1U) - 1) / 2};
    return answers[matches != 0 ? 1 : 0];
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
    if (frame == nullptr) {
        return frame_tag(*clip, frame_at(*clip, tick), name);
    }
    if (!covers(*clip, *frame, tick)) {
        *frame = frame_at(*clip, tick);
    }
    // The same frame as last time makes a plain loop predictable, and most frames have hardly a tag.
    return clip->is_omf && *frame < clip->frame_count ? FrameTags(*clip, *frame).find(name) : nullptr;
}
