#include "pipeline/output/depfile.hpp"

#include <glob.h>

#include <algorithm>
#include <set>

namespace animc {
namespace {

std::string escaped(std::string_view path) {
    std::string text;
    for (const char c : path) {
        text.append(c == ' ' || c == '#' ? "\\" : c == '$' ? "$" : "").push_back(c);
    }
    return text;
}

/// Make takes brackets as a pattern, and keeps the name as it is only if nothing matches.
bool matches_other_files(const std::string& path) {
    if (path.find('[') == std::string::npos) {
        return false;
    }
    glob_t found{};
    const bool matches = glob(path.c_str(), GLOB_NOSORT, nullptr, &found) == 0;
    globfree(&found);
    return matches;
}

} // namespace

bool fits_depfile(std::string_view path) {
    return path.find_first_of(":;=|\\*?\"<>") == std::string_view::npos && !path.ends_with(')') &&
           !path.ends_with('&') && !path.ends_with(' ') &&
           std::ranges::none_of(path, [](unsigned char c) { return c < ' '; });
}

std::string depfile_text(std::string_view target, std::span<const std::string> inputs) {
    std::set<std::string> names;
    for (const std::string& input : inputs) {
        names.insert(fits_depfile(input) && !matches_other_files(input) ? escaped(input) : std::string(always_run));
    }
    std::string text = escaped(target) + ':';
    for (const std::string& name : names) {
        text.append(" \\\n  ").append(name);
    }
    text += '\n';
    for (const std::string& name : names) {
        text.append("\n").append(name).append(":\n");
    }
    return text;
}

} // namespace animc
