#pragma once

#include <iterator>
#include <utility>
#include <vector>

namespace animc {

/// Leaves `from` empty.
template <typename Item> void move_to_end(std::vector<Item>& from, std::vector<Item>& to) {
    std::vector<Item> taken = std::exchange(from, {});
    if (to.empty()) {
        to = std::move(taken);
    } else {
        to.insert(to.end(), std::make_move_iterator(taken.begin()), std::make_move_iterator(taken.end()));
    }
}

} // namespace animc
