#include "runtime/playback/course.hpp"

#include "runtime/playback/frames.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace animc::pack {
namespace {

/// A stretch of a clip's ticks, [low, high), played straight through in one direction.
struct Leg {
    std::uint32_t low = 0;
    std::uint32_t high = 0;
    bool backwards = false;

    [[nodiscard]] Ticks length() const { return high - low; }
};

/// A sprite clip plays its first pass, then the other two by turns.
struct Passes {
    Leg first, odd, even;
};

Passes passes_of(const animpack_clip& clip) {
    const std::uint32_t total = total_ticks(clip);
    const std::uint32_t direction = clip.sprite.direction;
    const Leg first{0, total, direction == ANIMPACK_REVERSE || direction == ANIMPACK_PINGPONG_REVERSE};
    if (direction == ANIMPACK_FORWARD) {
        const Leg again{frame_start(clip, clip.sprite.loop_to), total};
        return {first, again, again};
    }
    if (direction == ANIMPACK_REVERSE || clip.frame_count == 1) {
        return {first, first, first};
    }
    // A turn does not show the end frame twice.
    const Leg back{0, frame_start(clip, clip.frame_count - 1), true};
    const Leg forth{frame_start(clip, 1), total};
    return first.backwards ? Passes{first, forth, back} : Passes{first, back, forth};
}

void measure_sprite_clip(animpack_timeline& timeline) {
    const animpack_clip& clip = timeline.as.clip;
    const auto [first, odd, even] = passes_of(clip);
    const Ticks repeat = clip.sprite.repeat;
    if (repeat > 0) {
        timeline.length = first.length() + repeat / 2 * odd.length() + (repeat - 1) / 2 * even.length();
        timeline.next = clip.sprite.next;
    } else if (odd.backwards == even.backwards) {
        timeline.length = first.length();
        timeline.loop = odd.length();
    } else {
        timeline.length = timeline.loop = odd.length() + even.length();
    }
}

/// The leg that holds `elapsed`, which becomes the time into it.
Leg sprite_leg(const animpack_clip& clip, Ticks& elapsed) {
    const auto [first, odd, even] = passes_of(clip);
    if (elapsed < first.length()) {
        return first;
    }
    elapsed = (elapsed - first.length()) % (odd.length() + even.length());
    if (elapsed < odd.length()) {
        return odd;
    }
    elapsed -= odd.length();
    return even;
}

/// Follows an OMF string from jump to jump.
class Jumps {
public:
    explicit Jumps(const animpack_timeline& timeline)
        : clip_(&timeline.as.clip), first_(timeline.jumps[0]), end_(timeline.jumps[1]) {}

    [[nodiscard]] std::uint32_t tick() const { return tick_; }
    [[nodiscard]] Ticks elapsed() const { return elapsed_; }
    [[nodiscard]] bool ended() const { return tick_ >= total_ticks(*clip_); }

    /// Plays up to and including the next jump.
    Leg advance() {
        Leg leg{tick_, total_ticks(*clip_)};
        tick_ = leg.high;
        for (std::uint32_t frame = std::max(first_, animpack_frame_at(clip_, leg.low)); frame < end_; ++frame) {
            const std::uint32_t start = frame_start(*clip_, frame);
            const std::optional<std::uint32_t> target = jump_from(*clip_, frame);
            if (target && start < clip_->frame_ends[frame]) {
                leg.high = std::max(leg.low, start) + 1;
                tick_ = *target;
                break;
            }
        }
        elapsed_ += leg.length();
        return leg;
    }

private:
    const animpack_clip* clip_;
    std::uint32_t first_, end_; // no frame outside these jumps
    std::uint32_t tick_ = 0;
    Ticks elapsed_ = 0;
};

/// So that no query looks for a jump frame by frame. Most strings have one or none.
void find_jumps(animpack_timeline& timeline) {
    const animpack_clip& clip = timeline.as.clip;
    const std::span ends(clip.omf.tag_ends, clip.frame_count);
    for (std::uint32_t tag = 0; !ends.empty() && tag < ends.back(); ++tag) {
        if (name_of(clip.omf.tags[tag]) == "d"_tag) {
            const auto frame = static_cast<std::uint32_t>(std::ranges::upper_bound(ends, tag) - ends.begin());
            timeline.jumps[0] = timeline.jumps[1] == 0 ? frame : timeline.jumps[0];
            timeline.jumps[1] = frame + 1;
        }
    }
}

// Floyd's cycle finding, as there is no memory to mark the jumps already taken.
void measure_omf_clip(animpack_timeline& timeline) {
    find_jumps(timeline);
    Jumps slow(timeline);
    Jumps fast = slow;
    do {
        fast.advance();
        fast.advance();
        if (fast.ended()) {
            timeline.length = fast.elapsed();
            return;
        }
        slow.advance();
    } while (slow.tick() != fast.tick());
    slow = Jumps(timeline);
    Leg way_in;
    while (slow.tick() != fast.tick()) {
        way_in = slow.advance();
        fast.advance();
    }
    const Ticks intro = slow.elapsed();
    Leg way_round;
    do {
        way_round = slow.advance();
    } while (slow.tick() != fast.tick());
    timeline.loop = slow.elapsed() - intro;
    // Where both end on the same jump, the way in has already played part of the loop.
    timeline.length =
        slow.elapsed() - (way_in.high == way_round.high ? std::min(way_in.length(), way_round.length()) : 0);
}

Leg omf_leg(const animpack_timeline& timeline, Ticks& elapsed) {
    if (elapsed >= timeline.length) {
        elapsed = timeline.length - timeline.loop + (elapsed - timeline.length) % timeline.loop;
    }
    Jumps jumps(timeline);
    Leg leg = jumps.advance();
    for (; elapsed >= leg.length(); leg = jumps.advance()) {
        elapsed -= leg.length();
    }
    return leg;
}

Ticks whole_ticks(double ticks) {
    constexpr double most = 0x1p53;
    return ticks > 0 ? static_cast<Ticks>(std::min(ticks, most)) : 0;
}

constexpr double rounding = 1e-4; // of a tick

} // namespace

