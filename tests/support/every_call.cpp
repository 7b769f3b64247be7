#include "tests/support/every_call.hpp"

#include <animpack.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <span>

namespace animc::test {
namespace {

constexpr std::array<double, 8> times{
    0, 0.05, 0.4, 3, 1e9, -1, std::numeric_limits<double>::infinity(), std::numeric_limits<double>::quiet_NaN()};
constexpr std::uint32_t most_rows = 6; // to ask about, of any table

volatile std::uint64_t sink = 0;

/// Reads both ends of the rows.
template <typename Row> void touch(const Row* rows, std::size_t count = 1) {
    if (rows != nullptr && count > 0) {
        const auto* bytes = reinterpret_cast<const unsigned char*>(rows);
        sink = bytes[0] + bytes[count * sizeof(Row) - 1];
    }
}

void touch_text(const char* text) {
    sink = std::strlen(text);
}

void touch_hit(const animpack_hit& hit, const animpack_combat& victim) {
    touch(hit.points, hit.point_count);
    touch(hit.tracks, hit.track_count);
    touch(hit.extent);
    animpack_resolve_hit(&hit, 1, &victim);
    animpack_boxes_overlap(animpack_place_box(hit.box, 1, 2, -1), hit.box);
}

struct Events {
    std::array<animpack_event, 3> items{};

