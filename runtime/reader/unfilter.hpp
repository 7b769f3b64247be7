#pragma once

#include "runtime/format/layout.hpp"

namespace animc::pack {

/// The room that `unfilter` needs.
std::size_t scratch_size(const TableEntry& table, std::uint32_t item_count);

/// Restores a table's rows and ends in place, and says whether they were sound. The table must lie within the block,
/// and have a valid filter.
bool unfilter(std::byte* block, const TableEntry& table, std::uint32_t item_count, std::byte* scratch);

/// Whether the items' rows follow one another to the end of the table.
bool ends_are_sound(const std::byte* block, const TableEntry& table, std::uint32_t item_count);

} // namespace animc::pack