Laps laps_of(const animpack_timeline& timeline) {
    if (timeline.loop != 0 || timeline.kind == ANIMPACK_MOTION || timeline.as.clip.is_omf) {
        return {timeline.length, timeline.loop};
    }
    // One tick on, because whether a tick enters a frame depends on the tick before.
    const auto [first, odd, even] = passes_of(timeline.as.clip);
    return {first.length() + 1, odd.length() + even.length()};
}

Visit visit_at(const animpack_timeline& timeline, Ticks elapsed) {
    if (timeline.kind == ANIMPACK_MOTION) {
        const auto tick = static_cast<std::uint32_t>(elapsed % timeline.length);
        return {tick, tick, elapsed, elapsed + 1};
    }
    const animpack_clip& clip = timeline.as.clip;
    Ticks into = elapsed;
    const Leg leg = clip.is_omf ? omf_leg(timeline, into) : sprite_leg(clip, into);
    const auto tick = static_cast<std::uint32_t>(leg.backwards ? leg.high - 1 - into : leg.low + into);
    const std::uint32_t frame = animpack_frame_at(&clip, tick);
    const Ticks below = tick - std::max(leg.low, frame_start(clip, frame));
    const Ticks above = std::min(leg.high, clip.frame_ends[frame]) - 1 - tick;
    return {frame, tick, elapsed - (leg.backwards ? above : below), elapsed + 1 + (leg.backwards ? below : above)};
}

int last_played_value(const animpack_timeline& timeline, Ticks elapsed, animpack_tag_name name) {
    const animpack_clip& clip = timeline.as.clip;
    // Every lap after the first follows a whole lap, so the second stands for them all.
    if (elapsed >= timeline.length) {
        elapsed = timeline.length + (elapsed - timeline.length) % timeline.loop;
    }
    int value = 0;
    for (Jumps jumps(timeline); jumps.elapsed() <= elapsed;) {
        const Ticks left = elapsed - jumps.elapsed();
        const Leg leg = jumps.advance();
        for (std::uint32_t tick = leg.low; tick < leg.high && tick - leg.low <= left;) {
            const std::uint32_t frame = animpack_frame_at(&clip, tick);
            value = FrameTags(clip, frame).value_or(name, value);
            tick = clip.frame_ends[frame];
        }
    }
    return value;
}

Ticks tick_holding(const animpack_timeline& timeline, double seconds) {
    return whole_ticks(seconds / timeline.tick_seconds + rounding);
}

Ticks first_tick_from(const animpack_timeline& timeline, double seconds) {
    return whole_ticks(std::ceil(seconds / timeline.tick_seconds - rounding));
}

} // namespace animc::pack

animpack_status animpack_get_timeline(const animpack* pack, animpack_asset asset, animpack_timeline* timeline) {
    timeline->length = timeline->loop = 0;
    timeline->next = ANIMPACK_NONE;
    timeline->jumps[0] = timeline->jumps[1] = 0;
    animpack_status status = animpack_get_clip(pack, asset, &timeline->as.clip);
    if (status == ANIMPACK_OK) {
        timeline->kind = ANIMPACK_CLIP;
        timeline->tick_seconds = timeline->as.clip.tick_seconds;
        (timeline->as.clip.is_omf ? animc::pack::measure_omf_clip : animc::pack::measure_sprite_clip)(*timeline);
    } else if (status == ANIMPACK_WRONG_KIND) {
        status = animpack_get_motion(pack, asset, &timeline->as.motion);
        if (status == ANIMPACK_OK) {
            timeline->kind = ANIMPACK_MOTION;
            timeline->tick_seconds = timeline->as.motion.tick_seconds;
            timeline->length = timeline->as.motion.tick_count;
            timeline->loop = timeline->as.motion.loops ? timeline->length : 0;
        }
    }
    return status;
}
