#include "compiler/native/combat.hpp"

#include "compiler/model/speller.hpp"
#include "compiler/oni/motion.hpp"
#include "compiler/skeletal/skeleton.hpp"
#include "compiler/skeletal/throws.hpp"
#include "compiler/sprites/combat.hpp"
#include "formats/common/text.hpp"

namespace animc::native {
namespace {

class CombatAdder {
public:
    CombatAdder(const Combat& combat, const Reporter& report, const Content* skeleton, Content& motion)
        : combat_(combat), report_(report), skeleton_(skeleton), motion_(motion),
          header_(motion.rows(tables::motion)[0]) {}

    void add_windows(std::span<const Window> windows, std::uint32_t set, std::uint32_t clear) {
        for (const Window& window : windows) {
            const auto [start, end] = ticks_of(window);
            motion_.add_row(tables::windows, {start, end, set, clear});
        }
    }

    /// Each table is added whole, as a Content moves its bytes whenever another table grows.
    void add_attacks(std::span<const Attack> attacks) {
        const std::size_t earlier_tracks = motion_.rows(tables::attack_tracks).size();
        const std::size_t earlier_extents = motion_.rows(tables::extents).size();
        std::vector<animpack_attack> rows;
        std::vector<std::uint32_t> tracks;
        std::vector<animpack_extent> extents;
        for (const Attack& attack : attacks) {
            animpack_attack& row = rows.emplace_back(lower_attack(attack));
            const std::vector<std::uint32_t> own_tracks = tracks_of(attack);
            row.first_track = to_u32(earlier_tracks + tracks.size());
            row.track_count = to_u32(own_tracks.size());
            tracks.insert(tracks.end(), own_tracks.begin(), own_tracks.end());
            row.first_extent = attack.details.extents.empty() ? 0 : to_u32(earlier_extents + extents.size());
            row.extent_count = to_u32(attack.details.extents.size() / 4);
            for (std::span rest(attack.details.extents); rest.size() >= 4; rest = rest.subspan(4)) {
                extents.push_back({rest[0], rest[1], rest[2], rest[3]});
            }
        }
        motion_.add(tables::attack_tracks, tracks);
        motion_.add(tables::extents, extents);
        motion_.add(tables::attacks, rows);
    }

    void add_events(std::span<const Event> events) {
        std::vector<animpack_cue> cues;
        for (const Event& event : events) {
            // One at the very end fires on the last tick.
            const std::uint32_t start = ticks_of(event.time.value);
            if (event.time.value < 0 || start > header_.tick_count) {
                report_(Rule::outside_animation, event.time.at, "the event at {} s lies outside the {} s of `{}`",
                        event.time.value, header_.duration_seconds, combat_.motion.value);
            }
            const std::uint32_t tick = start == header_.tick_count && start > 0 ? start - 1 : start;
            cues.push_back({tick, event.end ? ticks_of(*event.end) : tick, event.type, event.value,
                            motion_.add_text(event.name), 0});
        }
        motion_.add(tables::cues, cues);
        std::ranges::stable_sort(motion_.edit(tables::cues), {}, &animpack_cue::first);
    }

private:
    /// A forged object may hold NaN.
    static std::uint32_t whole_ticks(double ticks) {
        return ticks > 0 ? static_cast<std::uint32_t>(std::min(std::round(ticks), 2e9)) : 0;
    }

    [[nodiscard]] std::uint32_t ticks_of(float seconds) const {
        return whole_ticks(double{seconds} * header_.ticks_per_second);
    }

