// Turns an asset's tables into its C view. Whatever playback later uses as an index is checked here, once.
#include "runtime/motion/keys.hpp"
#include "runtime/reader/pack.hpp"

#include <algorithm>

using namespace animc::pack;

namespace {

template <typename Row> std::uint32_t count_of(std::span<const Row> rows) {
    return static_cast<std::uint32_t>(rows.size());
}

template <typename Row> void expose(const Item& item, Table<Row> table, const Row*& rows, std::uint32_t& count) {
    const std::span<const Row> found = item.rows(table);
    rows = found.empty() ? nullptr : found.data();
    count = count_of(found);
}

/// Exposes a table that must have `count` rows.
template <typename Row> bool expose_exactly(const Item& item, Table<Row> table, const Row*& rows, std::size_t count) {
    std::uint32_t found = 0;
    expose(item, table, rows, found);
    return found == count;
}

animpack_asset sibling(const animpack& pack, animpack_asset asset, Sibling distance) {
    const animpack_asset other = asset + static_cast<std::uint32_t>(distance);
    return distance != 0 && other < pack.header().asset_count ? other : ANIMPACK_NONE;
}

animpack_status sound_if(bool condition) {
    return condition ? ANIMPACK_OK : ANIMPACK_CORRUPT;
}

bool within(std::uint64_t first, std::uint64_t count, std::size_t size) {
    return first <= size && count <= size - first;
}

animpack_status read_omf_clip(const animpack& pack, animpack_asset asset, Item item, animpack_clip& clip) {
    const OmfClip& row = *item.row(tables::omf_clip);
    animpack_omf_clip& omf = clip.omf;
    clip.is_omf = true;
    clip.tick_seconds = row.tick_ms / 1000.0;
    clip.image = sibling(pack, asset, row.image);
    omf.role = row.role;
    omf.number = row.number;
    omf.extra = row.extra;
    omf.wiki_semantics = row.wiki_semantics != 0;
    omf.bank = sibling(pack, asset, row.bank);
    if (row.tick_ms == 0 || row.role > ANIMPACK_OMF_FOOTER ||
        !expose_exactly(item, tables::frame_sprites, omf.frame_sprites, clip.frame_count) ||
        !expose_exactly(item, tables::tag_ends, omf.tag_ends, clip.frame_count) ||
        !std::ranges::is_sorted(std::span(omf.tag_ends, clip.frame_count))) {
        return ANIMPACK_CORRUPT;
    }
    const std::span<const animpack_tag> tags = item.rows(tables::tags);
    omf.tags = tags.data();
    if (clip.frame_count > 0 && omf.tag_ends[clip.frame_count - 1] != tags.size()) {
        return ANIMPACK_CORRUPT;
    }
    if (row.main != 0) {
        if (const animpack_status status = pack.content(sibling(pack, asset, row.main), item)) {
            return status == ANIMPACK_NOT_FOUND ? ANIMPACK_CORRUPT : status;
        }
    }
    omf.move = item.row(tables::omf_move);
    expose(item, tables::omf_sprites, omf.sprites, omf.sprite_count);
    expose(item, tables::hit_points, omf.hit_points, omf.hit_point_count);
    return sound_if(omf.move == nullptr || omf.move->input[sizeof omf.move->input - 1] == '\0');
}

animpack_status read_sprite_clip(const animpack& pack, animpack_asset asset, const Item& item, animpack_clip& clip) {
    const SpriteClip& row = *item.row(tables::sprite_clip);
    animpack_sprite_clip& sprite = clip.sprite;
    clip.tick_seconds = 0.001;
    clip.image = sibling(pack, asset, row.image);
    sprite.direction = row.direction;
    sprite.movement = row.movement;
    sprite.repeat = row.repeat;
    sprite.loop_to = row.loop_to;
    sprite.next = row.repeat == 0 ? asset : sibling(pack, asset, row.next);
    sprite.cooldown_seconds = row.cooldown_seconds;
    sprite.color = row.color;
    sprite.user_data = row.user_data;
    expose(item, tables::cues, sprite.cues, sprite.cue_count);
    expose(item, tables::slices, sprite.slices, sprite.slice_count);
    const std::span ends(clip.frame_ends, clip.frame_count);
    const bool all_last = row.loop_to < ends.size() && ends[0] > 0 && std::ranges::adjacent_find(ends) == ends.end();
    return sound_if(
        all_last && row.direction <= ANIMPACK_PINGPONG_REVERSE && row.movement <= ANIMPACK_SET_VELOCITY &&
        expose_exactly(item, tables::sprite_frames, sprite.frames, ends.size()) &&
        (expose_exactly(item, tables::combat_frames, sprite.combat, ends.size()) || sprite.combat == nullptr));
}

animpack_status read_keys(const animpack& pack, animpack_asset asset, const Item& item, animpack_motion& motion) {
    animpack_skeleton skeleton{};
    motion.skeleton = ANIMPACK_NONE;
    if (const AssetId* id = item.row(tables::motion_skeleton)) {
        motion.skeleton = pack.find(std::bit_cast<animpack_id>(*id));
        if (const animpack_status status = animpack_get_skeleton(&pack, motion.skeleton, &skeleton)) {
            return status == ANIMPACK_NOT_FOUND || status == ANIMPACK_WRONG_KIND ? ANIMPACK_CORRUPT : status;
        }
    }
    motion.bone_count = skeleton.bone_count;
    const RootMotion* root = item.row(tables::root_motion);
    motion.root_track = root == nullptr ? ANIMPACK_NONE : root->track;
    const auto has_no_such_bone = [&](const animpack_track& track) {
        return track.bone != ANIMPACK_NONE && track.bone >= motion.bone_count;
    };
    if (std::ranges::any_of(item.rows(tables::tracks), has_no_such_bone) ||
        (root != nullptr && root->track >= motion.track_count)) {
        return ANIMPACK_CORRUPT;
    }
    std::span<const std::byte> baked = item.rows(tables::baked_keys);
    const animpack_status status = baked.empty() && !item.rows(tables::coded_keys).empty()
                                       ? pack.baked_keys(asset, item, baked)
                                       : sound_if(keys_are_sound(baked, motion.track_count, motion.bone_count));
    set_keys(motion, {baked.data(), baked.data() + baked.size(), skeleton.bones, skeleton.rest, root});
    return status;
}

bool read_attacks(const Item& item, animpack_motion& motion) {
    const std::span<const std::uint32_t> tracks = item.rows(tables::attack_tracks);
    const std::span<const animpack_extent> extents = item.rows(tables::extents);
    motion.attack_tracks = tracks.data();
    motion.extents = extents.data();
    expose(item, tables::attacks, motion.attacks, motion.attack_count);
    return std::ranges::all_of(tracks, [&](std::uint32_t track) { return track < motion.track_count; }) &&
           std::ranges::all_of(item.rows(tables::attacks), [&](const animpack_attack& attack) {
               return within(attack.first_track, attack.track_count, tracks.size()) &&
                      within(attack.first_extent, attack.extent_count, extents.size());
           });
}

} // namespace

