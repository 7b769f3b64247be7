#pragma once

#include <span>
#include <string>
#include <string_view>

namespace animc {

/// Whether a pattern matches a path, or a folder above it. `*`, `?` and `[...]` stay within one name, `**` stands for
/// any number of folders, and letter case is ignored.
bool glob_covers(std::string_view pattern, std::string_view path);

/// As in .gitignore, a pattern without a slash matches at any depth.
bool any_covers(std::span<const std::string> patterns, std::string_view path);

/// The folders before a pattern's first wildcard.
std::string_view glob_base(std::string_view pattern);

} // namespace animc
