#include "formats/oni/enums.hpp"

#include "formats/common/text.hpp"

namespace animc::oni {
namespace {

std::uint32_t parse_word(const Enumeration& enumeration, std::string_view word, Span at) {
    const std::span<const std::string_view> names = enumeration.names;
    const auto found = std::ranges::find_if(names, [word](auto name) { return equal_ignoring_case(name, word); });
    if (found != names.end()) {
        const auto index = static_cast<std::uint32_t>(found - names.begin());
        return enumeration.is_set ? 1U << index : index;
    }
    if (const auto number = parse_number<std::uint32_t>(word)) {
        return *number;
    }
    if (word.empty() || equal_ignoring_case(word, "None")) {
        return 0;
    }
    const bool has_no_break_space = word.find("\xC2\xA0") != std::string_view::npos;
    throw malformed(at, "`{}` is not a name that Oni knows here{}", word,
                    has_no_break_space ? "; it holds a no-break space" : suggestion(word, names));
}

} // namespace

std::uint32_t Enumeration::parse(std::string_view text, Span at) const {
    if (!is_set) {
        return parse_word(*this, trim(text), at);
    }
    std::uint32_t bits = 0;
    for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
        bits |= parse_word(*this, word, at);
    }
    return bits;
}

std::string Enumeration::spell(std::uint32_t value) const {
    if (!is_set) {
        return value < names.size() ? std::string(names[value]) : std::to_string(value);
    }
    std::string words;
    for (std::uint32_t bit = 0; bit < 32; ++bit) {
        if ((value >> bit & 1U) != 0) {
            const bool is_named = bit < names.size() && !names[bit].empty();
            words += (words.empty() ? "" : " ") + (is_named ? std::string(names[bit]) : std::to_string(1U << bit));
        }
    }
    return words;
}

} // namespace animc::oni
