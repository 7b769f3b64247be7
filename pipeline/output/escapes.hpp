// Users' text, written so that it stays text.
#pragma once

#include <string>
#include <string_view>

namespace animc {

/// For a line or a table cell. GitHub makes no link, mention or formula of it either.
std::string markdown_text(std::string_view text);

/// One field. What a spreadsheet would run as a formula gets an apostrophe first.
std::string csv_text(std::string_view text);

} // namespace animc
