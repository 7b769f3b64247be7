// The inverse of the runtime's `unfilter`.
#pragma once

#include "runtime/format/layout.hpp"

#include <span>
#include <string>

namespace animc {

/// Rearranges a table's rows and ends in place, and returns its aid.
std::string filter_table(std::byte* block, const pack::TableEntry& table, std::uint32_t item_count);

} // namespace animc
