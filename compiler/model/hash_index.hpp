#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace animc {

/// Finds the items of a list by a hash. It keeps only their numbers, in one array, since a std::unordered_map's copies
/// and nodes made large builds slower than linear.
class HashIndex {
public:
    explicit HashIndex(std::size_t expected = 0) : slots_(std::bit_ceil(std::max<std::size_t>(2 * expected, 8))) {}

    /// The item with this hash for whose number `matches` holds.
    [[nodiscard]] std::optional<std::uint32_t> find(std::uint64_t hash, const auto& matches) const {
        const auto key = static_cast<std::uint32_t>(hash);
        for (std::size_t place = wrapped(key); slots_[place].number != unused; place = wrapped(place + 1)) {
            if (slots_[place].key == key && matches(slots_[place].number)) {
                return slots_[place].number;
            }
        }
        return std::nullopt;
    }

    void add(std::uint64_t hash, std::size_t number) {
        if (2 * ++count_ > slots_.size()) {
            for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(4 * slots_.size()))) {
                if (slot.number != unused) {
                    put(slot);
                }
            }
        }
        put({static_cast<std::uint32_t>(hash), static_cast<std::uint32_t>(number)});
    }

private:
    static constexpr std::uint32_t unused = UINT32_MAX;

    struct Slot {
        std::uint32_t key = 0, number = unused;
    };

    [[nodiscard]] std::size_t wrapped(std::size_t place) const { return place & (slots_.size() - 1); }

    void put(Slot slot) {
        std::size_t place = wrapped(slot.key);
        while (slots_[place].number != unused) {
            place = wrapped(place + 1);
        }
        slots_[place] = slot;
    }

    std::vector<Slot> slots_;
    std::size_t count_ = 0;
};

} // namespace animc
