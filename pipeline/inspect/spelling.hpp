// A pack's numbers as words, the same in every command.
#pragma once

#include <animpack.h>

#include <string>
#include <string_view>
#include <vector>

namespace animc {

std::string_view kind_name(std::uint32_t kind);
std::string_view event_name(std::uint32_t type);
/// Empty for a string of a text file.
std::string_view role_name(const animpack_omf_clip& omf);
std::vector<std::string_view> flag_names(std::uint32_t flags);
std::string color_text(std::uint32_t color);

/// With its value, as in `x+3`.
std::string tag_text(animpack_tag tag);
/// A string that lexes to the clip's frames and tags.
std::string omf_string(const animpack_clip& clip);

/// How a query differs from two unarmed characters, the victim standing, with every animation available.
std::vector<std::string> throw_conditions(const animpack_throw_query& query);

} // namespace animc
