#include "compiler/oni/validate.hpp"

#include "compiler/skeletal/throws.hpp"
#include "formats/oni/enums.hpp"

namespace animc::oni {
namespace {

bool check_keys(const Animation& animation, const Reporter& report) {
    bool sound = true;
    std::size_t first = 0;
    for (std::size_t bone = 0; bone < animation.bone_ends.size(); ++bone) {
        const auto [end, at] = animation.bone_ends[bone];
        const std::span<const Key> keys = std::span(animation.keys).subspan(first, end - first);
        first = end;
        std::size_t frames = 0;
        for (const Key& key : keys) {
            frames += key.frames;
        }
        if (keys.empty() || frames != animation.frame_count) {
            report(Rule::oni_frame_count, at, "the keys of {} in {} add up to {}, but there are {}",
                   bones.spell(static_cast<std::uint32_t>(bone)), animation.name, counted(frames, "frame"),
                   animation.frame_count);
            sound = false;
        } else if (keys.back().frames != 1) {
            report(Rule::oni_frame_count, at, "the last key of {} in {} lasts {}, but must last 1",
                   bones.spell(static_cast<std::uint32_t>(bone)), animation.name, counted(keys.back().frames, "frame"))
                .help = "shorten it by one frame, and repeat it with a length of 1";
            sound = false;
        }
    }
    return sound;
}

bool check_frames(const Animation& animation, const Reporter& report) {
    const auto check_count = [&](std::size_t count, Span at, std::string_view noun) {
        const bool matches = count == 0 || count == animation.frame_count;
        if (!matches) {
            report(Rule::oni_frame_count, at, "{} has {} for {}", animation.name, counted(count, noun),
                   counted(animation.frame_count, "frame"));
        }
        return matches;
    };
    const bool heights_match = check_count(animation.heights.value.size(), animation.heights.at, "height");
    const bool positions_match =
        check_count(animation.body_extents.value.size(), animation.body_extents.at, "position");
    return check_keys(animation, report) && heights_match && positions_match;
}

bool is_finite(const Animation& animation) {
    const auto finite_pairs = [](const std::vector<Vector2>& pairs) { return std::ranges::all_of(pairs, all_finite); };
    const Throw thrown = animation.throw_source.value_or(Throw{});
    return all_finite(animation.heights.value) && finite_pairs(animation.velocities) &&
           all_finite(animation.attack_ring) && all_finite(thrown.offset) &&
           all_finite(std::array{thrown.angle.value, thrown.distance.value, animation.final_rotation}) &&
           std::ranges::all_of(animation.keys, all_finite, &Key::rotation) &&
           std::ranges::all_of(animation.attacks, [](const Attack& attack) { return std::isfinite(attack.knockback); });
}

void check_throw(const Animation& animation, bool editable, const Reporter& report) {
    const bool has_throw_type = animation.type.value >= move_types["ThrowForwardPunch"] &&
                                animation.type.value <= move_types["RunThrowBackwardKick"];
    if (animation.throw_source) {
        validate_throw(animation.throw_source->distance, animation.throw_source->angle, editable, report);
    } else if (has_throw_type || (animation.flags & animation_flags["ThrowSource"]) != 0) {
        report(Rule::throw_without_record, animation.type.at, "{} is marked as a throw, but has no ThrowSource data",
               animation.name);
    }
}

template <typename Part>
void check_room(const std::vector<Part>& parts, std::size_t room, std::string_view noun, const Animation& animation,
                const Reporter& report) {
    if (parts.size() > room) {
        report(Rule::irregular, parts[room].frames.at, "{} has {}, and the game has room for {}; the pack keeps all",
               animation.name, counted(parts.size(), noun), room);
    }
}

/// Reports a range that starts after the last frame or ends before it starts.
bool never_happens(const FrameRange& frames, std::string_view what, const Animation& animation,
                   const Reporter& report) {
    if (frames.first >= animation.frame_count) {
        report(Rule::outside_animation, frames.at, "{} starts on frame {}, but {} has only {}, so it never happens",
               what, frames.first, animation.name, counted(animation.frame_count, "frame"));
    } else if (frames.last < frames.first) {
        report(Rule::outside_animation, frames.at,
               "{} of {} ends on frame {}, before it starts on {}, so it never happens", what, animation.name,
               frames.last, frames.first);
    }
    return frames.first >= animation.frame_count || frames.last < frames.first;
}

} // namespace

bool validate(const Animation& animation, bool editable, const Reporter& report) {
    if (animation.frame_count == 0 || animation.frame_count > none || animation.frame_rate == 0) {
        report(Rule::oni_frame_count, animation.at, "{} has {} at {} a second, and needs 1 to {}", animation.name,
               counted(animation.frame_count, "frame"), animation.frame_rate, none);
        return false;
    }
    if (!is_finite(animation)) {
        report(Rule::malformed, animation.at, "{} holds a value that is infinite or not a number", animation.name);
        return false;
    }
    if (animation.bone_ends.size() != bones.names.size()) {
        report(Rule::oni_bone_count, animation.bone_ends.empty() ? animation.at : animation.bone_ends.back().at,
               "{} has {}, where Oni's characters have {}", animation.name, counted(animation.bone_ends.size(), "bone"),
               bones.names.size());
    }
    for (const Attack& attack : animation.attacks) {
        const auto [first, last, at] = attack.frames;
        const std::size_t end = first + attack.extents.size();
        // Frames past the end of the animation need none.
        const bool is_covered = end >= std::min<std::size_t>(last + 1U, animation.frame_count) && end <= last + 1U;
        if (first <= last && !is_covered) {
            report(Rule::oni_extent_count, at,
                   "the attack of {} on frames {} to {} has {}, and needs one for each frame", animation.name, first,
                   last, counted(attack.extents.size(), "extent"));
        }
        if (first < animation.frame_count && last >= animation.frame_count) {
            report(Rule::outside_animation, at, "an attack lasts until frame {}, but {} has only {}", last,
                   animation.name, counted(animation.frame_count, "frame"));
        }
    }
    check_room(animation.attacks, 2, "attack", animation, report);
    check_room(animation.particles, 16, "particle", animation, report);
    check_throw(animation, editable, report);
    return check_frames(animation, report);
}

void normalise(Animation& animation, const Reporter& report) {
    const auto drop_from = [&](auto& list, std::string_view what) {
        std::erase_if(list, [&](const auto& item) { return never_happens(item.frames, what, animation, report); });
    };
    drop_from(animation.particles, "a particle");
    drop_from(animation.blurs, "a motion blur");
    drop_from(animation.footsteps, "a footstep");
    drop_from(animation.sounds, "a sound");
    drop_from(animation.self_damage, "self damage");
    drop_from(animation.attacks, "an attack");
    // These are fields rather than lists, so they stay as they are written.
    if (const auto [frame, at] = animation.action_frame; frame != none) {
        never_happens({frame, frame, at}, "the action", animation, report);
    }
    if (const auto [frame, at] = animation.invulnerable_start; animation.invulnerable_length > 0) {
        never_happens({frame, frame, at}, "invulnerability", animation, report);
    }
    if ((animation.flags & animation_flags["Atomic"]) != 0 && animation.atomic.first != none) {
        never_happens(animation.atomic, "the atomic part", animation, report);
    }
}

} // namespace animc::oni
