#include "compiler/model/tree.hpp"

#include <algorithm>
#include <cstdint>

namespace animc {

TreeOrder parents_first(std::span<const Parent> parents) {
    enum class State : std::uint8_t { waiting, on_path, placed };
    std::vector<State> states(parents.size());
    std::vector<std::size_t> path;
    TreeOrder order;
    order.nodes.reserve(parents.size());
    for (std::size_t start = 0; start < parents.size(); ++start) {
        Parent node = start;
        for (; node && states[*node] == State::waiting; node = parents[*node]) {
            states[*node] = State::on_path;
            path.push_back(*node);
        }
        if (node && states[*node] == State::on_path) {
            order.cycles.emplace_back(std::ranges::find(path, *node), path.end());
        }
        for (; !path.empty(); path.pop_back()) {
            states[path.back()] = State::placed;
            order.nodes.push_back(path.back());
        }
    }
    return order;
}

} // namespace animc
