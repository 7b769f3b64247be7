#include "formats/omf/animation_string.hpp"

#include "formats/common/text.hpp"

namespace animc::omf {
namespace {

/// Tag names as a trie. Node 0 is a dead end, node 1 the root.
struct Trie {
    static constexpr std::size_t symbol_count = 32;
    static constexpr std::size_t node_count = 192;

    std::array<std::uint8_t, 256> symbols{};
    std::array<std::array<std::uint8_t, symbol_count>, node_count> next{};
    std::array<TagId, node_count> tags{};
    std::array<bool, node_count> is_tag{};
    std::array<bool, node_count> takes_value{};

    constexpr Trie() {
        std::uint8_t last_symbol = 0;
        std::uint8_t last_node = 1;
        for (std::size_t id = 0; id < tag_table.size(); ++id) {
            std::uint8_t node = 1;
            for (const char letter : tag_table[id].name) {
                std::uint8_t& symbol = symbols[static_cast<unsigned char>(letter)];
                symbol = symbol == 0 ? ++last_symbol : symbol;
                std::uint8_t& child = next[node][symbol];
                node = child = child == 0 ? ++last_node : child;
            }
            tags[node] = static_cast<TagId>(id);
            is_tag[node] = true;
            takes_value[node] = tag_table[id].takes_value;
        }
    }

    [[nodiscard]] constexpr std::uint8_t step(std::uint8_t node, char letter) const {
        return next[node][symbols[static_cast<unsigned char>(letter)]];
    }
};

constexpr Trie trie;

constexpr bool is_sign(char c) {
    return c == '+' || c == '-';
}

class Lexer {
public:
    Lexer(std::string_view text, AnimationString& result) : text_(text), result_(result) {}

    void run() {
        while (position_ < text_.size()) {
            if (is_upper(peek())) {
                read_frame();
            } else if (!read_tag() && !read_ignored_letter()) {
                skip_past_dash();
            }
        }
        if (result_.tags.size() > first_pending_) {
            const std::size_t start = drop_pending_tags();
            result_.skips.push_back({Skip::Cause::after_last_frame, {start, text_.size() - start}, start});
        }
    }

private:
    [[nodiscard]] char peek(std::size_t ahead = 0) const {
        return position_ + ahead < text_.size() ? text_[position_ + ahead] : '\0';
    }

    Written read_number(std::int16_t& result) {
        const bool negative = peek() == '-';
        position_ += is_sign(peek()) ? 1U : 0U;
        const std::uint32_t start = position_;
        int value = 0;
        for (; is_digit(peek()); ++position_) {
            value = std::min(value * 10 + (peek() - '0'), 0x10000);
        }
        value = negative ? -value : value;
        result = static_cast<std::int16_t>(std::clamp(value, -0x8000, 0x7FFF));
        if (position_ == start) {
            return Written::without_digits;
        }
        return result == value ? Written::plainly : Written::beyond_16_bits;
    }

    void read_frame() {
        Frame frame{.sprite = static_cast<std::uint8_t>(peek() - 'A'), .offset = position_++};
        frame.written = read_number(frame.ticks);
        frame.length = position_ - frame.offset;
        frame.first_tag = first_pending_;
        frame.tag_end = first_pending_ = static_cast<std::uint32_t>(result_.tags.size());
        result_.frames.push_back(frame);
        if (position_ < text_.size() && (peek() != '-' || position_ + 1 == text_.size())) {
            result_.skips.push_back({Skip::Cause::taken_as_separator, {position_, 1}, position_});
        }
        ++position_;
    }

    /// The longest name wins, but one without a value may not be followed by a number.
    bool read_tag() {
        std::uint8_t node = 1;
        std::uint8_t best = 0;
        std::uint32_t best_length = 0;
        for (std::uint32_t length = 1; length <= 3; ++length) {
            node = trie.step(node, peek(length - 1));
            const char following = peek(length);
            const bool fits =
                trie.is_tag[node] && (trie.takes_value[node] || !(is_digit(following) || is_sign(following)));
            best = fits ? node : best;
            best_length = fits ? length : best_length;
        }
        if (best == 0) {
            return false;
        }
        Tag tag{.id = trie.tags[best], .offset = position_};
        position_ += best_length;
        if (trie.takes_value[best]) {
            tag.written = read_number(tag.value);
        }
        tag.length = position_ - tag.offset;
        result_.tags.push_back(tag);
        return true;
    }

    bool read_ignored_letter() {
        const char letter = peek();
        if (letter != 'c' && letter != 'o' && letter != 'p' && letter != 'z') {
            return false;
        }
        result_.tags.push_back({.id = TagId::ignored, .offset = position_++, .length = 1});
        return true;
    }

    /// Returns where they began.
    std::size_t drop_pending_tags() {
        const std::size_t start =
            result_.tags.size() > first_pending_ ? result_.tags[first_pending_].offset : position_;
        result_.tags.resize(first_pending_);
        return start;
    }

    void skip_past_dash() {
        const std::size_t culprit = position_;
        std::size_t start = drop_pending_tags();
        position_ = static_cast<std::uint32_t>(std::min(text_.find('-', position_), text_.size() - 1) + 1);
        // When a frame's letter was taken as a separator, its number is part of the same slip.
        if (!result_.skips.empty() && result_.skips.back().cause == Skip::Cause::taken_as_separator &&
            result_.skips.back().at.end() == start) {
            result_.skips.back().at.length += position_ - start;
        } else {
            result_.skips.push_back({Skip::Cause::unreadable, {start, position_ - start}, culprit});
        }
    }

    std::string_view text_;
    AnimationString& result_;
    std::uint32_t position_ = 0;
    std::uint32_t first_pending_ = 0;
};

} // namespace

void lex(std::string_view text, AnimationString& result) {
    result.frames.clear();
    result.tags.clear();
    result.skips.clear();
    Lexer(text, result).run();
}

} // namespace animc::omf
