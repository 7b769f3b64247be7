#include "runtime/reader/unfilter.hpp"

#include "runtime/format/filters.hpp"
#include "runtime/reader/memory.hpp"

#include <algorithm>

namespace animc::pack {
namespace {

/// Joins byte planes into one column, in a loop that compilers vectorise.
template <typename Lane>
void join_planes(const std::uint8_t* __restrict planes, std::size_t count, Lane* __restrict column) {
    for (std::size_t row = 0; row < count; ++row) {
        std::uint32_t value = 0;
        for (std::size_t plane = 0; plane < sizeof(Lane); ++plane) {
            value |= std::uint32_t{planes[plane * count + row]} << (8 * plane);
        }
        column[row] = static_cast<Lane>(value);
    }
}

template <typename Lane>
void join_lanes(std::byte* bytes, std::size_t lane_count, unsigned delta_lanes, std::span<const std::uint32_t> ends,
                std::byte* scratch) {
    const std::size_t count = ends.back();
    auto* columns = reinterpret_cast<Lane*>(scratch);
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        join_planes(reinterpret_cast<const std::uint8_t*>(bytes) + lane * sizeof(Lane) * count, count,
                    columns + lane * count);
    }
    for (std::size_t lane = 0; lane < lane_count; ++lane, delta_lanes >>= 1U) {
        const Lane* column = columns + lane * count;
        Lane* out = reinterpret_cast<Lane*>(bytes) + lane;
        std::size_t row = 0;
        if ((delta_lanes & 1U) == 0) {
            for (; row < count; ++row) {
                out[row * lane_count] = column[row];
            }
            continue;
        }
        for (const std::uint32_t end : ends) {
            for (std::uint32_t sum = 0; row < end; ++row) {
                sum += unzigzag(column[row]);
                out[row * lane_count] = static_cast<Lane>(sum);
            }
        }
    }
}

template <typename Lane>
void unfilter_lanes(std::byte* bytes, const TableEntry& table, std::span<const std::uint32_t> ends,
                    std::byte* scratch) {
    const Filter filter = table.filter;
    const std::size_t lane_count = table.row_size / sizeof(Lane);
    join_lanes<Lane>(bytes, lane_count, filter.delta_lanes, ends, scratch);
    const std::span lanes(reinterpret_cast<Lane*>(bytes), ends.back() * lane_count);
    for (std::size_t row = 0; filter.sum_lane != filter.addend_lane && row < lanes.size(); row += lane_count) {
        lanes[row + filter.sum_lane] =
            static_cast<Lane>(lanes[row + filter.sum_lane] - lanes[row + filter.addend_lane]);
    }
    swap_decimals(lanes, lane_count, filter.decimal_lanes);
}

void unfilter_rows(std::byte* rows, const TableEntry& table, std::span<const std::uint32_t> ends, std::byte* scratch) {
    if (table.filter.lane_size != 0) {
        (table.filter.lane_size == 2 ? unfilter_lanes<std::uint16_t> : unfilter_lanes<std::uint32_t>)(rows, table, ends,
                                                                                                      scratch);
    }
}

/// The distinct rows lie at the table's end, so writing from its start never overtakes them.
bool restore_repeats(std::byte* rows, const TableEntry& table, std::byte* aid, std::byte* scratch) {
    const std::span distances(reinterpret_cast<const std::uint16_t*>(aid), table.aid_size / 2);
    if (distances.size() != table.row_count) {
        return false;
    }
    join_lanes<std::uint16_t>(aid, 1, distances_filter.delta_lanes, {&table.row_count, 1}, scratch);
    const auto distinct = static_cast<std::uint32_t>(std::ranges::count(distances, 0));
    const std::size_t size = table.row_size;
    std::byte* next = rows + (table.row_count - distinct) * size;
    unfilter_rows(next, table, {&distinct, 1}, scratch);
    for (std::size_t row = 0; row < distances.size(); ++row) {
        if (distances[row] > row) {
            return false;
        }
        std::memmove(rows + row * size, distances[row] == 0 ? next : rows + (row - distances[row]) * size, size);
        next += distances[row] == 0 ? size : 0;
    }
    return true;
}

/// The ranks lie at the table's end, as distinct rows do.
bool restore_sparse(std::span<std::uint8_t> bytes, std::span<const std::uint8_t> aid, ByteOrder* orders) {
    if (aid.size() < sizeof(std::uint32_t)) {
        return false;
    }
    std::size_t zeros_left = load<std::uint32_t>(std::as_bytes(aid).data());
    aid = aid.subspan(sizeof(std::uint32_t));
    for (unsigned previous = 0; previous < 256; ++previous) {
        if (aid.empty() || aid[0] >= aid.size()) {
            return false;
        }
        orders[previous] = successors(static_cast<std::uint8_t>(previous), aid.subspan(1, aid[0]));
        aid = aid.subspan(1U + aid[0]);
    }
    std::uint8_t value = 0;
    bool is_gap = true;
    for (const std::size_t length : aid) {
        if (zeros_left > bytes.size() || length > (is_gap ? zeros_left : bytes.size() - zeros_left)) {
            return false;
        }
        std::uint8_t* const out = bytes.data();
        if (is_gap) {
            std::fill_n(out, length, 0);
            zeros_left -= length;
        } else {
            for (std::size_t index = 0; index < length; ++index) {
                out[index] = value = orders[value][out[zeros_left + index]];
            }
        }
        bytes = bytes.subspan(length);
        is_gap = is_gap == (length == run_goes_on);
    }
    return bytes.empty();
}

void find_ends(std::span<const std::byte> text, std::span<std::uint32_t> ends) {
    auto next = text.begin();
    for (std::uint32_t& end : ends) {
        next = std::find(next, text.end(), std::byte{0});
        next += next != text.end() ? 1 : 0;
        end = static_cast<std::uint32_t>(next - text.begin());
    }
}

} // namespace