bool animpack_same_bytes(const animpack* pack, animpack_asset asset, const animpack* other_pack, animpack_asset other) {
    Item item;
    Item other_item;
    return pack->content(asset, item) == ANIMPACK_OK && other_pack->content(other, other_item) == ANIMPACK_OK &&
           item.is_within(other_item) && other_item.is_within(item);
}

animpack_status animpack_get_clip(const animpack* pack, animpack_asset asset, animpack_clip* clip) {
    Item item;
    if (const animpack_status status = pack->content(asset, item)) {
        return status;
    }
    const bool is_omf = item.row(tables::omf_clip) != nullptr;
    if (!is_omf && item.row(tables::sprite_clip) == nullptr) {
        return ANIMPACK_WRONG_KIND;
    }
    *clip = {};
    clip->strings = item.strings();
    const std::span<const std::uint32_t> ends = item.rows(tables::frame_ends);
    clip->frame_ends = ends.data();
    clip->frame_count = count_of(ends);
    if (!std::ranges::is_sorted(ends) || (!ends.empty() && ends.back() > INT32_MAX)) {
        return ANIMPACK_CORRUPT;
    }
    return is_omf ? read_omf_clip(*pack, asset, item, *clip) : read_sprite_clip(*pack, asset, item, *clip);
}

animpack_status animpack_get_omf_bank(const animpack* pack, animpack_asset asset, animpack_omf_bank* bank) {
    Item item;
    if (const animpack_status status = pack->content(asset, item)) {
        return status;
    }
    const OmfBank* row = item.row(tables::omf_bank);
    if (row == nullptr) {
        return ANIMPACK_WRONG_KIND;
    }
    bank->header = &row->header;
    std::ranges::transform(row->animations, bank->animations,
                           [&](Sibling clip) { return sibling(*pack, asset, clip); });
    bank->sprites = sibling(*pack, asset, row->sprites);
    bank->background = sibling(*pack, asset, row->background);
    return ANIMPACK_OK;
}

