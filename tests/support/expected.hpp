// Spells the findings that a test expects.
#pragma once

#include "tests/support/workspace.hpp"

#include <algorithm>

namespace animc::test {

/// `text` with its first `from` changed.
inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    INFO(from);
    REQUIRE(text.find(from) != std::string::npos);
    return text.replace(text.find(from), from.size(), to);
}

/// A line of Workspace::findings. `marked` quotes the file, with a ^ at the place.
inline std::string finding_at(const Workspace& workspace, const std::string& file, const std::string& marked,
                              const std::string& finding) {
    const std::string text = "\n" + replaced(workspace.read(file), replaced(marked, "^", ""), marked);
    const std::string before = text.substr(0, text.find(marked) + marked.find('^'));
    return file + ":" + std::to_string(std::ranges::count(before, '\n')) + ":" +
           std::to_string(before.size() - before.rfind('\n')) + ": " + finding;
}

/// The text as Windows programs save it.
inline std::string with_crlf(std::string_view text) {
    std::string result;
    for (const char c : text) {
        result += c == '\n' ? "\r\n" : std::string(1, c);
    }
    return result;
}

} // namespace animc::test
