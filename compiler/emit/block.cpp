#include "compiler/emit/block.hpp"

#include "compiler/codec/playable.hpp"

#include <zstd.h>

#include <cstring>
#include <deque>
#include <memory>
#include <stdexcept>

namespace animc {
namespace {

/// The inverse of the runtime's `unfilter`.
template <typename Lane>
void filter_lanes(const std::byte* rows, std::size_t lane_count, unsigned delta_lanes,
                  std::span<const std::uint32_t> ends, std::uint8_t* planes) {
    const std::size_t count = ends.back();
    std::vector<Lane> column(count);
    for (std::size_t lane = 0; lane < lane_count; ++lane, delta_lanes >>= 1U) {
        const auto value_in = [&](std::size_t row) {
            Lane value = 0;
            std::memcpy(&value, rows + (row * lane_count + lane) * sizeof value, sizeof value);
            return value;
        };
        std::size_t row = 0;
        for (const std::uint32_t end : ends) {
            for (Lane previous = 0; row < end; previous = value_in(row++)) {
                const auto difference = static_cast<Lane>(value_in(row) - previous);
                const auto zigzag = static_cast<Lane>(difference << 1U ^ (0U - (difference >> (8 * sizeof(Lane) - 1))));
                column[row] = (delta_lanes & 1U) != 0 ? zigzag : value_in(row);
            }
        }
        for (std::size_t plane = 0; plane < sizeof(Lane); ++plane) {
            planes = std::ranges::transform(column, planes, [plane](Lane value) {
                         return static_cast<std::uint8_t>(value >> (8 * plane));
                     }).out;
        }
    }
}

void filter(std::byte* rows, std::size_t row_size, pack::Filter how, std::span<const std::uint32_t> ends) {
    if (how.lane_size != 0) {
        const std::vector<std::byte> plain(rows, rows + ends.back() * row_size);
        (how.lane_size == 2 ? filter_lanes<std::uint16_t>
                            : filter_lanes<std::uint32_t>)(plain.data(), row_size / how.lane_size, how.delta_lanes,
                                                           ends, reinterpret_cast<std::uint8_t*>(rows));
    }
}

std::vector<pack::TableEntry> directory_of(std::span<const Content* const> items, bool filtered) {
    std::vector<pack::TableEntry> tables;
    for (const Content* item : items) {
        for (const Content::Part& part : item->parts()) {
            auto table = std::ranges::lower_bound(tables, part.table, {}, &pack::TableEntry::id);
            if (table == tables.end() || table->id != part.table) {
                table = tables.insert(table, {part.table, part.row_size, filtered ? part.filter : pack::Filter{}});
            }
            if (table->row_size != part.row_size) {
                throw std::runtime_error("a compiled source is damaged");
            }
            table->row_count += part.row_count;
        }
    }
    std::size_t offset = pack::aligned(sizeof(pack::BlockHeader) + tables.size() * sizeof(pack::TableEntry));
    for (pack::TableEntry& table : tables) {
        table.offset = to_u32(offset);
        offset = pack::table_end(table, to_u32(items.size()));
    }
    if (offset + pack::overrun > pack::max_block_size) {
        throw std::length_error("an asset is larger than the limit of 1 GiB");
    }
    return tables;
}

std::string lay_out(std::span<const Content* const> items, bool filtered) {
    const std::vector<pack::TableEntry> tables = directory_of(items, filtered);
    const pack::BlockHeader header{to_u32(items.size()), to_u32(tables.size())};
    std::string block(pack::table_end(tables.back(), header.item_count) + pack::overrun, '\0');
    auto* bytes = reinterpret_cast<std::byte*>(block.data());
    std::memcpy(bytes, &header, sizeof header);
    std::ranges::copy(std::as_bytes(std::span(tables)), bytes + sizeof header);
    std::vector<std::uint32_t> ends(items.size());
    for (const pack::TableEntry& table : tables) {
        std::byte* const rows = bytes + table.offset;
        std::ranges::transform(items, ends.begin(), [&, next = rows](const Content* item) mutable {
            next = std::ranges::copy(item->bytes_of(table.id), next).out;
            return static_cast<std::uint32_t>((next - rows) / table.row_size);
        });
        std::ranges::copy(std::as_bytes(std::span(ends)), bytes + pack::ends_offset(table));
        if (filtered) {
            filter(rows, table.row_size, table.filter, ends);
            filter(bytes + pack::ends_offset(table), sizeof ends[0], pack::ends_filter, {&header.item_count, 1});
        }
    }
    return block;
}

/// A stored block is read without allocating, so its motions come with their keys already baked.
std::string lay_out_stored(std::span<const Content* const> items) {
    std::vector<const Content*> stored(items.begin(), items.end());
    std::deque<Content> baked;
    for (const Content*& item : stored) {
        if (const std::span<const std::uint8_t> keys = item->rows(tables::coded_keys); !keys.empty()) {
            baked.emplace_back(*item).add(tables::baked_keys,
                                          codec::Playable(keys, {item->rows(tables::tracks)}).baked());
            item = &baked.back();
        }
    }
    return lay_out(stored, false);
}

std::size_t checked(std::size_t result) {
    if (ZSTD_isError(result) != 0) {
        throw std::runtime_error(ZSTD_getErrorName(result));
    }
    return result;
}

std::string compress(std::string_view block, int level) {
    // Making a context costs more than compressing a small block.
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    checked(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level));
    checked(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1));
    const std::size_t room = ZSTD_compressBound(block.size());
    const auto frame = std::make_unique_for_overwrite<char[]>(room); // NOLINT(modernize-avoid-c-arrays)
    return {frame.get(), checked(ZSTD_compress2(context.get(), frame.get(), room, block.data(), block.size()))};
}

} // namespace

EncodedBlock encode_block(std::span<const Content* const> items, std::optional<int> level) {
    std::string block = level ? lay_out(items, true) : lay_out_stored(items);
    const std::uint32_t size = to_u32(block.size());
    return {level ? compress(block, *level) : std::move(block), size};
}

} // namespace animc
