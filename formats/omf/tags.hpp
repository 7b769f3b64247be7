// The tag table of configs/omf-tags.yaml.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace animc::omf {

struct TagInfo {
    std::string_view name;
    bool takes_value;
    int least, most;
    bool soft_range;
    int omitted_value;
    bool names_animation;
    std::string_view needs;
    std::string_view meaning;
};

inline constexpr std::array<TagInfo, 153> tag_table{
#include "configs/omf_tags.inc"
};

/// A place in the table, or the mark of a letter that the game ignores.
enum class TagId : std::uint8_t { ignored = tag_table.size() };

constexpr std::size_t index_of(TagId id) {
    return static_cast<std::size_t>(id);
}

constexpr const TagInfo& info(TagId id) {
    return tag_table[index_of(id)];
}

constexpr std::optional<TagId> find_tag(std::string_view name) {
    const auto* found = std::ranges::find(tag_table, name, &TagInfo::name);
    return found == tag_table.end() ? std::nullopt : std::optional(static_cast<TagId>(found - tag_table.begin()));
}

consteval TagId operator""_id(const char* name, std::size_t size) {
    return find_tag({name, size}).value();
}

} // namespace animc::omf
