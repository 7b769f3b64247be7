// Steps an OMF string as OpenOMF does, except that each axis slides on its own.
#include "runtime/playback/omf_combat.hpp"
#include "runtime/playback/omf_look.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

using namespace animc::pack;

namespace {

struct Axis {
    animpack_tag_name slide, scale, shake, spawn_at, spawn_randomly;
};

constexpr std::array<Axis, 2> axes{
    {{"x="_tag, "x"_tag, "bl"_tag, "mx"_tag, "mrx"_tag}, {"y="_tag, "y"_tag, "bb"_tag, "my"_tag, "mry"_tag}}};

int mirror(std::size_t axis, const animpack_omf_world& world) {
    return axis == 0 && world.faces_left ? -1 : 1;
}

/// A slide runs to the next frame with the same tag. With none, it only snaps.
animpack_omf_slide start_slide(const animpack_clip& clip, std::uint32_t frame, std::uint32_t tick,
                               const animpack_tag& key) {
    for (std::uint32_t later = frame + 1; later < clip.frame_count; ++later) {
        if (const animpack_tag* next = FrameTags(clip, later).find(name_of(key))) {
            return {key.value, next->value, 0, frame_start(clip, later) - tick};
        }
    }
    return {key.value, key.value, 0, 1};
}

void enter_frame(const animpack_clip& clip, std::uint32_t frame, animpack_omf_player& player) {
    const FrameTags tags(clip, frame);
    player.last_frame = frame;
    player.timer = 0;
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        // The engine reads the horizontal scale but never applies it.
        if (axis == 1 || clip.omf.wiki_semantics) {
            player.scale_percent[axis] = tags.value_or(axes[axis].scale, player.scale_percent[axis]);
        }
        if (const animpack_tag* key = tags.find(axes[axis].slide)) {
            player.slides[axis] = start_slide(clip, frame, player.tick, *key);
        }
    }
    if (const animpack_tag* hit = tags.find("q"_tag)) {
        player.hit_number = hit->value;
        player.armed = player.armed || hit->value > player.landed_number;
    }
    player.casts_shadow = tags.has("bw"_tag) || (player.casts_shadow && !tags.has("by"_tag));
    player.casts_shadow = player.casts_shadow && tags.value_or("bo"_tag, 1) != 0;
}

animpack_omf_sound sound_of(const FrameTags& tags, const animpack_omf_world& world, bool wiki_semantics) {
    const auto pan = [&tags](animpack_tag_name name, int fallback) {
        return std::clamp(tags.value_or(name, fallback), -100, 100);
    };
    animpack_omf_sound sound{};
    // By the wiki a reaction mutes a sound with `t`. In the engine, only a reaction lets it play.
    const bool is_muted = tags.has("t"_tag) && world.opponent_reacting == wiki_semantics;
    const int loudness = tags.value_or("l"_tag, 100);
    sound.slot = is_muted ? -1 : tags.value_or("s"_tag, -1);
    sound.volume = std::clamp(wiki_semantics ? loudness * 127 / 100 : loudness * 2, 0, 127);
    sound.pitch = tags.value_or("sf"_tag, 0);
    sound.priority = tags.value_or("sp"_tag, 0);
    sound.has_pan = tags.has("sb"_tag);
    sound.sweeps = tags.has("sl"_tag) || tags.has("se"_tag);
    sound.pan = pan("sb"_tag, 0);
    sound.pan_end = wiki_semantics ? pan("se"_tag, pan("sl"_tag, sound.pan)) : pan("sl"_tag, pan("se"_tag, sound.pan));
    return sound;
}

