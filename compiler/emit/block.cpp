#include "compiler/emit/block.hpp"

#include "compiler/codec/playable.hpp"
#include "compiler/emit/filter.hpp"

#include <zstd.h>

#include <cstring>
#include <deque>
#include <memory>
#include <stdexcept>

namespace animc {
namespace {

/// From this level of zstd on, size is worth some time.
constexpr int thorough_level = 10;

pack::Filter filter_at(std::optional<int> level, pack::Filter filter) {
    return !level || (*level < thorough_level && filter.form == pack::Form::sparse) ? pack::Filter{} : filter;
}

std::vector<pack::TableEntry> directory_of(std::span<const Content* const> items, std::optional<int> level) {
    std::vector<pack::TableEntry> tables;
    for (const Content* item : items) {
        for (const Content::Part& part : item->parts()) {
            auto table = std::ranges::lower_bound(tables, part.table, {}, &pack::TableEntry::id);
            if (table == tables.end() || table->id != part.table) {
                table = tables.insert(table, {part.table, part.row_size, filter_at(level, part.filter)});
            }
            if (table->row_size != part.row_size) {
                throw std::runtime_error("a compiled source is damaged");
            }
            table->row_count += part.row_count;
        }
    }
    return tables;
}

std::size_t within_limit(std::size_t size) {
    if (size > pack::max_block_size) {
        throw std::length_error("an asset is larger than the limit of 1 GiB");
    }
    return size;
}

std::string lay_out(std::span<const Content* const> items, std::optional<int> level) {
    std::vector<pack::TableEntry> tables = directory_of(items, level);
    const pack::BlockHeader header{to_u32(items.size()), to_u32(tables.size())};
    std::string block(pack::aligned(sizeof header + tables.size() * sizeof tables[0]), '\0');
    std::size_t plain_size = block.size() + pack::overrun;
    for (const pack::TableEntry& table : tables) {
        plain_size += pack::table_end(table, header.item_count);
    }
    block.reserve(within_limit(plain_size));
    const auto append = [&block](std::span<const std::byte> bytes) {
        block.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    };
    std::vector<std::uint32_t> ends(items.size());
    for (pack::TableEntry& table : tables) {
        table.offset = to_u32(block.size());
        std::ranges::transform(items, ends.begin(), [&](const Content* item) {
            append(item->bytes_of(table.id));
            return to_u32((block.size() - table.offset) / table.row_size);
        });
        block.resize(pack::ends_offset(table));
        append(std::as_bytes(std::span(ends)));
        block.resize(pack::aid_offset(table, header.item_count));
        if (level) {
            const std::string aid = filter_table(reinterpret_cast<std::byte*>(block.data()), table, header.item_count);
            table.aid_size = to_u32(aid.size());
            block += aid;
            block.resize(pack::table_end(table, header.item_count));
        }
    }
    block.resize(within_limit(block.size() + pack::overrun));
    std::memcpy(block.data(), &header, sizeof header);
    std::ranges::copy(std::as_bytes(std::span(tables)), reinterpret_cast<std::byte*>(&block[sizeof header]));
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
    return lay_out(stored, std::nullopt);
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
    std::string block = level ? lay_out(items, level) : lay_out_stored(items);
    const std::uint32_t size = to_u32(block.size());
    return {level ? compress(block, *level) : std::move(block), size};
}

} // namespace animc
