#include "runtime/playback/frames.hpp"

#include <algorithm>

using namespace animc::pack;

namespace {

bool covers(const animpack_clip& clip, std::uint32_t frame, std::uint32_t tick) {
    return frame < clip.frame_count && tick >= frame_start(clip, frame) && tick < clip.frame_ends[frame];
}

std::uint32_t frame_at(const animpack_clip& clip, std::uint32_t tick) {
    const std::span ends(clip.frame_ends, clip.frame_count);
    const auto found = std::ranges::upper_bound(ends, tick);
    return found == ends.end() ? ANIMPACK_NONE : static_cast<std::uint32_t>(found - ends.begin());
}

const animpack_tag* frame_tag(const animpack_clip& clip, std::uint32_t frame, animpack_tag_name name) {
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
    return frame_at(*clip, tick);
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
    return frame_tag(*clip, *frame, name);
}