animpack_omf_spawn spawn_of(const FrameTags& tags, const animpack_omf_world& world, bool wiki_semantics) {
    animpack_omf_spawn spawn{};
    spawn.number = tags.value_or("m"_tag, -1);
    spawn.count = tags.value_or("mi"_tag, 1);
    spawn.gravity = tags.value_or("mg"_tag, 0);
    spawn.flags = static_cast<std::uint8_t>(tags.value_or("mp"_tag, 0));
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        spawn.placed[axis] = tags.has(axes[axis].spawn_at);
        spawn.position[axis] = tags.value_or(axes[axis].spawn_at, 0) * mirror(axis, world);
        if (const animpack_tag* least = tags.find(axes[axis].spawn_randomly)) {
            const int screen = axis == 1 && wiki_semantics ? 200 : 320; // The engine uses the width for both axes.
            spawn.randomised[axis] = true;
            spawn.position[axis] = least->value;
            spawn.spread[axis] = screen - 2 * tags.value_or("mm"_tag, least->value);
        }
    }
    constexpr int random_angle = 1000; // by the wiki; the caller draws it
    if (const animpack_tag* angle = tags.find("ma"_tag);
        angle != nullptr && !(wiki_semantics && angle->value == random_angle)) {
        const float radians = static_cast<float>(angle->value) * (wiki_semantics ? std::numbers::pi_v<float> / 180 : 1);
        spawn.velocity[0] = std::cos(radians);
        spawn.velocity[1] = std::sin(radians);
    }
    return spawn;
}

void step_axes(const FrameTags& tags, const animpack_omf_world& world, animpack_omf_player& player,
               animpack_omf_step& step) {
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        step.scale[axis] = static_cast<float>(player.scale_percent[axis]) / 100;
        step.shake[axis] = tags.value_or(axes[axis].shake, 0);
        animpack_omf_slide& slide = player.slides[axis];
        step.slides[axis] = slide.elapsed < slide.length;
        if (step.slides[axis]) {
            const double share = static_cast<double>(slide.elapsed++) / slide.length;
            step.slide[axis] = static_cast<float>((slide.from + (slide.to - slide.from) * share) * mirror(axis, world));
        }
    }
}

} // namespace

animpack_omf_player animpack_omf_start() {
    animpack_omf_player player{};
    player.last_frame = ANIMPACK_NONE;
    player.scale_percent[0] = player.scale_percent[1] = 100;
    player.armed = player.casts_shadow = true;
    return player;
}

bool animpack_omf_tick(const animpack_clip* clip, animpack_omf_player* player, const animpack_omf_world* world,
                       animpack_omf_step* step) {
    const std::uint32_t frame = animpack_frame_at(clip, player->tick);
    if (!clip->is_omf || frame == ANIMPACK_NONE) {
        return false;
    }
    const animpack_omf_world given = world != nullptr ? *world : animpack_omf_world{};
    const bool wiki = clip->omf.wiki_semantics;
    const FrameTags tags(*clip, frame);
    *step = {};
    step->sound.slot = step->spawn.number = -1;
    step->entered = frame != player->last_frame;
    if (step->entered) {
        enter_frame(*clip, frame, *player);
        step->sound = sound_of(tags, given, wiki);
        step->spawn = spawn_of(tags, given, wiki);
    }
    step->combat = omf_combat(*clip, frame, player->tick);
    step->sprite = clip->omf.frame_sprites[frame];
    step->flip_x = tags.has("r"_tag) != given.faces_left;
    step->flip_y = tags.has("f"_tag);
    step->casts_shadow = player->casts_shadow;
    step->hit = omf_hit(*clip, frame);
    step->hit.number = player->hit_number;
    step->can_hit = player->armed && step->hit.point_count > 0;
    step_axes(tags, given, *player, *step);

    // The engine counts a step before it draws, but not one that jumps.
    const std::optional<std::uint32_t> jump = given.jumps_disabled ? std::nullopt : jump_from(*clip, frame);
    player->timer += jump ? 0U : 1U;
    const std::uint32_t start = frame_start(*clip, frame);
    const Progress progress{wiki ? player->tick - start : player->timer, clip->frame_ends[frame] - start};
    step->opacity = opacity(tags, progress, wiki);
    step->blend = palette_blend(tags, progress, wiki, given.is_player_two);
    player->tick = jump.value_or(player->tick + 1);
    return true;
}

void animpack_omf_land(animpack_omf_player* player) {
    player->armed = false;
    player->landed_number = player->hit_number;
}
