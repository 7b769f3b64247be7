// A YAML document as a tree, built from yaml-cpp's events. Its own loader never ends on a stray comma.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace animc {

struct YamlNode {
    enum class Kind : std::uint8_t { null, scalar, list, map };

    Kind kind = Kind::null;
    std::size_t offset = 0;
    std::string scalar;
    std::vector<const YamlNode*> children; // a map's keys and values by turns; an alias can lead back up
};

/// The nodes, with the root first. Throws FormatError.
std::deque<YamlNode> load_yaml(std::string_view text);

} // namespace animc
