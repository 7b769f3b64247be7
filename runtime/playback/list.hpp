#pragma once

#include <cstddef>

namespace animc::pack {

/// The caller's array: it counts everything that is added, and keeps what fits.
template <typename Item> class List {
public:
    List(Item* items, std::size_t capacity) : items_(items), capacity_(capacity) {}

    void add(const Item& item) {
        if (count_ < capacity_) {
            items_[count_] = item;
        }
        ++count_;
    }

    /// Counts items that the caller knows will not fit.
    void skip(std::size_t count) { count_ += count; }

    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] bool is_full() const { return count_ >= capacity_; }

private:
    Item* items_;
    std::size_t capacity_;
    std::size_t count_ = 0;
};

} // namespace animc::pack