    [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> ticks_of(const Window& window) const {
        if (window.counts_ticks) {
            // Oni's own windows may outlast their animations.
            return {whole_ticks(window.start), whole_ticks(window.end)};
        }
        if (window.end < window.start) {
            report_(Rule::malformed, window.at, "a window is [start, end], and this one ends before it starts");
        } else if (window.start < 0 || ticks_of(window.end) > header_.tick_count) {
            report_(Rule::outside_animation, window.at, "the window from {} to {} s reaches outside the {} s of `{}`",
                    window.start, window.end, header_.duration_seconds, combat_.motion.value);
        } else if (window.start < window.end && ticks_of(window.start) == ticks_of(window.end)) {
            report_(Rule::outside_animation, window.at,
                    "the window from {} to {} s covers no tick of `{}`, which has {} a second", window.start,
                    window.end, combat_.motion.value, header_.ticks_per_second);
        }
        return {ticks_of(window.start), ticks_of(window.end)};
    }

    [[nodiscard]] animpack_attack lower_attack(const Attack& attack) const {
        const auto [start, end] = ticks_of(attack.window);
        if (attack.damage < 0) {
            report_(Rule::combat_negative_damage, attack.window.at, "an attack of `{}` deals {} damage, so it heals",
                    combat_.motion.value, attack.damage);
        }
        return {.start = start,
                .end = end,
                .flags = attack.flags,
                .damage = attack.damage,
                .knockback = attack.knockback,
                .hit_type = attack.hit_type,
                .stun_ticks = ticks_of(attack.stun_time),
                .block_stun_ticks = ticks_of(attack.block_stun_time),
                .stagger_ticks = ticks_of(attack.details.stagger_time),
                .priority = static_cast<std::uint32_t>(attack.details.priority)};
    }

    std::vector<std::uint32_t> tracks_of(const Attack& attack) {
        std::vector<std::uint32_t> tracks;
        for (const Name& bone : attack.bones) {
            if (const std::optional<std::uint32_t> track = track_of(bone)) {
                tracks.push_back(*track);
            }
        }
        for (const auto& [track, at] : attack.tracks) {
            if (track >= std::ssize(motion_.rows(tables::tracks))) {
                report_(Rule::unknown_reference, at, "`{}` has no track {}", combat_.motion.value, track);
            }
            tracks.push_back(static_cast<std::uint32_t>(track));
        }
        return tracks;
    }

    /// A bone that no track drives, such as a blade's tip, gets a track without keys.
    std::optional<std::uint32_t> track_of(const Name& bone) {
        const std::span<const animpack_track> tracks = motion_.rows(tables::tracks);
        const animpack_skeleton bones = skeleton_ == nullptr ? animpack_skeleton{} : view_of_skeleton(*skeleton_);
        const std::uint32_t number = animpack_bone_by_name(&bones, bone.value.c_str());
        auto found = number == ANIMPACK_NONE ? tracks.end() : std::ranges::find(tracks, number, &animpack_track::bone);
        if (found == tracks.end()) {
            found = std::ranges::find_if(tracks, [&](const animpack_track& track) {
                return equal_ignoring_case(trim(motion_.text(track.name)), trim(bone.value));
            });
        }
        const auto track = static_cast<std::uint32_t>(found - tracks.begin());
        if (found == tracks.end() && number == ANIMPACK_NONE) {
            std::vector<std::string_view> names;
            for (const animpack_track& known : tracks) {
                names.push_back(trim(motion_.text(known.name)));
            }
            for (const animpack_bone& known : std::span(bones.bones, bones.bone_count)) {
                names.push_back(trim(skeleton_->text(known.name)));
            }
            report_(Rule::unknown_reference, bone.at, "`{}` has no track `{}`{}", combat_.motion.value, bone.value,
                    speller_(bone.value, names));
            return std::nullopt;
        }
        if (found == tracks.end()) {
            const animpack_text name = motion_.add_text(skeleton_->text(bones.bones[number].name));
            motion_.add_row(tables::tracks, {name, -1, -1, number, 0});
        }
        return track;
    }

    const Combat& combat_;
    const Reporter& report_;
    const Content* skeleton_;
    Content& motion_;
    pack::Motion header_;
    Speller speller_;
};

} // namespace

void add_combat(const Combat& combat, const Settings& settings, const Reporter& report, const Content* skeleton,
                Content& motion) {
    CombatAdder adder(combat, report, skeleton, motion);
    if (combat.loops) {
        motion.edit(tables::motion)[0].loops = *combat.loops ? 1 : 0;
    }
    adder.add_windows(combat.invincible, ANIMPACK_INVINCIBLE, ANIMPACK_INTERRUPTABLE);
    adder.add_windows(combat.cancelable, ANIMPACK_CANCELABLE, 0);
    adder.add_windows(combat.uninterruptable, 0, ANIMPACK_INTERRUPTABLE);
    adder.add_attacks(combat.attacks);
    for (const Event& event : combat.events) {
        if (event.type == ANIMPACK_EVENT_EFFECT) {
            sprites::validate_effect(event.name, event.time.at, settings, report);
        }
    }
    adder.add_events(combat.events);
    if (const std::optional<Move>& move = combat.move) {
        motion.clear(tables::move);
        motion.clear(tables::shortcuts);
        motion.add_row(tables::move, {move->type, move->from_state, move->to_state, move->variant.value,
                                      static_cast<std::uint16_t>(move->first_level)});
        for (const Shortcut& shortcut : move->shortcuts) {
            motion.add_row(tables::shortcuts, {shortcut.from_state, shortcut.blend_ticks, shortcut.replaces_atomic});
        }
    }
    std::vector<animpack_text> follow_ups;
    for (const std::string& name : combat.follow_ups) {
        follow_ups.push_back(motion.add_text(name));
    }
    motion.add(tables::follow_ups, follow_ups);
    if (const std::optional<Throw>& thrown = combat.throw_data) {
        validate_throw(thrown->distance, thrown->angle, true, report);
        motion.clear(tables::throw_data);
        motion.add_row(tables::throw_data, oni::lower_throw(*thrown));
    }
}

void add_windows(const Motion& source, const Reporter& report, Content& motion) {
    CombatAdder adder(source.combat, report, nullptr, motion);
    for (const FlagWindow& window : source.windows) {
        adder.add_windows({&window.window, 1}, window.set, window.clear);
    }
}

std::optional<ThrowPlaces> throw_places(const Combat& combat, std::size_t asset) {
    if (!combat.throw_data) {
        return std::nullopt;
    }
    return ThrowPlaces{asset, combat.throw_data->distance.at, combat.move ? combat.move->variant.at : combat.motion.at,
                       combat.throw_data->target_type.at, true};
}

} // namespace animc::native
