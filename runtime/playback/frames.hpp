// A clip's frames and their tags.
#pragma once

#include "runtime/format/tag_name.hpp"

#include <optional>
#include <span>

namespace animc::pack {

constexpr std::uint32_t all_ones_if(bool condition) {
    return 0U - static_cast<std::uint32_t>(condition);
}

/// Where an item starts, given where each ends. It has no branch, since a seek makes the first frame a coin toss.
inline std::uint32_t end_before(const std::uint32_t* ends, std::uint32_t index) {
    return ends[index + all_ones_if(index != 0)] & all_ones_if(index != 0);
}

inline std::uint32_t frame_start(const animpack_clip& clip, std::uint32_t frame) {
    return end_before(clip.frame_ends, frame);
}

inline std::uint32_t total_ticks(const animpack_clip& clip) {
    return frame_start(clip, clip.frame_count);
}

/// The tags of one frame of an OMF clip.
class FrameTags {
public:
    FrameTags(const animpack_clip& clip, std::uint32_t frame)
        : tags_(clip.omf.tags + end_before(clip.omf.tag_ends, frame), clip.omf.tags + clip.omf.tag_ends[frame]) {}

    [[nodiscard]] std::span<const animpack_tag> all() const { return tags_; }

    /// The last of that name, or null.
    [[nodiscard]] const animpack_tag* find(animpack_tag_name name) const {
        const animpack_tag* found = nullptr;
        for (const animpack_tag& tag : tags_) {
            found = name_of(tag) == name ? &tag : found;
        }
        return found;
    }

    [[nodiscard]] bool has(animpack_tag_name name) const { return find(name) != nullptr; }

    [[nodiscard]] int value_or(animpack_tag_name name, int fallback) const {
        const animpack_tag* tag = find(name);
        return tag == nullptr ? fallback : tag->value;
    }

private:
    std::span<const animpack_tag> tags_;
};

/// The tick that a `d` with this value leads to. It may lie outside the string, which ends playback.
constexpr std::int64_t jump_target(int value, std::int64_t total_ticks, bool wiki_semantics) {
    if (value < 0) {
        return total_ticks + value;
    }
    return wiki_semantics ? value : value + 1;
}

/// The tick that follows any tick of this frame, if the frame jumps.
std::optional<std::uint32_t> jump_from(const animpack_clip& clip, std::uint32_t frame);

} // namespace animc::pack
