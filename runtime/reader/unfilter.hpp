#pragma once

#include "runtime/format/layout.hpp"

#include <span>

namespace animc::pack {

constexpr bool is_valid(Filter filter, std::size_t row_size) {
    return filter.lane_size == 0 ||
           ((filter.lane_size == 2 || filter.lane_size == 4) && row_size % filter.lane_size == 0);
}

/// Undoes a filter in place. `ends` has the count of rows up to each item's end; `scratch` has room for all rows.
void unfilter(std::byte* rows, std::size_t row_size, Filter filter, std::span<const std::uint32_t> ends,
              std::byte* scratch);

} // namespace animc::pack
