// A .omf file: one `name: string` a line, where `#` starts a comment.
#pragma once

#include "formats/common/format_error.hpp"

#include <string_view>

namespace animc::omf {

/// Both are views into the file's text.
struct NamedString {
    std::string_view name;
    std::string_view text;
};

std::vector<NamedString> parse_string_list(std::string_view text, FormatErrors& errors);

} // namespace animc::omf
