// The combat view: what holds at one moment of any clip or motion.
#include "runtime/motion/keys.hpp"
#include "runtime/playback/course.hpp"
#include "runtime/playback/frames.hpp"
#include "runtime/playback/list.hpp"
#include "runtime/playback/omf_combat.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

using namespace animc::pack;

namespace {

animpack_combat from_flags(std::uint32_t flags, const Visit& visit) {
    animpack_combat combat{};
    combat.frame = visit.frame;
    combat.tick = visit.tick;
    combat.flags = flags;
    combat.immune_to = (flags & ANIMPACK_INVINCIBLE) != 0 ? ANIMPACK_ALL_CATEGORIES : 0;
    combat.cancels_into = (flags & ANIMPACK_CANCELABLE) != 0 ? ANIMPACK_ALL_CATEGORIES : 0;
    combat.cancels_into_number = -1;
    combat.multiplier[0] = combat.multiplier[1] = 1;
    return combat;
}

animpack_combat sprite_combat(const animpack_sprite_clip& clip, const Visit& visit) {
    if (clip.combat == nullptr) {
        return from_flags(ANIMPACK_INTERRUPTABLE, visit);
    }
    const animpack_combat_frame& frame = clip.combat[visit.frame];
    animpack_combat combat = from_flags(frame.flags, visit);
    combat.movement_kind = clip.movement;
    std::ranges::copy(frame.movement, combat.movement);
    std::ranges::copy(frame.multiplier, combat.multiplier);
    std::ranges::copy(frame.offset, combat.draw_offset);
    return combat;
}

animpack_combat motion_combat(const animpack_motion& motion, const Visit& visit) {
    std::uint32_t flags = motion.flags;
    for (const animpack_window& window : std::span(motion.windows, motion.window_count)) {
        if (visit.tick >= window.start && visit.tick < window.end) {
            flags = (flags | window.set) & ~window.clear;
        }
    }
    animpack_combat combat = from_flags(flags, visit);
    if (motion.root_track != ANIMPACK_NONE) {
        const auto travel_by = [&](double tick) {
            return travel_at(motion, static_cast<float>(tick * motion.tick_seconds));
        };
        combat.movement_kind = ANIMPACK_DISPLACE;
        std::ranges::transform(travel_by(visit.tick + 1.0), travel_by(visit.tick), combat.movement, std::minus());
    }
    return combat;
}

void add_omf_hit(const animpack_timeline& timeline, Ticks elapsed, std::uint32_t frame, List<animpack_hit>& hits) {
    if (animpack_hit hit = omf_hit(timeline.as.clip, frame); hit.point_count > 0) {
        hit.number = last_played_value(timeline, elapsed, "q"_tag);
        hits.add(hit);
    }
}

void add_sprite_hit(const animpack_sprite_clip& clip, const Visit& visit, List<animpack_hit>& hits) {
    if (clip.combat == nullptr) {
        return;
    }
    const animpack_combat_frame& frame = clip.combat[visit.frame];
    if (frame.hitbox.half_width > 0 && frame.hitbox.half_height > 0 && (frame.flags & ANIMPACK_INERT_BOX) == 0) {
        animpack_hit hit{};
        hit.damage = frame.damage;
        hit.stun_seconds = frame.stun_seconds;
        std::ranges::copy(frame.knockback, hit.knockback);
        hit.category = 1;
        hit.clears_iframes = (frame.flags & ANIMPACK_CLEARS_IFRAMES) != 0;
        hit.number = static_cast<std::int32_t>(visit.frame);
        hit.since = visit.begin;
        hit.box = frame.hitbox;
        hits.add(hit);
    }
}

bool is_active(const animpack_attack& attack, std::uint32_t tick) {
    return tick >= attack.start && tick < attack.end;
}

void add_motion_hits(const animpack_timeline& timeline, const Visit& visit, List<animpack_hit>& hits) {
    const animpack_motion& motion = timeline.as.motion;
    for (std::uint32_t index = 0; index < motion.attack_count; ++index) {
        const animpack_attack& attack = motion.attacks[index];
        if (!is_active(attack, visit.tick)) {
            continue;
        }
        const std::uint32_t step = visit.tick - attack.start;
        animpack_hit hit{};
        hit.damage = attack.damage;
        hit.stun_seconds = static_cast<float>(to_seconds(timeline, attack.stun_ticks));
        hit.knockback[2] = attack.knockback;
        hit.category = 1;
        hit.attack_flags = attack.flags;
        hit.number = static_cast<std::int32_t>(index);
        hit.since = visit.begin - step;
        hit.attack = &attack;
        hit.tracks = motion.attack_tracks + attack.first_track;
        hit.track_count = attack.track_count;
        if (step < attack.extent_count) {
            hit.extent = &motion.extents[attack.first_extent + step];
        }
        hits.add(hit);
    }
}

} // namespace

