#include "runtime/format/hash.hpp"
#include "runtime/reader/pack.hpp"

using namespace animc::pack;

namespace {

std::size_t index_end(const animpack& pack) {
    return sizeof(SkippableFrame) + pack.header().frame.size;
}

/// The blocks must tile the rest of the file, so that their checksums leave no byte out.
bool blocks_are_sound(const animpack& pack) {
    std::size_t end = index_end(pack);
    for (std::uint32_t block = 0; block < pack.header().block_count; ++block) {
        const BlockEntry entry = pack.block_entry(block);
        if (entry.offset != end || entry.frame_size > pack.file().size() - end ||
            hash_bytes(pack.file().subspan(end, entry.frame_size)) != entry.checksum) {
            return false;
        }
        end += entry.frame_size;
    }
    return end == pack.file().size();
}

template <typename View>
animpack_status read(animpack_status (*get)(const animpack*, animpack_asset, View*), const animpack& pack,
                     animpack_asset asset) {
    View view;
    const animpack_status status = get(&pack, asset, &view);
    return status == ANIMPACK_WRONG_KIND ? ANIMPACK_CORRUPT : status;
}

animpack_status verify_asset(const animpack& pack, animpack_asset asset) {
    animpack_info info;
    if (const animpack_status status = animpack_describe(&pack, asset, &info)) {
        return status;
    }
    if (animpack_find(&pack, info.name) != asset) {
        return ANIMPACK_CORRUPT;
    }
    switch (info.kind) {
    case ANIMPACK_CLIP: return read(animpack_get_clip, pack, asset);
    case ANIMPACK_MOTION: return read(animpack_get_motion, pack, asset);
    case ANIMPACK_SKELETON: return read(animpack_get_skeleton, pack, asset);
    case ANIMPACK_MOVESET: return read(animpack_get_moveset, pack, asset);
    case ANIMPACK_IMAGE: return read(animpack_get_image, pack, asset);
    case ANIMPACK_FIGHTER:
    case ANIMPACK_SCENE: return read(animpack_get_omf_bank, pack, asset);
    default: return animpack_prefetch(&pack, asset);
    }
}

/// Counts what a reader asks for, since the sizes that a pack declares may be lies.
struct Tally {
    const animpack_allocator& inner;
    std::size_t bytes = 0;

    static void* allocate(void* context, std::size_t size) {
        Tally& tally = *static_cast<Tally*>(context);
        tally.bytes += size;
        return tally.inner.allocate(tally.inner.context, size);
    }

    static void release(void* context, void* memory) {
        const animpack_allocator& inner = static_cast<Tally*>(context)->inner;
        inner.release(inner.context, memory);
    }
};

} // namespace

animpack_status animpack_verify_index(const animpack* pack) {
    const animpack::Bytes index = pack->file().first(index_end(*pack)).subspan(sizeof(Header));
    return hash_bytes(index) == pack->header().index_checksum ? ANIMPACK_OK : ANIMPACK_CORRUPT;
}

animpack_status animpack_verify(const animpack* pack) {
    if (animpack_verify_index(pack) != ANIMPACK_OK || !blocks_are_sound(*pack)) {
        return ANIMPACK_CORRUPT;
    }
    // A second reader of the same bytes can drop its blocks without disturbing the caller's views.
    Tally tally{pack->allocator()};
    animpack reader(pack->header(), pack->file(), false, {Tally::allocate, Tally::release, &tally});
    constexpr std::size_t most_held = std::size_t{64} << 20U;
    for (animpack_asset asset = 0; asset < reader.header().asset_count; ++asset) {
        const std::size_t before = tally.bytes;
        if (const animpack_status status = verify_asset(reader, asset)) {
            return status;
        }
        // An asset that needed nothing new may share a large block with the next one.
        if (before > most_held && tally.bytes > before) {
            animpack_release_all(&reader);
            tally.bytes = 0;
        }
    }
    return ANIMPACK_OK;
}
