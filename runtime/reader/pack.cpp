#include "runtime/reader/pack.hpp"

#include "runtime/motion/bake.hpp"
#include "runtime/reader/system.hpp"

#include <algorithm>

using namespace animc::pack;

static_assert(coded_overrun <= overrun);

namespace {

/// The first position in [low, high) where `is_before` fails.
template <typename Predicate> std::size_t partition_point(std::size_t low, std::size_t high, Predicate is_before) {
    while (low < high) {
        const std::size_t middle = low + (high - low) / 2;
        if (is_before(middle)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

} // namespace

animpack::animpack(const Header& header, Bytes file, bool mapped, const animpack_allocator& allocator)
    : file_(file), mapped_(mapped), allocator_(allocator), header_(header) {}

animpack::~animpack() {
    if (BlockSlot* slots = slots_.load()) {
        animpack_release_all(this);
        allocator_.release(allocator_.context, slots);
    }
    if (mapped_) {
        unmap_file(file_);
    }
}

BlockEntry animpack::block_entry(std::uint32_t block) const {
    return load<BlockEntry>(file_.data() + sizeof(Header) + block * sizeof(BlockEntry));
}

const std::byte* animpack::id_row(std::size_t position) const {
    return file_.data() + sizeof(Header) + header_.block_count * sizeof(BlockEntry) +
           position * (std::size_t{header_.id_width} + header_.number_width);
}

std::uint32_t animpack::number_at(const std::byte* where) const {
    if (header_.number_width == 1) {
        return load<std::uint8_t>(where);
    }
    return header_.number_width == 2 ? load<std::uint16_t>(where) : load<std::uint32_t>(where);
}

animpack_asset animpack::find(animpack_id id) const {
    const std::size_t count = header_.asset_count;
    // A row's id is read with the bytes before it, which the shift drops.
    const std::size_t dropped = sizeof id - header_.id_width;
    const auto id_at = [&](std::size_t position) {
        return load<animpack_id>(id_row(position) - dropped) >> (8 * dropped);
    };
    const animpack_id wanted = id >> (8 * dropped);
    const auto is_before = [&](std::size_t position) { return id_at(position) < wanted; };
    // Ids are evenly spread, so one lies within a page or so of its share of the table. Widen from there.
    std::size_t low = ((id >> 32U) * count) >> 32U;
    std::size_t high = low;
    for (std::size_t step = 8; low > 0 && !is_before(low - 1); step *= 2) {
        high = low;
        low -= std::min(step, low);
    }
    for (std::size_t step = 8; high < count && is_before(high); step *= 2) {
        low = high;
        high = std::min(high + step, count);
    }
    const std::size_t position = partition_point(low, high, is_before);
    if (position == count || id_at(position) != wanted) {
        return ANIMPACK_NONE;
    }
    const animpack_asset asset = number_at(id_row(position) + header_.id_width);
    return asset < count ? asset : ANIMPACK_NONE;
}

std::uint32_t animpack::content_number(animpack_asset asset) const {
    if (asset >= header_.asset_count) {
        return ANIMPACK_NONE;
    }
    return header_.asset_count + number_at(id_row(header_.asset_count) + std::size_t{asset} * header_.number_width);
}

std::uint32_t animpack::block_of(std::uint32_t item_number) const {
    const auto starts_by = [&](std::size_t block) {
        return block_entry(static_cast<std::uint32_t>(block)).first_item <= item_number;
    };
    return static_cast<std::uint32_t>(partition_point(0, header_.block_count, starts_by) - 1);
}

/// Null if there is no memory for it.
template <typename Value> Value* animpack::zeroed_once(std::atomic<Value*>& array, std::size_t count) const {
    Value* values = array.load(std::memory_order_acquire);
    if (values != nullptr) {
        return values;
    }
    Memory memory = allocate(allocator_, count * sizeof(Value));
    if (!memory) {
        return nullptr;
    }
    auto* fresh = reinterpret_cast<Value*>(memory.get());
    std::uninitialized_value_construct_n(fresh, count);
    return array.compare_exchange_strong(values, fresh) ? reinterpret_cast<Value*>(memory.release()) : values;
}

// Threads that meet on a cold block each decode it and all but one discard the result, so none ever waits.
animpack_status animpack::decode(std::uint32_t block, Slot& slot) const {
    DecodedBlock decoded;
    if (const animpack_status status = decode_block(file_, block_entry(block), allocator_, decoded)) {
        return status;
    }
    if (const std::byte* empty = nullptr; slot.compare_exchange_strong(empty, decoded.data)) {
        static_cast<void>(decoded.owned.release());
    }
    return ANIMPACK_OK;
}

animpack_status animpack::item(std::uint32_t number, Item& item) const {
    const std::uint32_t block = block_of(number);
    if (block >= header_.block_count) {
        return ANIMPACK_CORRUPT;
    }
    BlockSlot* all = zeroed_once(slots_, header_.block_count);
    if (all == nullptr) {
        return ANIMPACK_OUT_OF_MEMORY;
    }
    if (all[block].data.load(std::memory_order_acquire) == nullptr) {
        if (const animpack_status status = decode(block, all[block].data)) {
            return status;
        }
    }
    const std::byte* data = all[block].data.load(std::memory_order_acquire);
    const std::uint32_t slot = number - block_entry(block).first_item;
    if (slot >= load<BlockHeader>(data).item_count) {
        return ANIMPACK_CORRUPT;
    }
    item = {data, slot};
    return ANIMPACK_OK;
}

animpack_status animpack::content(animpack_asset asset, Item& item) const {
    return asset < header_.asset_count ? this->item(content_number(asset), item) : ANIMPACK_NOT_FOUND;
}

animpack_status animpack::baked_keys(animpack_asset asset, const Item& item, Bytes& keys) const {
    const std::uint32_t number = content_number(asset);
    const std::uint32_t block = block_of(number);
    BlockSlot& owner = slots_.load()[block];
    Slot* all = zeroed_once(owner.baked, load<BlockHeader>(owner.data.load()).item_count);
    if (all == nullptr) {
        return ANIMPACK_OUT_OF_MEMORY;
    }
    // The keys follow their size.
    Slot& slot = all[number - block_entry(block).first_item];
    if (slot.load(std::memory_order_acquire) == nullptr) {
        const std::optional<std::size_t> size = baked_size(item.rows(tables::coded_keys));
        if (!size) {
            return ANIMPACK_CORRUPT;
        }
        Memory memory = allocate(allocator_, alignment + *size);
        if (!memory) {
            return ANIMPACK_OUT_OF_MEMORY;
        }
        std::memcpy(memory.get(), &*size, sizeof *size);
        if (!bake(item.rows(tables::coded_keys), item.rows(tables::tracks), {memory.get() + alignment, *size})) {
            return ANIMPACK_CORRUPT;
        }
        if (const std::byte* empty = nullptr; slot.compare_exchange_strong(empty, memory.get())) {
            static_cast<void>(memory.release());
        }
    }
    const std::byte* baked = slot.load(std::memory_order_acquire);
    keys = {baked + alignment, load<std::size_t>(baked)};
    return ANIMPACK_OK;
}

void animpack::release_block(std::uint32_t block) {
    BlockSlot* all = slots_.load();
    if (all == nullptr || block >= header_.block_count) {
        return;
    }
    const std::byte* data = all[block].data.exchange(nullptr);
    if (Slot* baked = all[block].baked.exchange(nullptr)) {
        for (const Slot& keys : std::span(baked, load<BlockHeader>(data).item_count)) {
            if (keys.load() != nullptr) {
                allocator_.release(allocator_.context, const_cast<std::byte*>(keys.load()));
            }
        }
        allocator_.release(allocator_.context, baked);
    }
    const std::less<> before;
    if (data != nullptr && (before(data, file_.data()) || !before(data, file_.data() + file_.size()))) {
        allocator_.release(allocator_.context, const_cast<std::byte*>(data));
    }
}
