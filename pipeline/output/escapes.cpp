#include "pipeline/output/escapes.hpp"

#include "formats/common/text.hpp"
#include "pipeline/output/terminal.hpp"

namespace animc {

std::string markdown_text(std::string_view text) {
    const std::string shown = printable(text);
    const auto is_word = [&shown](std::size_t index) {
        return index < shown.size() && (is_digit(shown[index]) || is_letter(shown[index]));
    };
    std::string escaped;
    for (std::size_t index = 0; index < shown.size(); ++index) {
        const char c = shown[index];
        const bool is_inside_word = c == '_' && is_word(index - 1) && is_word(index + 1);
        if (std::string_view("\\`*_[]<>|~&$").find(c) != std::string_view::npos && !is_inside_word) {
            escaped += '\\';
        }
        escaped += c;
        // GitHub finds mentions, issues, emoji and addresses after it has read escapes, so only a comment breaks them.
        const bool starts_link = c == '@' || c == '#' || c == ':' || ends_ignoring_case(escaped, "www.");
        if (starts_link && index + 1 < shown.size() && shown[index + 1] != ' ') {
            escaped += "<!---->";
        }
    }
    return escaped;
}

std::string csv_text(std::string_view text) {
    std::string field = printable(text);
    if (trim(field).find_first_of("=+-@") == 0) {
        field.insert(0, "'");
    }
    // Some locales part fields at semicolons.
    if (field.find_first_of(",;\"") == std::string::npos) {
        return field;
    }
    std::string quoted = "\"";
    for (const char c : field) {
        quoted.append(c == '"' ? 2 : 1, c);
    }
    return quoted + '"';
}

} // namespace animc
