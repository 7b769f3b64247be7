// Opening, closing and finding: the C API's side of `animpack`.
#include "runtime/format/hash.hpp"
#include "runtime/reader/pack.hpp"
#include "runtime/reader/system.hpp"

#include <algorithm>
#include <cstdlib>

using namespace animc::pack;

namespace {

constexpr animpack_allocator system_allocator{[](void*, std::size_t size) { return std::malloc(size); },
                                              [](void*, void* memory) { std::free(memory); }, nullptr};

/// The start of a file, with zeros where it is shorter.
using HeaderBytes = std::array<std::byte, sizeof(Header)>;

animpack_status check_header(const HeaderBytes& start, animpack::Bytes file) {
    const auto header = std::bit_cast<Header>(start);
    if (header.magic != magic) {
        return ANIMPACK_NOT_A_PACK;
    }
    if (hash_bytes(std::span(start).first(offsetof(Header, header_checksum))) != header.header_checksum) {
        return ANIMPACK_CORRUPT;
    }
    if (header.version != format_version) {
        return ANIMPACK_UNSUPPORTED_VERSION;
    }
    const std::size_t frame_end = sizeof(SkippableFrame) + header.frame.size;
    const bool has_widths = header.id_width >= 1 && header.id_width <= sizeof(animpack_id) &&
                            std::has_single_bit(header.number_width) && header.number_width <= sizeof(animpack_asset);
    const bool fits =
        sizeof(Header) + index_size(header) <= frame_end && frame_end <= file.size() && header.file_size == file.size();
    return has_widths && fits ? ANIMPACK_OK : ANIMPACK_CORRUPT;
}

animpack_status open(const HeaderBytes& start, animpack::Bytes file, bool mapped, const animpack_allocator* custom,
                     animpack** pack) {
    if (const animpack_status status = check_header(start, file)) {
        return status;
    }
    const animpack_allocator& allocator = custom != nullptr ? *custom : system_allocator;
    void* memory = allocator.allocate(allocator.context, sizeof(animpack));
    if (memory == nullptr) {
        return ANIMPACK_OUT_OF_MEMORY;
    }
    *pack = std::construct_at(static_cast<animpack*>(memory), std::bit_cast<Header>(start), file, mapped, allocator);
    return ANIMPACK_OK;
}

} // namespace

const char* animpack_status_message(animpack_status status) {
    switch (status) {
    case ANIMPACK_OK: return "success";
    case ANIMPACK_NOT_FOUND: return "the pack has no such asset";
    case ANIMPACK_WRONG_KIND: return "the asset is of another kind";
    case ANIMPACK_INVALID_ARGUMENT: return "an argument is null or out of range";
    case ANIMPACK_IO_ERROR: return "the file cannot be read";
    case ANIMPACK_NOT_A_PACK: return "the file is not an animpack";
    case ANIMPACK_UNSUPPORTED_VERSION: return "the pack has a newer format than this reader knows";
    case ANIMPACK_CORRUPT: return "the pack is damaged or cut short";
    case ANIMPACK_OUT_OF_MEMORY: return "out of memory";
    }
    return "unknown status";
}

animpack_status animpack_open_file(const char* path, const animpack_allocator* allocator, animpack** pack) {
    if (path == nullptr || pack == nullptr) {
        return ANIMPACK_INVALID_ARGUMENT;
    }
    *pack = nullptr;
    animpack::Bytes file;
    HeaderBytes start{};
    if (const animpack_status status = map_file(path, file, start)) {
        return status;
    }
    const animpack_status status = open(start, file, true, allocator, pack);
    if (status != ANIMPACK_OK) {
        unmap_file(file);
    }
    return status;
}

animpack_status animpack_open_memory(const void* data, size_t size, const animpack_allocator* allocator,
                                     animpack** pack) {
    if ((data == nullptr && size != 0) || pack == nullptr) {
        return ANIMPACK_INVALID_ARGUMENT;
    }
    *pack = nullptr;
    const animpack::Bytes file(static_cast<const std::byte*>(data), size);
    HeaderBytes start{};
    std::ranges::copy(file.first(std::min(size, start.size())), start.begin());
    return open(start, file, false, allocator, pack);
}

void animpack_close(animpack* pack) {
    if (pack != nullptr) {
        const animpack_allocator allocator = pack->allocator();
        std::destroy_at(pack);
        allocator.release(allocator.context, pack);
    }
}

uint32_t animpack_asset_count(const animpack* pack) {
    return pack->header().asset_count;
}

animpack_id animpack_id_of(const char* name) {
    return hash_name(name);
}

animpack_asset animpack_find(const animpack* pack, const char* name) {
    return pack->find(hash_name(name));
}

animpack_asset animpack_find_id(const animpack* pack, animpack_id id) {
    return pack->find(id);
}

animpack_status animpack_describe(const animpack* pack, animpack_asset asset, animpack_info* info) {
    if (asset >= pack->header().asset_count) {
        return ANIMPACK_NOT_FOUND;
    }
    Item item;
    if (const animpack_status status = pack->item(asset, item)) {
        return status;
    }
    const Summary* summary = item.row(tables::summary);
    if (summary == nullptr) {
        return ANIMPACK_CORRUPT;
    }
    *info = {item.strings().data, summary->kind, summary->size};
    return ANIMPACK_OK;
}

animpack_status animpack_get_storage(const animpack* pack, animpack_asset asset, animpack_storage* storage) {
    if (asset >= pack->header().asset_count) {
        return ANIMPACK_NOT_FOUND;
    }
    const std::uint32_t content = pack->content_number(asset);
    const std::uint32_t block = pack->block_of(content);
    if (block >= pack->header().block_count) {
        return ANIMPACK_CORRUPT;
    }
    *storage = {content, block, pack->block_entry(block).frame_size};
    return ANIMPACK_OK;
}

animpack_asset animpack_counterpart(const animpack* from, const animpack* to, animpack_asset asset) {
    animpack_info info;
    return animpack_describe(from, asset, &info) == ANIMPACK_OK ? animpack_find(to, info.name) : ANIMPACK_NONE;
}

animpack_status animpack_prefetch(const animpack* pack, animpack_asset asset) {
    // A clip or a motion may need more than its own block, all of which getting it decodes.
    animpack_timeline timeline;
    const animpack_status status = animpack_get_timeline(pack, asset, &timeline);
    return status == ANIMPACK_WRONG_KIND ? ANIMPACK_OK : status;
}

void animpack_release(animpack* pack, animpack_asset asset) {
    if (asset < pack->header().asset_count) {
        pack->release_block(pack->block_of(pack->content_number(asset)));
    }
}

void animpack_release_all(animpack* pack) {
    for (std::uint32_t block = 0; block < pack->header().block_count; ++block) {
        pack->release_block(block);
    }
}