    void touch_first(std::size_t count) const {
        for (const animpack_event& event : std::span(items).first(std::min(count, items.size()))) {
            touch_text(event.name);
            touch_text(event.detail);
        }
    }
};

void step_omf(const animpack_clip& clip, const animpack_omf_world* world) {
    animpack_omf_player player = animpack_omf_start();
    animpack_palette palette{};
    animpack_omf_step step;
    for (std::uint32_t count = 0; count < 4 * most_rows && animpack_omf_tick(&clip, &player, world, &step); ++count) {
        touch_hit(step.hit, step.combat);
        animpack_blend_palette(&step.blend, &palette);
        if (step.can_hit) {
            animpack_omf_land(&player);
        }
        if (count % 2 == 1) {
            player.tick = std::max(player.tick, clip.frame_ends[step.combat.frame] - 1);
        }
    }
}

void use_clip(const animpack_clip& clip) {
    touch(clip.frame_ends, clip.frame_count);
    touch(clip.omf.frame_sprites, clip.frame_count);
    touch(clip.omf.tags, clip.is_omf && clip.frame_count > 0 ? clip.omf.tag_ends[clip.frame_count - 1] : 0);
    touch(clip.omf.sprites, clip.omf.sprite_count);
    touch(clip.omf.hit_points, clip.omf.hit_point_count);
    touch_text(clip.omf.move != nullptr ? clip.omf.move->input : "");
    touch(clip.sprite.frames, clip.frame_count);
    touch(clip.sprite.combat, clip.frame_count);
    touch(clip.sprite.cues, clip.sprite.cue_count);
    touch(clip.sprite.slices, clip.sprite.slice_count);
    touch_text(animpack_string(clip.strings, clip.sprite.user_data));
    std::uint32_t hint = 0;
    for (const std::uint32_t place : {0U, 1U, 2U, 7U, 500U, clip.frame_count - 1, clip.frame_count, UINT32_MAX}) {
        Events events;
        events.touch_first(animpack_frame_events(&clip, place, events.items.data(), events.items.size()));
        animpack_frame_at(&clip, place);
        touch(animpack_tag_at(&clip, place, animpack_tag_named("d"), &hint));
        if (const animpack_tag* tag = animpack_frame_tag(&clip, place, animpack_tag_named("s"))) {
            std::array<char, 4> spelling{};
            animpack_tag_spelling(*tag, spelling.data());
        }
    }
    const animpack_omf_world world{true, true, true, true};
    step_omf(clip, nullptr);
    step_omf(clip, &world);
}

void pose(const animpack_motion& motion, const animpack_skeleton& skeleton) {
    std::vector<std::uint32_t> bones(motion.track_count);
    std::vector<animpack_transform> local(skeleton.bone_count);
    std::vector<animpack_matrix> model(skeleton.bone_count);
    animpack_bind(&motion, &skeleton, bones.data());
    std::vector<animpack_transform> tracks(motion.track_count);
    animpack_sample_tracks(&motion, motion.duration_seconds / 3, tracks.data());
    animpack_apply_tracks(&motion, tracks.data(), bones.data(), local.data());
    animpack_blend(skeleton.rest, local.data(), skeleton.bone_count, 0.5F, nullptr, local.data());
    animpack_model_matrices(&skeleton, local.data(), model.data());
    animpack_skinning_matrices(&skeleton, model.data(), model.data());
}

void use_motion(const animpack_motion& motion, std::span<const animpack_skeleton> skeletons) {
    touch(motion.tracks, motion.track_count);
    touch(motion.windows, motion.window_count);
    touch(motion.cues, motion.cue_count);
    touch(motion.follow_ups, motion.follow_up_count);
    touch(motion.shortcuts, motion.shortcut_count);
    touch(motion.blurs, motion.blur_count);
    touch(motion.body_extents, motion.body_extent_count);
    touch(motion.attack_ring, motion.attack_ring_count);
    touch(motion.move);
    touch(motion.oni);
    std::vector<animpack_transform> local(motion.bone_count);
    std::array<float, 8> numbers{};
    animpack_key_times(&motion, numbers.data(), numbers.size());
    for (const float seconds : numbers) {
        animpack_sample_pose(&motion, seconds * 1.1F, local.data());
    }
    animpack_root_motion(&motion, -1, 1e9, numbers.data());
    for (const animpack_attack& attack : std::span(motion.attacks, motion.attack_count)) {
        for (const std::uint32_t track : std::span(motion.attack_tracks + attack.first_track, attack.track_count)) {
            touch_text(animpack_string(motion.strings, motion.tracks[track].name));
        }
        touch(motion.extents + attack.first_extent, attack.extent_count);
    }
    if (animpack_placement thrower{}, victim{{1, 0, 1}, 0}; motion.throw_data != nullptr) {
        animpack_place_victim(motion.throw_data, &thrower, &victim);
    }
    std::vector<animpack_transform> tracks(motion.track_count);
    for (const double time : times) {
        animpack_sample_tracks(&motion, static_cast<float>(time), tracks.data());
    }
    for (const float share : {0.3F, 0.7F, 1.0F}) {
        animpack_sample_tracks(&motion, share * motion.duration_seconds, tracks.data());
    }
    for (const animpack_skeleton& skeleton : skeletons) {
        pose(motion, skeleton);
    }
}

void use_timeline(const animpack_timeline& timeline) {
    for (const double time : times) {
        animpack_combat combat;
        animpack_combat_at(&timeline, time, &combat);
        std::array<float, 2> velocity{};
        std::array<float, 2> move{};
        animpack_apply_movement(&combat, 1, 0.01F, velocity.data(), move.data());
        std::array<animpack_strike, 2> strikes{};
        animpack_strikes_at(&timeline, time, strikes.data(), strikes.size());
        std::array<animpack_hit, 2> hits{};
        const std::size_t count = animpack_hits_at(&timeline, time, hits.data(), hits.size());
        for (const animpack_hit& hit : std::span(hits).first(std::min(count, hits.size()))) {
            touch_hit(hit, combat);
        }
        Events events;
        events.touch_first(animpack_events_between(&timeline, 0, time, events.items.data(), events.items.size()));
    }
}

void play(const animpack* pack, animpack_asset asset) {
    animpack_player player = animpack_play(asset);
    for (const double time : times) {
        Events events;
        std::size_t count = 0;
        animpack_advance(pack, &player, time, events.items.data(), events.items.size(), &count);
        events.touch_first(count);
        animpack_buffer(&player, time > 0.1 ? asset : asset + 1, time * 10);
    }
    animpack_carry_over(pack, pack, &player);
}

void use_moveset(const animpack_moveset& moveset) {
    touch(moveset.entries, moveset.entry_count);
    touch(moveset.throws, moveset.throw_count);
    for (const animpack_entry& entry : std::span(moveset.entries, std::min(moveset.entry_count, most_rows))) {
        const animpack_stance stance{entry.state, entry.variant};
        animpack_find_move(&moveset, entry.type, stance, entry.first_level, entry.motion);
        const animpack_throw_query query{entry.type, stance, stance, ANIMPACK_ANY_LEVEL, 7};
        const animpack_placement thrower{};
        const animpack_placement victim{{0, 0, 5}, 3};
        animpack_throw_band band;
        animpack_side_for_throw(&thrower, &victim);
        touch(animpack_choose_throw(&moveset, &query, &thrower, &victim, &band) ? band.entry : nullptr);
    }
    for (const animpack_throw_entry& entry : std::span(moveset.throws, std::min(moveset.throw_count, most_rows))) {
        const animpack_throw_query query{
            entry.type, {entry.state, entry.variant}, {ANIMPACK_STATE_STANDING, 0}, ANIMPACK_ANY_LEVEL, 7};
        animpack_throw_band band;
        touch(animpack_throw_bands(&moveset, &query, &band, 1) > 0 ? band.entry : nullptr);
        touch(animpack_find_throw(&moveset, &query, entry.reach, &band) ? band.entry : nullptr);
    }
}

void use_image(const animpack_image& image) {
    for (const animpack_picture& picture : std::span(image.pictures, image.picture_count)) {
        touch(image.pixels + picture.offset,
              std::size_t{picture.width} * picture.height * (picture.format == ANIMPACK_RGBA8 ? 4 : 1));
    }
    touch(image.palettes, image.palette_count);
    touch(image.remaps, image.palette_count);
    touch(image.labels, image.label_count);
}

void use_asset(const animpack* pack, animpack_asset asset, std::span<const animpack_skeleton> skeletons) {
    animpack_prefetch(pack, asset);
    if (animpack_timeline timeline; animpack_get_timeline(pack, asset, &timeline) == ANIMPACK_OK) {
        timeline.kind == ANIMPACK_CLIP ? use_clip(timeline.as.clip) : use_motion(timeline.as.motion, skeletons);
        use_timeline(timeline);
    }
    play(pack, asset);
    if (animpack_moveset moveset; animpack_get_moveset(pack, asset, &moveset) == ANIMPACK_OK) {
        use_moveset(moveset);
    }
    if (animpack_image image; animpack_get_image(pack, asset, &image) == ANIMPACK_OK) {
        use_image(image);
    }
    if (animpack_omf_bank bank; animpack_get_omf_bank(pack, asset, &bank) == ANIMPACK_OK) {
        touch(bank.header);
    }
}

std::vector<animpack_skeleton> first_skeletons(const animpack* pack, std::uint32_t asset_count) {
    std::vector<animpack_skeleton> skeletons;
    for (animpack_asset asset = 0; asset < asset_count && skeletons.size() < 3; ++asset) {
        if (animpack_skeleton skeleton; animpack_get_skeleton(pack, asset, &skeleton) == ANIMPACK_OK) {
            animpack_bone_by_id(&skeleton, 3);
            animpack_bone_by_name(&skeleton, " Head");
            skeletons.push_back(skeleton);
        }
    }
    return skeletons;
}

} // namespace

Calls make_every_call(std::string_view bytes, Reach reach) {
    const std::vector<char> exact(bytes.begin(), bytes.end());
    animpack* pack = nullptr;
    touch_text(animpack_status_message(animpack_open_memory(exact.data(), exact.size(), nullptr, &pack)));
    if (pack == nullptr) {
        return {};
    }
    Calls calls;
    const std::uint32_t count = std::min(animpack_asset_count(pack), static_cast<std::uint32_t>(Reach::many_assets));
    const std::vector<animpack_skeleton> skeletons = first_skeletons(pack, count);
    for (animpack_asset asset = 0; asset <= count; ++asset) {
        if (animpack_info info; asset < most_rows && animpack_describe(pack, asset, &info) == ANIMPACK_OK) {
            calls.names.emplace_back(info.name);
            animpack_find_id(pack, animpack_id_of(info.name) + 1);
            animpack_counterpart(pack, pack, asset);
            animpack_same_bytes(pack, asset, pack, 0);
        }
        if (asset < static_cast<std::uint32_t>(reach)) {
            use_asset(pack, asset, skeletons);
        }
    }
    animpack_release(pack, 0);
    animpack_prefetch(pack, 0);
    animpack_release_all(pack);
    calls.is_sound = animpack_verify(pack) == ANIMPACK_OK;
    animpack_close(pack);
    return calls;
}

} // namespace animc::test
