#include "formats/omf/string_list.hpp"

#include "formats/common/text.hpp"

namespace animc::omf {
namespace {

/// Strings are often pasted from web pages, which pad them with no-break spaces.
std::string_view unpadded(std::string_view text) {
    constexpr std::string_view no_break_space = "\xC2\xA0";
    for (text = trim(text); text.starts_with(no_break_space);) {
        text = trim(text.substr(no_break_space.size()));
    }
    while (text.ends_with(no_break_space)) {
        text = trim(text.substr(0, text.size() - no_break_space.size()));
    }
    return text;
}

} // namespace

std::vector<NamedString> parse_string_list(std::string_view text, FormatErrors& errors) {
    if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
        throw FormatError(Fault::foreign, {zero, 1},
                          "it holds a NUL byte, so it is binary, or UTF-16 without its mark");
    }
    std::vector<NamedString> strings;
    for (std::string_view rest = text; !rest.empty();) {
        std::string_view line = take_line(rest);
        line = unpadded(line.substr(0, line.find('#')));
        if (line.empty()) {
            continue;
        }
        const std::size_t colon = line.find(':');
        if (colon == std::string_view::npos) {
            errors.push_back(malformed(span_in(text, line), "expected `name: string`, but the line has no colon"));
        } else if (colon == 0) {
            errors.push_back(malformed(span_in(text, line), "the string has no name before its colon"));
        } else {
            strings.push_back({unpadded(line.substr(0, colon)), unpadded(line.substr(colon + 1))});
        }
    }
    return strings;
}

} // namespace animc::omf
