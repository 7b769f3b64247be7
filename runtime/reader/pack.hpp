#pragma once

#include "runtime/reader/block.hpp"

#include <atomic>

/// An open pack: the index, read in place, and the blocks decoded so far.
struct animpack { // NOLINT(readability-identifier-naming): the C API's name
public:
    using Bytes = std::span<const std::byte>;

    animpack(const animc::pack::Header& header, Bytes file, bool mapped, const animpack_allocator& allocator);
    animpack(const animpack&) = delete;
    animpack& operator=(const animpack&) = delete;
    ~animpack();

    [[nodiscard]] Bytes file() const { return file_; }
    [[nodiscard]] const animc::pack::Header& header() const { return header_; }
    [[nodiscard]] const animpack_allocator& allocator() const { return allocator_; }
    [[nodiscard]] animc::pack::BlockEntry block_entry(std::uint32_t block) const;

    [[nodiscard]] animpack_asset find(animpack_id id) const;
    /// The item that holds an asset's content, or ANIMPACK_NONE.
    [[nodiscard]] std::uint32_t content_number(animpack_asset asset) const;
    [[nodiscard]] std::uint32_t block_of(std::uint32_t item_number) const;

    animpack_status item(std::uint32_t number, animc::pack::Item& item) const;
    animpack_status content(animpack_asset asset, animc::pack::Item& item) const;
    void release_block(std::uint32_t block);

private:
    using Slot = std::atomic<const std::byte*>;

    [[nodiscard]] const std::byte* id_row(std::size_t position) const;
    [[nodiscard]] std::uint32_t number_at(const std::byte* where) const;
    [[nodiscard]] Slot* slots() const;
    animpack_status decode(std::uint32_t block, Slot& slot) const;

    Bytes file_;
    bool mapped_;
    animpack_allocator allocator_;
    animc::pack::Header header_;
    std::size_t number_width_;
    // One per block, made on first use so that opening does not depend on their number.
    mutable std::atomic<Slot*> slots_{nullptr};
};
