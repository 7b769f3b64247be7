#include "formats/common/glob.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <vector>

namespace animc {
namespace {

std::vector<std::string> names_in(std::string_view path) {
    std::vector<std::string> names;
    while (!path.empty()) {
        const std::string_view name = path.substr(0, path.find('/'));
        path.remove_prefix(std::min(name.size() + 1, path.size()));
        if (!name.empty() && name != ".") {
            names.emplace_back(name);
        }
    }
    return names;
}

} // namespace

bool glob_covers(std::string_view pattern, std::string_view path) {
    const std::vector<std::string> names = names_in(path);
    // matched[n]: the pattern so far can match the first n names.
    std::vector<bool> matched(names.size() + 1);
    matched[0] = true;
    for (const std::string& part : names_in(pattern)) {
        if (part == "**") {
            std::fill(std::find(matched.begin(), matched.end(), true), matched.end(), true);
            continue;
        }
        for (std::size_t count = names.size(); count > 0; --count) {
            const std::string& name = names[count - 1];
            matched[count] =
                matched[count - 1] && (part == name || fnmatch(part.c_str(), name.c_str(), FNM_CASEFOLD) == 0);
        }
        matched[0] = false;
    }
    return std::find(matched.begin(), matched.end(), true) != matched.end();
}

bool any_covers(std::span<const std::string> patterns, std::string_view path) {
    return std::ranges::any_of(patterns, [path](const std::string& pattern) {
        const bool is_anchored = pattern.find('/') < pattern.size() - 1;
        return !pattern.empty() && glob_covers(is_anchored ? pattern : "**/" + pattern, path);
    });
}

std::string_view glob_base(std::string_view pattern) {
    const std::size_t wildcard = pattern.find_first_of("*?[");
    return wildcard == std::string_view::npos ? pattern : pattern.substr(0, pattern.rfind('/', wildcard) + 1);
}

} // namespace animc
