#pragma once

#include "runtime/format/hash.hpp"
#include "runtime/format/tables.hpp"
#include "runtime/reader/memory.hpp"

#include <string>

namespace animc::test {

/// A pack to be changed as a forger or a later writer might.
class ForgedPack {
public:
    explicit ForgedPack(std::string bytes) : bytes_(std::move(bytes)) {}

    template <typename Change> void edit_header(Change change) { edit<pack::Header>(0, change); }

    /// Calls `change` on each table's entry. The blocks must be stored ones, as for `edit_rows`.
    template <typename Change> void edit_tables(Change change) {
        each_table([&](std::size_t entry, std::size_t) { edit<pack::TableEntry>(entry, change); });
    }

    template <typename Row, typename Change> void edit_rows(pack::Table<Row> table, Change change) {
        each_table([&](std::size_t entry, std::size_t block) {
            const auto rows = get<pack::TableEntry>(entry);
            for (std::size_t row = 0; rows.id == table.id && row < rows.row_count; ++row) {
                edit<Row>(block + rows.offset + row * sizeof(Row), change);
            }
        });
    }

    void add_section(const std::string& section) {
        bytes_.insert(index_end(), section);
        edit_header([&](pack::Header& header) { header.frame.size += static_cast<std::uint32_t>(section.size()); });
        edit_blocks([&](pack::BlockEntry& block) { block.offset += section.size(); });
    }

    /// Makes every block this zstd frame.
    void replace_blocks(const std::string& frame, std::uint32_t decoded_size) {
        edit_blocks([&](pack::BlockEntry& block) {
            block = {bytes_.size(), 0, static_cast<std::uint32_t>(frame.size()), decoded_size, block.first_item};
        });
        bytes_ += frame;
    }

    /// The file, with its size and checksums made right.
    [[nodiscard]] std::string sealed() {
        edit_blocks([&](pack::BlockEntry& block) { block.checksum = checksum(block.offset, block.frame_size); });
        edit_header([&](pack::Header& header) {
            header.file_size = bytes_.size();
            header.index_checksum = checksum(sizeof header, index_end() - sizeof header);
        });
        edit_header([&](pack::Header& header) {
            header.header_checksum = checksum(0, offsetof(pack::Header, header_checksum));
        });
        return bytes_;
    }

private:
    template <typename Value> [[nodiscard]] Value get(std::size_t offset) const {
        return pack::load<Value>(std::as_bytes(std::span(bytes_)).subspan(offset).data());
    }

    template <typename Value, typename Change> void edit(std::size_t offset, Change change) {
        auto value = get<Value>(offset);
        change(value);
        std::memcpy(&bytes_[offset], &value, sizeof value);
    }

    template <typename Change> void edit_blocks(Change change) {
        for (std::size_t block = 0; block < get<pack::Header>(0).block_count; ++block) {
            edit<pack::BlockEntry>(sizeof(pack::Header) + block * sizeof(pack::BlockEntry), change);
        }
    }

    /// Calls `visit` with the offset of each table's entry, and that of its block.
    template <typename Visit> void each_table(Visit visit) {
        edit_blocks([&](const pack::BlockEntry& block) {
            const std::size_t start = block.offset + block.frame_size - block.decoded_size;
            for (std::size_t table = 0; table < get<pack::BlockHeader>(start).table_count; ++table) {
                visit(start + sizeof(pack::BlockHeader) + table * sizeof(pack::TableEntry), start);
            }
        });
    }

    [[nodiscard]] std::size_t index_end() const {
        return sizeof(pack::SkippableFrame) + get<pack::Header>(0).frame.size;
    }

    [[nodiscard]] std::uint64_t checksum(std::size_t offset, std::size_t size) const {
        return pack::hash_bytes(std::as_bytes(std::span(bytes_)).subspan(offset, size));
    }

    std::string bytes_;
};

} // namespace animc::test
