// Lexes an animation string exactly as OpenOMF does, and records what it skips. docs/omf.md gives the rules.
#pragma once

#include "formats/common/format_error.hpp"
#include "formats/omf/tags.hpp"

#include <span>

namespace animc::omf {

enum class Written : std::uint8_t { plainly, without_digits, beyond_16_bits };

/// Offsets count from the start of the string.
struct Tag {
    TagId id{};
    Written written = Written::plainly;
    std::int16_t value = 0;
    std::uint32_t offset = 0;
    std::uint32_t length = 0;

    [[nodiscard]] Span at() const { return {offset, length}; }
};

struct Frame {
    std::uint8_t sprite = 0;
    Written written = Written::plainly;
    std::int16_t ticks = 0;
    std::uint32_t offset = 0; // of the sprite letter
    std::uint32_t length = 0;
    std::uint32_t first_tag = 0;
    std::uint32_t tag_end = 0;

    [[nodiscard]] Span at() const { return {offset, length}; }
};

/// Text that has no effect.
struct Skip {
    enum class Cause : std::uint8_t { unreadable, taken_as_separator, after_last_frame };

    Cause cause;
    Span at;
    std::size_t culprit; // the offset of the character to blame
};

struct AnimationString {
    std::vector<Frame> frames;
    std::vector<Tag> tags; // ignored letters too
    std::vector<Skip> skips;

    [[nodiscard]] std::span<const Tag> tags_of(const Frame& frame) const {
        return std::span(tags).subspan(frame.first_tag, frame.tag_end - frame.first_tag);
    }
};

/// Never fails. It overwrites `result`, so that a caller with many strings can keep its memory.
void lex(std::string_view text, AnimationString& result);

} // namespace animc::omf
