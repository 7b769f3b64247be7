// The container of a pack, for both its writer and its reader. docs/pack-format.md describes it.
//
//   skippable frame: Header, BlockEntry[], (id, asset)[] by id, item[] by asset      read in place
//   one frame per block: zstd, or skippable if stored                                decoded on first use
//
// A block holds a run of items, and an item is a set of typed arrays. Items 0 to asset_count - 1 name the assets;
// the rest are their contents, which equal assets share.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace animc::pack {

static_assert(std::endian::native == std::endian::little, "packs are read in place, and are little-endian");
static_assert(sizeof(std::size_t) == 8, "the checks on a pack's counts rely on products that cannot overflow");

inline constexpr std::uint32_t skippable_magic = 0x184D2A5A;
inline constexpr std::array<char, 8> magic{'A', 'N', 'I', 'M', 'P', 'A', 'C', 'K'};
inline constexpr std::uint32_t format_version = 1;
inline constexpr std::size_t alignment = 16;
inline constexpr std::size_t overrun = 64; // zeros at the end of a block, so that a vector load may start at any row
inline constexpr std::size_t max_block_size = std::size_t{1} << 30U;

struct SkippableFrame {
    std::uint32_t magic = skippable_magic;
    std::uint32_t size = 0; // of what follows
};

struct Header {
    SkippableFrame frame;
    std::array<char, 8> magic = pack::magic;
    std::uint32_t version = format_version;
    std::uint32_t asset_count = 0;
    std::uint32_t block_count = 0;
    std::uint16_t id_width = 0;     // how many of an id's high bytes the index keeps: 1 to 8
    std::uint16_t number_width = 0; // bytes of an asset's or a content's number there: 1, 2 or 4
    std::uint64_t file_size = 0;
    std::uint64_t index_checksum = 0;  // of the rest of this frame
    std::uint64_t header_checksum = 0; // of the fields above
};

enum class Encoding : std::uint32_t { stored, zstd };

struct BlockEntry {
    std::uint64_t offset = 0;   // of its frame
    std::uint64_t checksum = 0; // of its whole frame
    std::uint32_t frame_size = 0;
    std::uint32_t decoded_size = 0; // a stored block is this many bytes at the end of its frame
    std::uint32_t first_item = 0;
    Encoding encoding = Encoding::zstd;
};

constexpr std::size_t index_size(const Header& header) {
    return header.block_count * sizeof(BlockEntry) +
           header.asset_count * (header.id_width + std::size_t{2} * header.number_width);
}

enum class Form : std::uint16_t {
    all_rows,
    distinct_rows, // a row that repeats an earlier one is stored as its distance
    strings,       // for bytes: each item is one string, so its NUL gives its end
    sparse         // for bytes: zeros become runs, and the others their rank after the one before
};

/// How a table is rearranged for zstd. Rows are cut into lanes; chosen lanes become zigzag differences from the row
/// before, starting afresh with each item; then the n-th bytes of all rows are put together.
struct Filter {
    std::uint16_t lane_size = 0;   // 2 or 4; 0 leaves the rows as they are
    std::uint16_t delta_lanes = 0; // bit n is lane n
    Form form = Form::all_rows;
    std::uint16_t decimal_lanes = 0;             // floats that people type, which become small numbers
    std::uint16_t sum_lane = 0, addend_lane = 0; // if they differ, the first is stored with the second added
};

/// The distances of `Form::distinct_rows` are filtered as one item.
inline constexpr Filter distances_filter{2, 0};

/// The counts in front of each table rise, and are filtered as one item.
inline constexpr Filter ends_filter{4, 1};

struct BlockHeader {
    std::uint32_t item_count = 0;
    std::uint32_t table_count = 0;
};

/// Later releases number their tables above this. A reader leaves those alone, unless one has the bit below.
inline constexpr std::uint16_t last_known_table = 99;
/// The block would be misread without this table, so a reader that does not know it must refuse the block.
inline constexpr std::uint16_t required_table = 0x8000;

/// At `offset` lie the rows of all items, and after them, aligned, for each item the count of rows up to its end.
/// Last comes the aid: what else the filter needs to restore the rows.
struct TableEntry {
    std::uint16_t id = 0;
    std::uint16_t row_size = 0;
    Filter filter;
    std::uint32_t row_count = 0;
    std::uint32_t offset = 0;
    std::uint32_t aid_size = 0;
};

constexpr std::size_t aligned(std::size_t size) {
    return (size + alignment - 1) / alignment * alignment;
}

constexpr std::size_t ends_offset(const TableEntry& table) {
    return table.offset + aligned(std::size_t{table.row_count} * table.row_size);
}

constexpr std::size_t aid_offset(const TableEntry& table, std::uint32_t item_count) {
    return ends_offset(table) + aligned(item_count * sizeof(std::uint32_t));
}

constexpr std::size_t table_end(const TableEntry& table, std::uint32_t item_count) {
    return aid_offset(table, item_count) + aligned(table.aid_size);
}

} // namespace animc::pack
