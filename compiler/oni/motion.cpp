#include "compiler/oni/motion.hpp"

#include "compiler/skeletal/motion.hpp"
#include "formats/oni/enums.hpp"

namespace animc::oni {
namespace {

float seconds_at(const Animation& animation, std::size_t frame) {
    return static_cast<float>(frame) / static_cast<float>(animation.frame_rate);
}

/// The pelvis stands at its height, and has travelled the velocities of the frames before. A last key, at the very
/// end, holds the last frame's velocity.
void add_root_travel(const Animation& animation, Channel<Vector3>& travel) {
    const std::vector<float>& heights = animation.heights.value;
    if (heights.empty() && animation.velocities.empty()) {
        return;
    }
    double x = 0;
    double z = 0;
    for (std::size_t frame = 0; frame <= animation.frame_count; ++frame) {
        const float height = heights.empty() ? 0 : heights[std::min(frame, heights.size() - 1)];
        travel.times.push_back(seconds_at(animation, frame));
        travel.values.push_back({static_cast<float>(x), height, static_cast<float>(z)});
        if (frame < animation.velocities.size()) {
            x += animation.velocities[frame][0];
            z += animation.velocities[frame][1];
        }
    }
}

std::vector<TrackDraft> tracks_of(const Animation& animation) {
    std::vector<TrackDraft> tracks(animation.bone_ends.size());
    std::size_t index = 0;
    for (std::size_t bone = 0; bone < tracks.size(); ++bone) {
        TrackDraft& track = tracks[bone];
        const auto [end, at] = animation.bone_ends[bone];
        track.name = bone < bones.names.size() ? bones.names[bone] : "";
        track.bone_id = static_cast<std::int32_t>(bone);
        track.at = at;
        track.rotation.interpolation = Interpolation::normalised;
        track.rotation.times.reserve(end - index);
        track.rotation.values.reserve(end - index);
        for (std::size_t frame = 0; index < end; frame += animation.keys[index++].frames) {
            // One sign for each rotation, so that 190 and -170 degrees give the same bytes.
            const auto [x, y, z, w] = animation.keys[index].rotation;
            track.rotation.times.push_back(seconds_at(animation, frame));
            track.rotation.values.push_back(w < 0 ? Quaternion{-x, -y, -z, -w} : Quaternion{x, y, z, w});
        }
    }
    if (!tracks.empty()) {
        add_root_travel(animation, tracks[0].translation);
    }
    return tracks;
}

std::uint32_t combat_flags(std::uint32_t flags) {
    const auto has = [flags](std::uint32_t flag) { return (flags & flag) != 0; };
    return ANIMPACK_CANCELABLE | (has(animation_flags["Invulnerable"]) ? ANIMPACK_INVINCIBLE : ANIMPACK_INTERRUPTABLE) |
           flag_if(has(animation_flags["BlockHigh"]), ANIMPACK_BLOCKS_HIGH) |
           flag_if(has(animation_flags["BlockLow"]), ANIMPACK_BLOCKS_LOW);
}

void add_windows(const Animation& animation, Content& motion) {
    if (const std::uint32_t start = animation.invulnerable_start.value; animation.invulnerable_length > 0) {
        motion.add_row(tables::windows,
                       {start, start + animation.invulnerable_length, ANIMPACK_INVINCIBLE, ANIMPACK_INTERRUPTABLE});
    }
    if ((animation.flags & animation_flags["Atomic"]) != 0) {
        motion.add_row(tables::windows, {animation.atomic.first, animation.atomic.last + 1U, 0, ANIMPACK_CANCELABLE});
    }
}

void add_attacks(const Animation& animation, Content& motion) {
    std::vector<animpack_attack> attacks;
    std::vector<std::uint32_t> tracks;
    for (const Attack& attack : animation.attacks) {
        const std::size_t first_track = tracks.size();
        for (std::uint32_t bone = 0; bone < std::min<std::size_t>(animation.bone_ends.size(), 32); ++bone) {
            if ((attack.bones >> bone & 1U) != 0) {
                tracks.push_back(bone);
            }
        }
        attacks.push_back({.start = attack.frames.first,
                           .end = attack.frames.last + 1U,
                           .flags = attack.flags,
                           .damage = static_cast<float>(attack.damage),
                           .knockback = attack.knockback,
                           .hit_type = attack.hit_type,
                           .stun_ticks = attack.hit_stun,
                           .block_stun_ticks = attack.block_stun,
                           .stagger_ticks = attack.stagger,
                           .priority = attack.priority,
                           .first_track = to_u32(first_track),
                           .track_count = to_u32(tracks.size() - first_track),
                           .first_extent = to_u32(motion.rows(tables::extents).size()),
                           .extent_count = to_u32(attack.extents.size())});
        for (const Extent& extent : attack.extents) {
            motion.add_row(tables::extents, {extent.radians, extent.length, extent.min_y, extent.max_y});
        }
    }
    motion.add(tables::attacks, attacks);
    motion.add(tables::attack_tracks, tracks);
}

void add_cues(const Animation& animation, Content& motion) {
    std::vector<animpack_cue> cues;
    const auto add = [&](animpack_event_type type, const FrameRange& frames, std::int32_t value,
                         std::string_view name) {
        cues.push_back({frames.first, frames.last, type, value, motion.add_text(name), 0});
    };
    for (const auto& [type, moments] :
         {std::pair(ANIMPACK_EVENT_FOOTSTEP, &animation.footsteps), std::pair(ANIMPACK_EVENT_SOUND, &animation.sounds),
          std::pair(ANIMPACK_EVENT_SELF_DAMAGE, &animation.self_damage)}) {
        for (const Moment& moment : *moments) {
            add(type, moment.frames, moment.value, moment.name);
        }
    }
    for (const Particle& particle : animation.particles) {
        add(ANIMPACK_EVENT_PARTICLE, particle.frames, particle.bone, particle.name);
    }
    if (const std::uint16_t frame = animation.action_frame.value; frame < animation.frame_count) {
        add(ANIMPACK_EVENT_ACTION, {frame, frame, {}}, 0, "");
    }
    std::ranges::stable_sort(cues, {}, &animpack_cue::first);
    motion.add(tables::cues, cues);
}

void add_lookup(const Animation& animation, Content& motion) {
    motion.add_row(tables::move, {animation.type.value, animation.from_state, animation.to_state,
                                  animation.variant.value, animation.first_level});
    for (const Shortcut& shortcut : animation.shortcuts) {
        motion.add_row(tables::shortcuts, {shortcut.from_state, shortcut.blend, shortcut.replaces_atomic});
    }
    if (animation.throw_source) {
        motion.add_row(tables::throw_data, lower_throw(*animation.throw_source));
    }
    for (const Link& link : animation.direct) {
        if (!link.name.empty()) {
            motion.add_row(tables::follow_ups, motion.add_text(link.name));
        }
    }
}

} // namespace

animpack_throw lower_throw(const Throw& thrown) {
    const auto [x, y, z] = thrown.offset;
    return {{x, y, z}, thrown.angle.value, thrown.distance.value, thrown.target_type.value};
}

void add_fields(const Animation& from, Content& motion) {
    motion.add_row(tables::oni_fields, {.flags = from.flags,
                                        .used_bones = from.used_bones,
                                        .replaced_bones = from.replaced_bones,
                                        .final_rotation = from.final_rotation,
                                        .position_offset = {from.position_offset[0], from.position_offset[1]},
                                        .impact = motion.add_text(from.impact),
                                        .aiming_type = from.aiming_type,
                                        .end_variant = from.end_variant,
                                        .direction = from.direction,
                                        .vocalization = from.vocalization,
                                        .action_frame = from.action_frame.value,
                                        .atomic_start = from.atomic.first,
                                        .atomic_end = from.atomic.last,
                                        .invulnerable_start = from.invulnerable_start.value,
                                        .invulnerable_length = from.invulnerable_length,
                                        .hard_pause = from.hard_pause,
                                        .soft_pause = from.soft_pause,
                                        .end_blend = from.end_blend,
                                        .max_blend = from.max_blend});
    motion.add(tables::attack_ring, from.attack_ring);
    for (const Blur& blur : from.blurs) {
        motion.add_row(tables::blurs,
                       {blur.bones, blur.frames.first, blur.frames.last, blur.lifetime, blur.alpha, blur.interval, 0});
    }
    const std::vector<Vector2>& extents = from.body_extents.value;
    std::ranges::transform(extents, motion.extend(tables::body_extents, extents.size()).begin(),
                           [](const Vector2& extent) {
                               return animpack_body_extent{extent[0], extent[1]};
                           });
}

void lower_motion(const Animation& animation, Compilation& compilation) {
    // Oni keeps a character's travel apart from its pose, and so does the pack.
    MotionDraft draft{.name = animation.name,
                      .tracks = tracks_of(animation),
                      .conventions = {.unit_metres = 0.1, .root_motion = automatic_root_motion},
                      .at = animation.at};
    Content& motion = add_motion(draft,
                                 {.duration_seconds = seconds_at(animation, animation.frame_count),
                                  .ticks_per_second = animation.frame_rate,
                                  .tick_count = to_u32(animation.frame_count),
                                  .flags = combat_flags(animation.flags)},
                                 compilation)
                          .content;
    add_windows(animation, motion);
    add_attacks(animation, motion);
    add_cues(animation, motion);
    add_lookup(animation, motion);
    add_fields(animation, motion);
}

} // namespace animc::oni
