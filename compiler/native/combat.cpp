#include "compiler/native/combat.hpp"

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

    void add_attack(const Attack& attack) {
        const auto [start, end] = ticks_of(attack.window);
        if (attack.damage < 0) {
            report_(Rule::combat_negative_damage, attack.window.at, "an attack of `{}` deals {} damage, so it heals",
                    combat_.motion.value, attack.damage);
        }
        const std::size_t first_track = motion_.rows(tables::attack_tracks).size();
        for (const Name& bone : attack.bones) {
            add_attack_track(bone);
        }
        for (const auto& [track, at] : attack.tracks) {
            if (track >= std::ssize(motion_.rows(tables::tracks))) {
                report_(Rule::unknown_reference, at, "`{}` has no track {}", combat_.motion.value, track);
            }
            motion_.add_row(tables::attack_tracks, static_cast<std::uint32_t>(track));
        }
        const std::size_t first_extent = motion_.rows(tables::extents).size();
        const std::vector<float>& numbers = attack.details.extents;
        for (std::size_t at = 0; at + 3 < numbers.size(); at += 4) {
            motion_.add_row(tables::extents, {numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]});
        }
        motion_.add_row(tables::attacks,
                        {.start = start,
                         .end = end,
                         .flags = attack.flags,
                         .damage = attack.damage,
                         .knockback = attack.knockback,
                         .hit_type = attack.hit_type,
                         .stun_ticks = ticks_of(attack.stun_time),
                         .block_stun_ticks = ticks_of(attack.block_stun_time),
                         .stagger_ticks = ticks_of(attack.details.stagger_time),
                         .priority = static_cast<std::uint32_t>(attack.details.priority),
                         .first_track = to_u32(first_track),
                         .track_count = to_u32(motion_.rows(tables::attack_tracks).size() - first_track),
                         .first_extent = numbers.empty() ? 0 : to_u32(first_extent),
                         .extent_count = to_u32(numbers.size() / 4)});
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

    /// Sets the one row of a table, over any that an imported motion brought.
    template <typename Row> void set(pack::Table<Row> table, const std::type_identity_t<Row>& row) {
        (motion_.rows(table).empty() ? motion_.extend(table, 1) : motion_.edit(table))[0] = row;
    }

private:
    static std::uint32_t whole_ticks(double ticks) {
        return static_cast<std::uint32_t>(std::clamp(std::round(ticks), 0.0, 2e9));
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
        }
        return {ticks_of(window.start), ticks_of(window.end)};
    }

    /// A bone that no track drives, such as a blade's tip, gets a track without keys.
    void add_attack_track(const Name& bone) {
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
                    suggestion(bone.value, names));
            return;
        }
        if (found == tracks.end()) {
            const animpack_text name = motion_.add_text(skeleton_->text(bones.bones[number].name));
            motion_.add_row(tables::tracks, {name, -1, -1, number, 0});
        }
        motion_.add_row(tables::attack_tracks, track);
    }

    const Combat& combat_;
    const Reporter& report_;
    const Content* skeleton_;
    Content& motion_;
    pack::Motion header_;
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
    for (const Attack& attack : combat.attacks) {
        adder.add_attack(attack);
    }
    for (const Event& event : combat.events) {
        if (event.type == ANIMPACK_EVENT_EFFECT) {
            sprites::validate_effect(event.name, event.time.at, settings, report);
        }
    }
    adder.add_events(combat.events);
    if (const std::optional<Move>& move = combat.move) {
        adder.set(tables::move, {move->type, move->from_state, move->to_state, move->variant.value,
                                 static_cast<std::uint16_t>(move->first_level)});
        for (const Shortcut& shortcut : move->shortcuts) {
            motion.add_row(tables::shortcuts, {shortcut.from_state, shortcut.blend_ticks, shortcut.replaces_atomic});
        }
    }
    for (const std::string& name : combat.follow_ups) {
        motion.add_row(tables::follow_ups, motion.add_text(name));
    }
    if (const std::optional<Throw>& thrown = combat.throw_data) {
        validate_throw(thrown->distance, thrown->angle, true, report);
        adder.set(tables::throw_data, oni::lower_throw(*thrown));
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
