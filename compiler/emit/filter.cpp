#include "compiler/emit/filter.hpp"

#include "runtime/format/filters.hpp"

#include <xxhash.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <vector>

namespace animc {
namespace {

using pack::Filter;
using pack::Form;

template <typename Lane>
void split_lanes(const Lane* rows, std::size_t lane_count, unsigned delta_lanes, std::span<const std::uint32_t> ends,
                 std::uint8_t* planes) {
    const std::size_t count = ends.back();
    std::vector<Lane> column(count);
    for (std::size_t lane = 0; lane < lane_count; ++lane, delta_lanes >>= 1U) {
        const auto value_in = [&](std::size_t row) { return rows[row * lane_count + lane]; };
        std::size_t row = 0;
        for (const std::uint32_t end : ends) {
            for (Lane previous = 0; row < end; previous = value_in(row++)) {
                column[row] =
                    (delta_lanes & 1U) != 0 ? pack::zigzag(static_cast<Lane>(value_in(row) - previous)) : value_in(row);
            }
        }
        for (std::size_t plane = 0; plane < sizeof(Lane); ++plane) {
            planes = std::ranges::transform(column, planes, [plane](Lane value) {
                         return static_cast<std::uint8_t>(value >> (8 * plane));
                     }).out;
        }
    }
}

template <typename Lane>
void filter_lanes(std::byte* rows, std::size_t row_size, Filter filter, std::span<const std::uint32_t> ends) {
    const std::size_t lane_count = row_size / sizeof(Lane);
    std::vector<Lane> lanes(reinterpret_cast<Lane*>(rows), reinterpret_cast<Lane*>(rows) + ends.back() * lane_count);
    pack::swap_decimals(std::span(lanes), lane_count, filter.decimal_lanes);
    for (std::size_t row = 0; filter.sum_lane != filter.addend_lane && row < lanes.size(); row += lane_count) {
        lanes[row + filter.sum_lane] =
            static_cast<Lane>(lanes[row + filter.sum_lane] + lanes[row + filter.addend_lane]);
    }
    split_lanes(lanes.data(), lane_count, filter.delta_lanes, ends, reinterpret_cast<std::uint8_t*>(rows));
}

void filter_rows(std::byte* rows, std::size_t row_size, Filter filter, std::span<const std::uint32_t> ends) {
    if (filter.lane_size != 0) {
        (filter.lane_size == 2 ? filter_lanes<std::uint16_t> : filter_lanes<std::uint32_t>)(rows, row_size, filter,
                                                                                            ends);
    }
}

/// For each row, how far back an equal one lies, or 0. Rows that share a hash's slot only hide a repeat.
std::vector<std::uint16_t> find_repeats(const std::byte* rows, std::size_t size, std::size_t count) {
    std::vector<std::uint16_t> distances(count);
    std::vector<std::uint32_t> last_seen(std::bit_ceil(16 * std::min<std::size_t>(count, UINT16_MAX)));
    for (std::uint32_t row = 0; row < count; ++row) {
        std::uint32_t& earlier = last_seen[XXH3_64bits(rows + row * size, size) & (last_seen.size() - 1)];
        if (row - earlier <= UINT16_MAX && std::memcmp(rows + earlier * size, rows + row * size, size) == 0) {
            distances[row] = static_cast<std::uint16_t>(row - earlier);
        }
        earlier = row;
    }
    return distances;
}

std::string drop_repeats(std::byte* rows, const pack::TableEntry& table) {
    const std::size_t size = table.row_size;
    std::vector<std::uint16_t> distances = find_repeats(rows, size, table.row_count);
    std::uint32_t distinct = 0;
    std::byte* first = rows + table.row_count * size;
    for (std::size_t row = table.row_count; row-- > 0;) {
        if (distances[row] == 0) {
            std::memmove(first -= size, rows + row * size, size);
            ++distinct;
        }
    }
    std::fill(rows, first, std::byte{0});
    filter_rows(first, size, table.filter, {&distinct, 1});
    filter_rows(reinterpret_cast<std::byte*>(distances.data()), sizeof distances[0], pack::distances_filter,
                {&table.row_count, 1});
    return {reinterpret_cast<const char*>(distances.data()), distances.size() * sizeof distances[0]};
}

/// The lengths of the runs of zeros and of other bytes, by turns.
std::string runs_of(std::span<const std::uint8_t> bytes) {
    std::string runs;
    for (bool is_gap = true; !bytes.empty(); is_gap = !is_gap) {
        const auto end = std::ranges::find_if(bytes, [is_gap](std::uint8_t byte) { return (byte == 0) != is_gap; });
        const auto length = static_cast<std::size_t>(end - bytes.begin());
        runs.append(length / pack::run_goes_on, static_cast<char>(pack::run_goes_on));
        runs += static_cast<char>(length % pack::run_goes_on);
        bytes = bytes.subspan(length);
    }
    return runs;
}

/// Replaces each byte with its rank after the one before, and returns the lists that give the ranks.
std::string rank_bytes(std::span<std::uint8_t> bytes) {
    std::vector<std::array<std::uint32_t, 256>> counts(256); // by the byte before, then by the difference
    std::uint8_t previous = 0;
    for (const std::uint8_t byte : bytes) {
        ++counts[previous][static_cast<std::uint8_t>(byte - previous)];
        previous = byte;
    }
    constexpr std::uint32_t worth_listing = 4;
    std::string lists;
    std::vector<pack::ByteOrder> ranks(counts.size());
    for (std::size_t before = 0; before < counts.size(); ++before) {
        std::vector<std::uint8_t> listed(256);
        std::iota(listed.begin(), listed.end(), 0);
        std::erase_if(listed, [&](std::uint8_t difference) { return counts[before][difference] < worth_listing; });
        std::ranges::stable_sort(listed, std::greater(),
                                 [&](std::uint8_t difference) { return counts[before][difference]; });
        lists += static_cast<char>(listed.size()); // At most 255, as no byte is 0.
        lists.append(listed.begin(), listed.end());
        std::uint8_t rank = 0;
        for (const std::uint8_t value : pack::successors(static_cast<std::uint8_t>(before), listed)) {
            ranks[before][value] = rank++;
        }
    }
    previous = 0;
    for (std::uint8_t& byte : bytes) {
        const std::uint8_t rank = ranks[previous][byte];
        previous = byte;
        byte = rank;
    }
    return lists;
}

std::string make_sparse(std::span<std::uint8_t> bytes) {
    const std::string runs = runs_of(bytes);
    const auto zero_count = static_cast<std::uint32_t>(bytes.rend() - std::remove(bytes.rbegin(), bytes.rend(), 0));
    std::fill_n(bytes.begin(), zero_count, 0);
    return std::string(reinterpret_cast<const char*>(&zero_count), sizeof zero_count) +
           rank_bytes(bytes.subspan(zero_count)) + runs;
}

} // namespace

std::string filter_table(std::byte* block, const pack::TableEntry& table, std::uint32_t item_count) {
    std::byte* const rows = block + table.offset;
    const std::span ends(reinterpret_cast<std::uint32_t*>(block + pack::ends_offset(table)), item_count);
    std::string aid;
    if (table.filter.form == Form::sparse) {
        aid = make_sparse({reinterpret_cast<std::uint8_t*>(rows), table.row_count});
    } else if (table.filter.form == Form::distinct_rows) {
        aid = drop_repeats(rows, table);
    } else {
        filter_rows(rows, table.row_size, table.filter, ends);
    }
    if (table.filter.form == Form::strings) {
        std::ranges::fill(ends, 0);
    } else {
        filter_rows(block + pack::ends_offset(table), sizeof ends[0], pack::ends_filter, {&item_count, 1});
    }
    return aid;
}

} // namespace animc
