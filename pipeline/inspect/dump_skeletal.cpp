// Motions, skeletons and movesets.
#include "compiler/link/throw_bands.hpp"
#include "formats/common/text.hpp"
#include "pipeline/inspect/dump.hpp"

namespace animc {
namespace {

void dump_attack(const animpack_motion& motion, const animpack_attack& attack, Json& json) {
    json.field("ticks", std::array{attack.start, attack.end})
        .field("damage", attack.damage)
        .field("knockback", attack.knockback);
    dump_named("flags", {oni::attack_flags, attack.flags}, json);
    json.field("hit_type", oni::move_types.spell(attack.hit_type));
    json.field("stun_ticks", attack.stun_ticks).field("block_stun_ticks", attack.block_stun_ticks);
    json.field("stagger_ticks", attack.stagger_ticks).field("priority", attack.priority);
    json.field("bones", [&] {
        json.list(std::span(motion.attack_tracks + attack.first_track, attack.track_count),
                  [&](std::uint32_t track) { json.value(animpack_string(motion.strings, motion.tracks[track].name)); });
    });
    json.objects_field("extents", std::span(motion.extents + attack.first_extent, attack.extent_count),
                       [&](const animpack_extent& extent) {
                           json.field("angle", extent.angle)
                               .field("length", extent.length)
                               .field("min_y", extent.min_y)
                               .field("max_y", extent.max_y);
                       });
}

void dump_combat(const animpack_motion& motion, Json& json) {
    json.field("flags", flag_names(motion.flags));
    json.objects_field("windows", std::span(motion.windows, motion.window_count), [&](const animpack_window& window) {
        json.field("ticks", std::array{window.start, window.end})
            .field("set", flag_names(window.set))
            .field("clear", flag_names(window.clear));
    });
    json.objects_field("attacks", std::span(motion.attacks, motion.attack_count),
                       [&](const animpack_attack& attack) { dump_attack(motion, attack, json); });
    json.objects_field("events", std::span(motion.cues, motion.cue_count), [&](const animpack_cue& cue) {
        json.field("type", event_name(cue.type)).field("tick", cue.first).field("last_tick", cue.last);
        json.field("name", animpack_string(motion.strings, cue.name)).field("value", cue.value);
    });
}

void dump_lookup(const animpack_motion& motion, Json& json) {
    json.field("follow_ups", [&] {
        json.list(std::span(motion.follow_ups, motion.follow_up_count),
                  [&](animpack_text name) { json.value(animpack_string(motion.strings, name)); });
    });
    if (const animpack_move* move = motion.move) {
        json.object_field("move", [&] {
            json.field("type", oni::move_types.spell(move->type))
                .field("from_state", oni::states.spell(move->from_state));
            json.field("to_state", oni::states.spell(move->to_state));
            dump_named("variant", {oni::variants, move->variant}, json);
            json.field("first_level", move->first_level);
            json.objects_field("shortcuts", std::span(motion.shortcuts, motion.shortcut_count),
                               [&](const animpack_shortcut& shortcut) {
                                   json.field("from_state", oni::states.spell(shortcut.from_state))
                                       .field("blend_ticks", shortcut.blend_ticks);
                                   json.field("replaces_atomic", shortcut.replaces_atomic != 0);
                               });
        });
    }
    if (const animpack_throw* thrown = motion.throw_data) {
        json.object_field("throw", [&] {
            json.field("offset", thrown->offset).field("angle", thrown->angle).field("distance", thrown->distance);
            json.field("target_type", oni::move_types.spell(thrown->victim_type));
        });
    }
}

void dump_oni_fields(const animpack_motion& motion, Json& json) {
    each_oni_field(*motion.oni, motion.strings, [&json]<typename Value>(const FieldName& name, const Value& value) {
        if constexpr (std::is_same_v<Value, Named>) {
            dump_named(name.key, value, json);
        } else {
            json.field(name.key, value);
        }
    });
    json.field("attack_ring", std::span(motion.attack_ring, motion.attack_ring_count)).field("body_extents", [&] {
        json.list(std::span(motion.body_extents, motion.body_extent_count), [&](const animpack_body_extent& extent) {
            json.value(std::array{extent.height, extent.y_offset});
        });
    });
    json.objects_field("blurs", std::span(motion.blurs, motion.blur_count), [&](const animpack_blur& blur) {
        json.field("frames", std::array{blur.first, blur.last});
        dump_named("bones", {oni::bone_sets, blur.bones}, json);
        json.field("lifetime", blur.lifetime).field("alpha", blur.alpha).field("interval", blur.interval);
    });
}

/// The bands for a standing, unarmed victim, with every animation available.
void dump_bands(const PackFile& pack, const animpack_moveset& moveset, const animpack_throw_entry& like, Json& json) {
    const animpack_throw_query query{like.type, {like.state, 0}, {ANIMPACK_STATE_STANDING, 0}, ANIMPACK_ANY_LEVEL, 0};
    for (const animpack_throw_band& band : throw_bands(moveset, query)) {
        json.object([&] {
            json.field("type", oni::move_types.spell(like.type)).field("state", oni::states.spell(like.state));
            json.field("from", band.from).field("to", band.to).field("throw", pack.name_of(band.entry->motion));
            json.field("victim", pack.name_of(band.victim_motion)).field("owner", pack.name_of(band.entry->owner));
        });
    }
}

template <typename Entry> void dump_filing(const PackFile& pack, const Entry& entry, Json& json) {
    json.field("motion", pack.name_of(entry.motion)).field("type", oni::move_types.spell(entry.type));
    json.field("state", oni::states.spell(entry.state));
    dump_named("variant", {oni::variants, entry.variant}, json);
    json.field("generation", entry.table / 2).field("by_shortcut", entry.table % 2 == 1);
}

} // namespace

void dump_named(std::string_view key, Named named, Json& json) {
    const std::string text = named.enumeration.spell(named.value);
    std::vector<std::string_view> words;
    for (std::string_view rest = text; !rest.empty();) {
        words.push_back(take_word(rest));
    }
    named.enumeration.is_set ? json.field(key, words) : json.field(key, text);
}

void dump_motion(const PackFile& pack, animpack_asset asset, Json& json) {
    const animpack_motion motion = pack.get(animpack_get_motion, asset);
    json.field("duration_s", motion.duration_seconds)
        .field("tick_s", motion.tick_seconds)
        .field("ticks", motion.tick_count)
        .field("loops", motion.loops);
    json.field("skeleton", pack.name_of(motion.skeleton)).field("unit_m", motion.unit_metres);
    json.field("tolerance", motion.tolerance).field("error", motion.error).field("shell", motion.shell);
    if (motion.root_track != ANIMPACK_NONE) {
        std::array<float, 3> travel{};
        animpack_root_motion(&motion, 0, motion.duration_seconds, travel.data());
        json.object_field("root_motion", [&] { json.field("track", motion.root_track).field("travel", travel); });
    }
    json.objects_field("tracks", std::span(motion.tracks, motion.track_count), [&](const animpack_track& track) {
        json.field("name", animpack_string(motion.strings, track.name)).field("bone_id", track.bone_id);
        json.field("bone", static_cast<std::int32_t>(track.bone));
        json.field("has_translation", (track.channels & ANIMPACK_TRANSLATES) != 0)
            .field("has_scale", (track.channels & ANIMPACK_SCALES) != 0);
    });
    dump_combat(motion, json);
    dump_lookup(motion, json);
    if (motion.oni != nullptr) {
        json.object_field("oni", [&] { dump_oni_fields(motion, json); });
    }
}

void dump_skeleton(const PackFile& pack, animpack_asset asset, Json& json) {
    const animpack_skeleton skeleton = pack.get(animpack_get_skeleton, asset);
    json.field("skinned", skeleton.inverse_binds != nullptr);
    json.objects_field("bones", std::span(skeleton.bones, skeleton.bone_count), [&](const animpack_bone& bone) {
        json.field("id", bone.id)
            .field("name", animpack_string(skeleton.strings, bone.name))
            .field("parent", bone.parent);
        json.field("flags", bone.flags).field("position", bone.position);
        const animpack_transform& rest = skeleton.rest[&bone - skeleton.bones];
        json.field("translation", rest.translation).field("rotation", rest.rotation).field("scale", rest.scale);
        if (skeleton.inverse_binds != nullptr) {
            json.field("inverse_bind", skeleton.inverse_binds[&bone - skeleton.bones].columns);
        }
    });
}

void dump_moveset(const PackFile& pack, animpack_asset asset, Json& json) {
    const animpack_moveset moveset = pack.get(animpack_get_moveset, asset);
    const std::span throws(moveset.throws, moveset.throw_count);
    json.field("parent", pack.name_of(moveset.parent));
    json.objects_field("moves", std::span(moveset.entries, moveset.entry_count), [&](const animpack_entry& entry) {
        dump_filing(pack, entry, json);
        json.field("weight", entry.weight).field("first_level", entry.first_level);
    });
    json.objects_field("throws", throws, [&](const animpack_throw_entry& entry) {
        dump_filing(pack, entry, json);
        json.field("owner", pack.name_of(entry.owner)).field("reach", entry.reach);
    });
    json.field("bands", [&] {
        json.list(rival_throws(throws), [&](Throws rivals) { dump_bands(pack, moveset, rivals[0], json); });
    });
}

} // namespace animc
