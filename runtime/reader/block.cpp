#include "runtime/reader/block.hpp"

#include "runtime/format/filters.hpp"
#include "runtime/format/hash.hpp"
#include "runtime/reader/unfilter.hpp"

// For a context in the caller's memory.
#define ZSTD_STATIC_LINKING_ONLY
#include <zstd.h>

#include <algorithm>

namespace animc::pack {
namespace {

std::span<const TableEntry> directory(const std::byte* block) {
    return {reinterpret_cast<const TableEntry*>(block + sizeof(BlockHeader)), load<BlockHeader>(block).table_count};
}

bool is_known(const TableEntry& table) {
    return table.id <= last_known_table;
}

std::span<const std::uint32_t> ends_of(const std::byte* block, const TableEntry& table) {
    return {reinterpret_cast<const std::uint32_t*>(block + ends_offset(table)), load<BlockHeader>(block).item_count};
}

/// Tables must follow one another, so that unfiltering one cannot alter the directory or another.
animpack_status check_directory(std::span<const std::byte> block) {
    const auto header = load<BlockHeader>(block.data());
    std::size_t end = aligned(sizeof header + header.table_count * sizeof(TableEntry));
    if (header.item_count == 0 || end > block.size()) {
        return ANIMPACK_CORRUPT;
    }
    for (const TableEntry& table : directory(block.data())) {
        if (table.offset != end) {
            return ANIMPACK_CORRUPT;
        }
        if (is_known(table) ? !is_valid(table.filter, table.row_size) : (table.id & required_table) != 0) {
            return ANIMPACK_UNSUPPORTED_VERSION;
        }
        end = table_end(table, header.item_count);
    }
    return end + overrun == block.size() ? ANIMPACK_OK : ANIMPACK_CORRUPT;
}

animpack_status restore_tables(std::span<std::byte> block, const animpack_allocator& allocator) {
    const std::uint32_t item_count = load<BlockHeader>(block.data()).item_count;
    std::size_t largest = 1;
    for (const TableEntry& table : directory(block.data())) {
        largest = std::max(largest, scratch_size(table, item_count));
    }
    const Memory scratch = allocate(allocator, largest);
    if (!scratch) {
        return ANIMPACK_OUT_OF_MEMORY;
    }
    const auto restores = [&](const TableEntry& table) {
        return !is_known(table) || unfilter(block.data(), table, item_count, scratch.get());
    };
    return std::ranges::all_of(directory(block.data()), restores) ? ANIMPACK_OK : ANIMPACK_CORRUPT;
}

animpack_status decompress(std::span<const std::byte> frame, std::span<std::byte> block,
                           const animpack_allocator& allocator) {
    const std::size_t context_size = ZSTD_estimateDCtxSize();
    const Memory memory = allocate(allocator, context_size);
    ZSTD_DCtx* context = memory ? ZSTD_initStaticDCtx(memory.get(), context_size) : nullptr;
    if (context == nullptr) {
        return ANIMPACK_OUT_OF_MEMORY;
    }
    const std::size_t size = ZSTD_decompressDCtx(context, block.data(), block.size(), frame.data(), frame.size());
    return size == block.size() ? ANIMPACK_OK : ANIMPACK_CORRUPT;
}

animpack_status decode_compressed(std::span<const std::byte> frame, std::size_t size,
                                  const animpack_allocator& allocator, DecodedBlock& block) {
    constexpr std::size_t best_ratio = ZSTD_BLOCKSIZE_MAX / 4; // A run of one value takes four bytes.
    if (ZSTD_getFrameContentSize(frame.data(), frame.size()) != size || size / best_ratio > frame.size()) {
        return ANIMPACK_CORRUPT;
    }
    block.owned = allocate(allocator, size);
    block.data = block.owned.get();
    if (!block.owned) {
        return ANIMPACK_OUT_OF_MEMORY;
    }
    const std::span<std::byte> bytes(block.owned.get(), size);
    if (const animpack_status status = decompress(frame, bytes, allocator)) {
        return status;
    }
    const animpack_status status = check_directory(bytes);
    return status == ANIMPACK_OK ? restore_tables(bytes, allocator) : status;
}

animpack_status adopt_stored(std::span<const std::byte> bytes, const animpack_allocator& allocator,
                             DecodedBlock& block) {
    block.data = bytes.data();
    if (reinterpret_cast<std::uintptr_t>(bytes.data()) % alignment != 0) {
        block.owned = allocate(allocator, bytes.size());
        block.data = block.owned.get();
        if (!block.owned) {
            return ANIMPACK_OUT_OF_MEMORY;
        }
        std::ranges::copy(bytes, block.owned.get());
    }
    if (const animpack_status status = check_directory({block.data, bytes.size()})) {
        return status;
    }
    const auto is_sound = [&block](const TableEntry& table) {
        return !is_known(table) || ends_are_sound(block.data, table, load<BlockHeader>(block.data).item_count);
    };
    return std::ranges::all_of(directory(block.data), is_sound) ? ANIMPACK_OK : ANIMPACK_CORRUPT;
}

} // namespace

animpack_status decode_block(std::span<const std::byte> file, const BlockEntry& entry,
                             const animpack_allocator& allocator, DecodedBlock& block) {
    if (entry.offset > file.size() || entry.frame_size > file.size() - entry.offset ||
        entry.decoded_size < sizeof(BlockHeader) || entry.decoded_size > max_block_size) {
        return ANIMPACK_CORRUPT;
    }
    const std::span<const std::byte> frame = file.subspan(entry.offset, entry.frame_size);
    if (hash_bytes(frame) != entry.checksum) {
        return ANIMPACK_CORRUPT;
    }
    if (entry.encoding == Encoding::zstd) {
        return decode_compressed(frame, entry.decoded_size, allocator, block);
    }
    if (entry.encoding != Encoding::stored) {
        return ANIMPACK_UNSUPPORTED_VERSION;
    }
    return entry.decoded_size <= frame.size() ? adopt_stored(frame.last(entry.decoded_size), allocator, block)
                                              : ANIMPACK_CORRUPT;
}

std::span<const std::byte> Item::bytes(std::uint16_t table_id, std::size_t row_size) const {
    for (const TableEntry& table : directory(block_)) {
        if (table.id == table_id && table.row_size == row_size) {
            const std::span<const std::uint32_t> ends = ends_of(block_, table);
            const std::uint32_t first = slot_ == 0 ? 0 : ends[slot_ - 1];
            return {block_ + table.offset + first * row_size, (ends[slot_] - first) * row_size};
        }
    }
    return {block_, 0}; // Not null, so that a vector load may start here too.
}

bool Item::is_within(const Item& other) const {
    return std::ranges::all_of(directory(block_), [&](const TableEntry& table) {
        if (!is_known(table)) {
            return false;
        }
        const std::span<const std::byte> own = bytes(table.id, table.row_size);
        const std::span<const std::byte> theirs = other.bytes(table.id, table.row_size);
        return own.empty() || (own.size() == theirs.size() && std::memcmp(own.data(), theirs.data(), own.size()) == 0);
    });
}

animpack_strings Item::strings() const {
    const std::span<const char> text = rows(tables::text);
    if (text.empty() || text.back() != '\0') {
        return {"", 1};
    }
    return {text.data(), static_cast<std::uint32_t>(text.size())};
}

} // namespace animc::pack

const char* animpack_string(animpack_strings strings, animpack_text text) {
    return text < strings.size ? strings.data + text : "";
}
