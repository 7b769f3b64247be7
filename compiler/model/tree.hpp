#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace animc {

using Parent = std::optional<std::size_t>;

struct TreeOrder {
    std::vector<std::size_t> nodes;               // parents before children, and otherwise as they came
    std::vector<std::vector<std::size_t>> cycles; // each from a node up through its ancestors
};

/// Orders bones, frames or movesets. Nodes in a cycle are ordered as if one of its links were cut.
TreeOrder parents_first(std::span<const Parent> parents);

/// "a -> b -> a", given a function from a node to its name.
template <typename NameOf> std::string spell_cycle(std::span<const std::size_t> cycle, NameOf name_of) {
    std::string text;
    for (const std::size_t node : cycle) {
        text.append(name_of(node)).append(" -> ");
    }
    return text.append(name_of(cycle.front()));
}

} // namespace animc