animpack_status animpack_get_image(const animpack* pack, animpack_asset asset, animpack_image* image) {
    Item item;
    if (const animpack_status status = pack->content(asset, item)) {
        return status;
    }
    *image = {};
    expose(item, tables::pictures, image->pictures, image->picture_count);
    if (image->picture_count == 0) {
        return ANIMPACK_WRONG_KIND;
    }
    const std::span<const std::uint8_t> pixels = item.rows(tables::pixels);
    image->pixels = pixels.data();
    image->strings = item.strings();
    expose(item, tables::palettes, image->palettes, image->palette_count);
    expose(item, tables::labels, image->labels, image->label_count);
    const auto fits = [&](const animpack_picture& picture) {
        const std::uint64_t area = std::uint64_t{picture.width} * picture.height;
        return picture.format >= ANIMPACK_RGBA8 && picture.format <= ANIMPACK_INDEXED8_KEYED && area <= pixels.size() &&
               within(picture.offset, area * (picture.format == ANIMPACK_RGBA8 ? 4 : 1), pixels.size());
    };
    return sound_if(expose_exactly(item, tables::remaps, image->remaps, image->palette_count) &&
                    std::ranges::all_of(item.rows(tables::pictures), fits));
}

animpack_status animpack_get_skeleton(const animpack* pack, animpack_asset asset, animpack_skeleton* skeleton) {
    Item item;
    if (const animpack_status status = pack->content(asset, item)) {
        return status;
    }
    expose(item, tables::bones, skeleton->bones, skeleton->bone_count);
    if (skeleton->bone_count == 0) {
        return ANIMPACK_WRONG_KIND;
    }
    skeleton->strings = item.strings();
    if (!expose_exactly(item, tables::rest_pose, skeleton->rest, skeleton->bone_count)) {
        return ANIMPACK_CORRUPT;
    }
    for (std::uint32_t bone = 0; bone < skeleton->bone_count; ++bone) {
        if (const std::int64_t parent = skeleton->bones[bone].parent; parent < -1 || parent >= bone) {
            return ANIMPACK_CORRUPT;
        }
    }
    return sound_if(expose_exactly(item, tables::inverse_binds, skeleton->inverse_binds, skeleton->bone_count) ||
                    skeleton->inverse_binds == nullptr);
}

animpack_status animpack_get_motion(const animpack* pack, animpack_asset asset, animpack_motion* motion) {
    Item item;
    if (const animpack_status status = pack->content(asset, item)) {
        return status;
    }
    const Motion* row = item.row(tables::motion);
    if (row == nullptr) {
        return ANIMPACK_WRONG_KIND;
    }
    if (row->ticks_per_second == 0) {
        return ANIMPACK_CORRUPT;
    }
    *motion = {};
    motion->duration_seconds = row->duration_seconds;
    motion->tick_seconds = 1.0 / row->ticks_per_second;
    motion->tick_count = row->tick_count;
    motion->flags = row->flags;
    motion->loops = row->loops != 0;
    motion->unit_metres = row->unit_metres;
    motion->tolerance = row->tolerance;
    motion->error = row->error;
    motion->shell = row->shell;
    motion->move = item.row(tables::move);
    motion->throw_data = item.row(tables::throw_data);
    motion->oni = item.row(tables::oni_fields);
    motion->strings = item.strings();
    expose(item, tables::tracks, motion->tracks, motion->track_count);
    expose(item, tables::windows, motion->windows, motion->window_count);
    expose(item, tables::cues, motion->cues, motion->cue_count);
    expose(item, tables::follow_ups, motion->follow_ups, motion->follow_up_count);
    expose(item, tables::shortcuts, motion->shortcuts, motion->shortcut_count);
    expose(item, tables::blurs, motion->blurs, motion->blur_count);
    expose(item, tables::body_extents, motion->body_extents, motion->body_extent_count);
    expose(item, tables::attack_ring, motion->attack_ring, motion->attack_ring_count);
    return read_attacks(item, *motion) ? read_keys(*pack, asset, item, *motion) : ANIMPACK_CORRUPT;
}

animpack_status animpack_get_moveset(const animpack* pack, animpack_asset asset, animpack_moveset* moveset) {
    Item item;
    if (const animpack_status status = pack->content(asset, item)) {
        return status;
    }
    const Moveset* row = item.row(tables::moveset);
    if (row == nullptr) {
        return ANIMPACK_WRONG_KIND;
    }
    moveset->parent = row->parent;
    expose(item, tables::entries, moveset->entries, moveset->entry_count);
    expose(item, tables::throw_entries, moveset->throws, moveset->throw_count);
    return ANIMPACK_OK;
}
