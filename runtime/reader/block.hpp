#pragma once

#include "runtime/format/tables.hpp"
#include "runtime/reader/memory.hpp"

#include <span>

namespace animc::pack {

/// A block whose tables have all been checked to lie within it.
struct DecodedBlock {
    const std::byte* data = nullptr;
    Memory owned; // null where `data` points into the pack
};

animpack_status decode_block(std::span<const std::byte> file, const BlockEntry& entry,
                             const animpack_allocator& allocator, DecodedBlock& block);

/// One item of a decoded block.
class Item {
public:
    Item() = default;
    Item(const std::byte* block, std::uint32_t slot) : block_(block), slot_(slot) {}

    /// Empty if the item has no such rows.
    template <typename Row> [[nodiscard]] std::span<const Row> rows(Table<Row> table) const {
        const std::span<const std::byte> found = bytes(table.id, sizeof(Row));
        return {reinterpret_cast<const Row*>(found.data()), found.size() / sizeof(Row)};
    }

    /// The row of a table that has one per item, or null.
    template <typename Row> [[nodiscard]] const Row* row(Table<Row> table) const {
        const std::span<const Row> found = rows(table);
        return found.empty() ? nullptr : found.data();
    }

    [[nodiscard]] animpack_strings strings() const;

    /// Whether `other` has all the rows that this has. Beside a table of a later release, one cannot tell.
    [[nodiscard]] bool is_within(const Item& other) const;

private:
    [[nodiscard]] std::span<const std::byte> bytes(std::uint16_t table_id, std::size_t row_size) const;

    const std::byte* block_ = nullptr;
    std::uint32_t slot_ = 0;
};

} // namespace animc::pack