std::size_t scratch_size(const TableEntry& table, std::uint32_t item_count) {
    const std::size_t for_rows = table.filter.lane_size != 0 ? std::size_t{table.row_count} * table.row_size : 0;
    return std::max({for_rows, item_count * sizeof(std::uint32_t),
                     table.filter.form == Form::sparse ? 256 * sizeof(ByteOrder) : 0});
}

bool unfilter(std::byte* block, const TableEntry& table, std::uint32_t item_count, std::byte* scratch) {
    std::byte* const rows = block + table.offset;
    const std::span ends(reinterpret_cast<std::uint32_t*>(block + ends_offset(table)), item_count);
    if (table.filter.form == Form::strings) {
        find_ends({rows, table.row_count}, ends);
    } else {
        join_lanes<std::uint32_t>(block + ends_offset(table), 1, ends_filter.delta_lanes, {&item_count, 1}, scratch);
    }
    if (!ends_are_sound(block, table, item_count)) {
        return false;
    }
    std::byte* const aid = block + aid_offset(table, item_count);
    if (table.filter.form == Form::sparse) {
        return restore_sparse({reinterpret_cast<std::uint8_t*>(rows), table.row_count},
                              {reinterpret_cast<const std::uint8_t*>(aid), table.aid_size},
                              reinterpret_cast<ByteOrder*>(scratch));
    }
    if (table.filter.form == Form::distinct_rows) {
        return restore_repeats(rows, table, aid, scratch);
    }
    unfilter_rows(rows, table, ends, scratch);
    return true;
}

bool ends_are_sound(const std::byte* block, const TableEntry& table, std::uint32_t item_count) {
    const std::span ends(reinterpret_cast<const std::uint32_t*>(block + ends_offset(table)), item_count);
    return std::ranges::is_sorted(ends) && ends.back() == table.row_count;
}

} // namespace animc::pack