void animpack_combat_at(const animpack_timeline* timeline, double seconds, animpack_combat* combat) {
    const Ticks elapsed = tick_holding(*timeline, seconds);
    const bool finished = has_ended(*timeline, elapsed);
    if (timeline->length == 0) {
        *combat = from_flags(ANIMPACK_INTERRUPTABLE, {});
    } else if (const Visit visit = visit_at(*timeline, finished ? timeline->length - 1 : elapsed);
               timeline->kind == ANIMPACK_MOTION) {
        *combat = motion_combat(timeline->as.motion, visit);
    } else if (timeline->as.clip.is_omf) {
        *combat = omf_combat(timeline->as.clip, visit.frame, visit.tick);
    } else {
        *combat = sprite_combat(timeline->as.clip.sprite, visit);
    }
    combat->finished = finished;
    if (finished) {
        combat->movement_kind = ANIMPACK_STILL;
        std::ranges::fill(combat->movement, 0.0F);
    }
}

size_t animpack_hits_at(const animpack_timeline* timeline, double seconds, animpack_hit* hits, size_t capacity) {
    const Ticks elapsed = tick_holding(*timeline, seconds);
    if (has_ended(*timeline, elapsed)) {
        return 0;
    }
    List list(hits, capacity);
    const Visit visit = visit_at(*timeline, elapsed);
    if (timeline->kind == ANIMPACK_MOTION) {
        add_motion_hits(*timeline, visit, list);
    } else if (timeline->as.clip.is_omf) {
        add_omf_hit(*timeline, elapsed, visit.frame, list);
    } else {
        add_sprite_hit(timeline->as.clip.sprite, visit, list);
    }
    return list.count();
}

size_t animpack_strikes_at(const animpack_timeline* timeline, double seconds, animpack_strike* strikes,
                           size_t capacity) {
    const Ticks elapsed = tick_holding(*timeline, seconds);
    if (timeline->kind != ANIMPACK_MOTION || has_ended(*timeline, elapsed)) {
        return 0;
    }
    const animpack_motion& motion = timeline->as.motion;
    const std::uint32_t tick = visit_at(*timeline, elapsed).tick;
    const double into_tick = std::clamp(seconds / timeline->tick_seconds - static_cast<double>(elapsed), 0.0, 1.0);
    const auto moment = static_cast<float>((tick + into_tick) * motion.tick_seconds);
    List list(strikes, capacity);
    for (std::uint32_t index = 0; index < motion.attack_count; ++index) {
        const animpack_attack& attack = motion.attacks[index];
        for (std::uint32_t place = 0; is_active(attack, tick) && place < attack.track_count; ++place) {
            const std::uint32_t bone = motion.tracks[motion.attack_tracks[attack.first_track + place]].bone;
            if (bone != ANIMPACK_NONE) {
                const auto [x, y, z] = list.is_full() ? std::array<float, 3>{} : bone_position(motion, bone, moment);
                list.add({static_cast<std::int32_t>(index), bone, {x, y, z}});
            }
        }
    }
    return list.count();
}

animpack_box animpack_place_box(animpack_box box, float x, float y, float x_sign) {
    return {x + box.x * x_sign, y + box.y, box.half_width, box.half_height};
}

bool animpack_boxes_overlap(animpack_box a, animpack_box b) {
    return std::abs(a.x - b.x) < a.half_width + b.half_width && std::abs(a.y - b.y) < a.half_height + b.half_height;
}

// NOLINTNEXTLINE(modernize-avoid-c-arrays)
void animpack_apply_movement(const animpack_combat* combat, float x_sign, float step_seconds, float velocity[2],
                             float move[2]) {
    for (int axis = 0; axis < 2; ++axis) {
        const float amount = combat->movement[axis] * (axis == 0 ? x_sign : 1);
        velocity[axis] *= combat->multiplier[axis];
        if (combat->movement_kind == ANIMPACK_ACCELERATE) {
            velocity[axis] += amount * step_seconds;
        } else if (combat->movement_kind == ANIMPACK_SET_VELOCITY) {
            velocity[axis] = amount;
        }
        move[axis] = velocity[axis] + (combat->movement_kind == ANIMPACK_DISPLACE ? amount : 0);
    }
}

animpack_outcome animpack_resolve_hit(const animpack_hit* hit, float x_sign, const animpack_combat* victim) {
    animpack_outcome outcome{};
    outcome.landed = (hit->category & victim->immune_to) == 0;
    outcome.interrupted = outcome.landed && (victim->flags & ANIMPACK_INTERRUPTABLE) != 0;
    outcome.damage = outcome.landed ? hit->damage : 0;
    if (outcome.interrupted) {
        outcome.stun_seconds = hit->stun_seconds;
        std::ranges::copy(hit->knockback, outcome.knockback);
        outcome.knockback[0] *= x_sign;
    }
    return outcome;
}
