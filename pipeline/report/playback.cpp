#include "pipeline/report/playback.hpp"

#include "pipeline/inspect/frame_data.hpp"
#include "pipeline/report/tiles.hpp"

#include <animpack.hpp>

#include <map>
#include <set>

namespace animc::report {
namespace {

constexpr std::uint64_t most_omf_ticks = 65'536;
constexpr std::size_t most_hits = 65'536; // over all the steps of a motion, whose attacks may overlap

State state_at(const animpack_timeline& timeline, std::uint64_t tick) {
    const double seconds = seconds_at(timeline, tick);
    return {runtime::combat_at(timeline, seconds), listed<animpack_hit>(animpack_hits_at, &timeline, seconds)};
}

/// A clip comes back to its frames, and each has one state.
class FrameStates {
public:
    explicit FrameStates(std::vector<State>& states) : states_(states) {}

    template <typename Make> std::size_t of(std::uint32_t frame, Make make) {
        const auto [found, is_new] = by_frame_.try_emplace(frame, states_.size());
        if (is_new) {
            states_.push_back(make());
        }
        return found->second;
    }

private:
    std::vector<State>& states_;
    std::unordered_map<std::uint32_t, std::size_t> by_frame_;
};

class Blends {
public:
    Blends(std::vector<Blend>& blends, const animpack_palette& palette) : blends_(blends), palette_(palette) {}

    std::optional<std::size_t> of(const animpack_palette_blend& blend) {
        if (blend.count == 0 || blend.level == 0) {
            return std::nullopt;
        }
        const auto [found, is_new] =
            known_.try_emplace({blend.first, blend.count, blend.reference, blend.level, blend.tint}, blends_.size());
        if (is_new) {
            animpack_palette blended = palette_;
            animpack_blend_palette(&blend, &blended);
            blends_.push_back({blend.first, palette_text(blended, blend.first, blend.count)});
        }
        return found->second;
    }

private:
    std::vector<Blend>& blends_;
    const animpack_palette& palette_;
    std::map<std::array<int, 5>, std::size_t> known_;
};

/// Follows slides and displacements. A velocity needs the engine's gravity and friction, so it is only stated.
void travel(const animpack_omf_step& step, float tick_seconds, std::array<float, 2>& position) {
    std::array<float, 2> velocity{};
    std::array<float, 2> move{};
    if (step.combat.movement_kind == ANIMPACK_DISPLACE) {
        animpack_apply_movement(&step.combat, 1, tick_seconds, velocity.data(), move.data());
    }
    for (std::size_t axis = 0; axis < position.size(); ++axis) {
        position[axis] = step.slides[axis] ? step.slide[axis] : position[axis] + move[axis];
    }
}

/// Asking a timeline for them would search the string for jumps again on every frame.
void add_frame_events(const animpack_clip& clip, std::uint32_t frame, Playback& playback) {
    for (animpack_event event : frame_events(clip, frame)) {
        event.seconds = static_cast<double>(playback.end) * clip.tick_seconds;
        playback.events.push_back(event);
    }
}

void add_timeline_events(const animpack_timeline& timeline, Playback& playback) {
    const double seconds = static_cast<double>(playback.end) * timeline.tick_seconds;
    playback.events.resize(std::min(most_steps, animpack_events_between(&timeline, 0, seconds, nullptr, 0)));
    runtime::events_between(timeline, 0, seconds, playback.events);
}

void play_omf_clip(const animpack_timeline& timeline, const animpack_palette& palette, Playback& playback) {
    const animpack_clip& clip = timeline.as.clip;
    FrameStates states(playback.states);
    Blends blends(playback.blends, palette);
    animpack_omf_player player = animpack_omf_start();
    animpack_omf_step step;
    Look look;
    for (; playback.end < std::min(timeline.length, most_omf_ticks) && playback.steps.size() < most_steps &&
           animpack_omf_tick(&clip, &player, nullptr, &step);
         ++playback.end) {
        travel(step, static_cast<float>(timeline.tick_seconds), look.position);
        look.scale = {step.flip_x ? -step.scale[0] : step.scale[0], step.flip_y ? -step.scale[1] : step.scale[1]};
        look.opacity = step.opacity;
        look.blend = clip.image == ANIMPACK_NONE ? std::nullopt : blends.of(step.blend);
        if (step.entered && playback.events.size() < most_steps) {
            add_frame_events(clip, step.combat.frame, playback);
        }
        if (step.entered || look != playback.steps.back().look) {
            const auto make = [&step] {
                return State{step.combat, std::vector(step.hit.point_count > 0 ? 1 : 0, step.hit)};
            };
            playback.steps.push_back({playback.end, states.of(step.combat.frame, make), look});
        }
    }
}

void play_sprite_clip(const animpack_timeline& timeline, Playback& playback) {
    FrameStates states(playback.states);
    while (playback.end < timeline.length && playback.steps.size() < most_steps) {
        const State state = state_at(timeline, playback.end);
        const std::uint32_t frame = state.combat.frame;
        playback.steps.push_back({playback.end, states.of(frame, [&state] { return state; })});
        playback.end += frame_length(timeline.as.clip, frame);
    }
    playback.end = std::min(playback.end, timeline.length);
    add_timeline_events(timeline, playback);
}

void play_motion(const animpack_timeline& timeline, Playback& playback) {
    const animpack_motion& motion = timeline.as.motion;
    std::set<std::uint64_t> changes{0, timeline.length};
    for (const animpack_window& window : std::span(motion.windows, motion.window_count)) {
        changes.insert({window.start, window.end});
    }
    for (const animpack_attack& attack : runtime::attacks(motion)) {
        changes.insert({attack.start, attack.end});
    }
    std::size_t hits = 0;
    for (auto change = changes.begin();
         *change < timeline.length && playback.steps.size() < most_steps && hits < most_hits;) {
        playback.steps.push_back({*change, playback.states.size()});
        hits += playback.states.emplace_back(state_at(timeline, *change)).hits.size();
        playback.end = *++change;
    }
    add_timeline_events(timeline, playback);
}

} // namespace

Playback play(const animpack_timeline& timeline, const Palettes& palettes) {
    Playback playback;
    if (timeline.kind == ANIMPACK_MOTION) {
        play_motion(timeline, playback);
    } else if (timeline.as.clip.is_omf) {
        play_omf_clip(timeline, palettes.of(timeline.as.clip.image), playback);
    } else {
        play_sprite_clip(timeline, playback);
    }
    return playback;
}

} // namespace animc::report
