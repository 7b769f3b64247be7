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
    /// The keys of an asset whose content is `item`, baked on first use and kept for as long as its block.
    animpack_status baked_keys(animpack_asset asset, const animc::pack::Item& item, Bytes& keys) const;
    void release_block(std::uint32_t block);

private:
    using Slot = std::atomic<const std::byte*>;
    struct BlockSlot {
        Slot data;
        std::atomic<Slot*> baked; // one per item, once a motion is used
    };

    [[nodiscard]] const std::byte* id_row(std::size_t position) const;
    [[nodiscard]] std::uint32_t number_at(const std::byte* where) const;
    template <typename Value> Value* zeroed_once(std::atomic<Value*>& array, std::size_t count) const;
    animpack_status decode(std::uint32_t block, Slot& slot) const;

    Bytes file_;
    bool mapped_;
    animpack_allocator allocator_;
    animc::pack::Header header_;
    // One per block, made on first use so that opening does not depend on their number.
    mutable std::atomic<BlockSlot*> slots_{nullptr};
};
