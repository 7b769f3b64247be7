// What the runtime plays.
#include "pipeline/inspect/dump.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <vector>

namespace animc {
namespace {

void dump_combat(const animpack_combat& combat, Json& json) {
    constexpr std::array<std::string_view, 4> kinds{"none", "displacement", "acceleration", "velocity"};
    json.field("frame", combat.frame).field("tick", combat.tick);
    dump_flags(combat.flags, json);
    json.field("immune_to", combat.immune_to).field("cancels_into", combat.cancels_into);
    json.field("cancels_into_id",
               combat.cancels_into_number < 0 ? std::nullopt : std::optional(combat.cancels_into_number));
    json.field("movement_kind", kinds.at(combat.movement_kind)).field("movement", combat.movement);
    json.field("multiplier", combat.multiplier).field("draw_offset", combat.draw_offset);
}

void dump_hit(const animpack_hit& hit, Json& json) {
    json.field("number", hit.number).field("damage", hit.damage).field("stun_time", hit.stun_seconds);
    json.field("knockback", hit.knockback).field("category", std::countr_zero(hit.category));
    dump_named("flags", {oni::attack_flags, hit.attack_flags}, json);
    if (hit.point_count > 0) {
        dump_hit_points({hit.points, hit.point_count}, json);
    } else if (hit.box.half_width > 0) {
        json.field("hitbox", to_list(hit.box));
    } else {
        json.field("tracks", std::span(hit.tracks, hit.track_count));
    }
}

void dump_sound(const animpack_omf_sound& sound, Json& json) {
    json.field("slot", sound.slot)
        .field("volume", sound.volume)
        .field("pitch", sound.pitch)
        .field("priority", sound.priority);
    json.field("pan", sound.has_pan ? std::optional(sound.pan) : std::nullopt);
    json.field("pan_end", sound.sweeps ? std::optional(sound.pan_end) : std::nullopt);
}

void dump_spawn(const animpack_omf_spawn& spawn, Json& json) {
    json.field("id", spawn.number)
        .field("count", spawn.count)
        .field("position", spawn.position)
        .field("placed", spawn.placed);
    json.field("spread", spawn.spread)
        .field("velocity", spawn.velocity)
        .field("gravity", spawn.gravity)
        .field("flags", spawn.flags);
}

void dump_step(const animpack_clip& clip, const animpack_omf_step& step, Json& json) {
    const auto slide = [&step](int axis) { return step.slides[axis] ? std::optional(step.slide[axis]) : std::nullopt; };
    json.field("sprite", step.sprite).field("entered", step.entered).field("opacity", step.opacity);
    dump_combat(step.combat, json);
    json.field("slide", std::array{slide(0), slide(1)})
        .field("scale", step.scale)
        .field("flip", std::array{step.flip_x, step.flip_y});
    json.field("shake", step.shake)
        .field("shadow", step.casts_shadow)
        .field("hit_number", step.hit.number)
        .field("can_hit", step.can_hit);
    dump_tags(clip, step.combat.frame, json);
    if (const animpack_palette_blend& blend = step.blend; blend.count > 0 || blend.level > 0) {
        json.object_field("palette", [&] {
            json.field("level", blend.level).field("first", blend.first).field("count", blend.count);
            json.field("reference", blend.reference).field("tint", blend.tint);
        });
    }
    if (step.hit.point_count > 0) {
        json.object_field("hit", [&] { dump_hit(step.hit, json); });
    }
    if (step.sound.slot >= 0) {
        json.object_field("sound", [&] { dump_sound(step.sound, json); });
    }
    if (step.spawn.number >= 0) {
        json.object_field("spawn", [&] { dump_spawn(step.spawn, json); });
    }
    const auto events = frame_events(clip, step.entered ? step.combat.frame : ANIMPACK_NONE);
    json.objects_field("events", events, [&](const animpack_event& event) {
        json.field("type", event_name(event.type)).field("value", event.value);
        if (event.type == ANIMPACK_EVENT_LOCK_OUT) {
            json.field("ticks", std::lround(event.duration_seconds / clip.tick_seconds));
        }
    });
}

void dump_pose(const animpack_motion& motion, double seconds, Json& json) {
    std::vector<animpack_transform> pose(motion.track_count);
    animpack_sample_tracks(&motion, seconds, pose.data());
    json.objects_field("tracks", pose, [&](const animpack_transform& transform) {
        const animpack_track& track = motion.tracks[&transform - pose.data()];
        json.field("name", animpack_string(motion.strings, track.name)).field("rotation", transform.rotation);
        json.field("translation", transform.translation)
            .field("scale", transform.scale)
            .field("has_translation", (track.channels & ANIMPACK_TRANSLATES) != 0);
    });
    if (motion.root_track != ANIMPACK_NONE) {
        std::array<float, 3> travel{};
        animpack_root_motion(&motion, 0, seconds, travel.data());
        json.field("travel", travel);
    }
}

} // namespace

void dump_flags(std::uint32_t flags, Json& json) {
    json.field("interruptable", (flags & ANIMPACK_INTERRUPTABLE) != 0)
        .field("invincible", (flags & ANIMPACK_INVINCIBLE) != 0);
    json.field("cancelable", (flags & ANIMPACK_CANCELABLE) != 0);
}

void dump_omf_steps(const animpack_clip& clip, std::uint64_t count, Json& json) {
    animpack_omf_player player = animpack_omf_start();
    json.field("steps", [&] {
        json.array([&] {
            for (animpack_omf_step step; count > 0 && animpack_omf_tick(&clip, &player, nullptr, &step); --count) {
                json.object([&] { dump_step(clip, step, json); });
                print_if_long(json);
            }
        });
    });
    json.field("finished", animpack_frame_at(&clip, player.tick) == ANIMPACK_NONE);
}

void dump_moment(const animpack_timeline& timeline, double seconds, Json& json) {
    animpack_combat combat;
    animpack_combat_at(&timeline, seconds, &combat);
    json.field("finished", combat.finished);
    dump_combat(combat, json);
    const auto hits = listed<animpack_hit>(animpack_hits_at, &timeline, seconds);
    json.objects_field("hits", hits, [&](const animpack_hit& hit) { dump_hit(hit, json); });
    if (timeline.kind == ANIMPACK_MOTION) {
        const auto strikes = listed<animpack_strike>(animpack_strikes_at, &timeline, seconds);
        json.objects_field("strikes", strikes, [&](const animpack_strike& strike) {
            json.field("number", strike.number).field("bone", strike.bone).field("position", strike.position);
        });
        dump_pose(timeline.as.motion, seconds, json);
    } else if (const animpack_clip& clip = timeline.as.clip; !clip.is_omf) {
        json.field("rect", rect_of(clip.sprite.frames[combat.frame]));
    } else if (timeline.length > 0) {
        json.field("sprite", clip.omf.frame_sprites[combat.frame]);
    }
}

} // namespace animc
