// Plays from one animation into the next, by `next` or from the buffer.
#include "runtime/playback/events.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

using namespace animc::pack;

namespace {

/// A change of animation, at a time in the one that is left.
struct Handover {
    double seconds;
    animpack_asset asset;
    bool from_buffer;
};

/// The next moment after `elapsed` at which the animation ends or its loop closes.
Ticks next_end(const animpack_timeline& timeline, Ticks elapsed) {
    if (timeline.loop == 0 || elapsed < timeline.length) {
        return timeline.length;
    }
    return elapsed + timeline.loop - (elapsed - timeline.length) % timeline.loop;
}

/// The next tick on which the combat flags may be others.
Ticks next_change(const animpack_timeline& timeline, Ticks elapsed) {
    const Visit visit = visit_at(timeline, elapsed);
    if (timeline.kind == ANIMPACK_CLIP) {
        return visit.end;
    }
    const animpack_motion& motion = timeline.as.motion;
    std::uint32_t change = motion.tick_count;
    for (const animpack_window& window : std::span(motion.windows, motion.window_count)) {
        for (const std::uint32_t edge : {window.start, window.end}) {
            change = edge > visit.tick ? std::min(change, edge) : change;
        }
    }
    return elapsed + (change - visit.tick);
}

/// The first tick up to `last` on which a buffered animation may start.
std::optional<Ticks> first_opening(const animpack_timeline& timeline, Ticks elapsed, Ticks last) {
    const Ticks end = next_end(timeline, elapsed);
    const Laps laps = laps_of(timeline);
    const Ticks nothing_new = std::min(end, std::max(elapsed, laps.start) + laps.length);
    for (; elapsed < nothing_new && elapsed <= last; elapsed = next_change(timeline, elapsed)) {
        animpack_combat combat;
        animpack_combat_at(&timeline, to_seconds(timeline, elapsed), &combat);
        if ((combat.flags & ANIMPACK_CANCELABLE) != 0) {
            return elapsed;
        }
    }
    return end <= last ? std::optional(end) : std::nullopt;
}

std::optional<Handover> next_handover(const animpack_timeline& timeline, const animpack_player& player, double step) {
    const auto not_before_now = [&](Ticks tick) { return std::max(player.seconds, to_seconds(timeline, tick)); };
    if (player.buffered != ANIMPACK_NONE) {
        const Ticks last = tick_holding(timeline, player.seconds + std::min(step, player.buffer_seconds));
        if (const auto opening = first_opening(timeline, tick_holding(timeline, player.seconds), last)) {
            return Handover{not_before_now(*opening), player.buffered, true};
        }
    }
    if (timeline.next != ANIMPACK_NONE && has_ended(timeline, tick_holding(timeline, player.seconds + step))) {
        return Handover{not_before_now(timeline.length), timeline.next, false};
    }
    return std::nullopt;
}

/// Sees by Brent's method when `next` leads in a circle, so that a long step need not play every round.
class Rounds {
public:
    /// Call it on entering each asset. It takes whole rounds off `seconds` once their events need only be counted.
    void skip(animpack_player& player, double played, double& seconds, List<animpack_event>& events) {
        round_seconds_ += played;
        if (player.asset == mark_) {
            const std::size_t per_round = events.count() - events_at_mark_;
            if (per_round == 0 || events.is_full()) {
                const double rest = std::fmod(seconds, round_seconds_);
                const auto rounds =
                    static_cast<std::size_t>(std::min(std::round((seconds - rest) / round_seconds_), 0x1p53));
                events.skip(rounds * per_round);
                player.starts += static_cast<std::uint32_t>(rounds * (steps_ + 1));
                seconds = rest;
            }
        } else if (++steps_ < patience_) {
            return;
        } else {
            patience_ *= 2;
        }
        mark_ = player.asset;
        steps_ = 0;
        round_seconds_ = 0;
        events_at_mark_ = events.count();
    }

private:
    animpack_asset mark_ = ANIMPACK_NONE;
    std::uint64_t steps_ = 0, patience_ = 1;
    double round_seconds_ = 0;
    std::size_t events_at_mark_ = 0;
};

} // namespace

animpack_player animpack_play(animpack_asset asset) {
    return {asset, ANIMPACK_NONE, 0, 0, 0};
}

void animpack_buffer(animpack_player* player, animpack_asset asset, double keep_seconds) {
    player->buffered = asset;
    player->buffer_seconds = keep_seconds;
}

animpack_status animpack_advance(const animpack* pack, animpack_player* player, double seconds, animpack_event* events,
                                 size_t capacity, size_t* event_count) {
    if (!std::isfinite(seconds) || seconds < 0) {
        return ANIMPACK_INVALID_ARGUMENT;
    }
    List list(events, capacity);
    animpack_player moved = *player;
    for (Rounds rounds;;) {
        animpack_timeline timeline;
        if (const animpack_status status = animpack_get_timeline(pack, moved.asset, &timeline)) {
            return status;
        }
        const std::optional<Handover> handover = next_handover(timeline, moved, seconds);
        const double until = handover ? handover->seconds : moved.seconds + seconds;
        add_events(timeline, first_tick_from(timeline, moved.seconds), first_tick_from(timeline, until), list);
        seconds = std::max(0.0, seconds - (until - moved.seconds));
        moved.buffer_seconds -= until - moved.seconds;
        if (moved.buffer_seconds < 0 || (handover && handover->from_buffer)) {
            animpack_buffer(&moved, ANIMPACK_NONE, 0);
        }
        if (!handover) {
            moved.seconds = until;
            break;
        }
        moved.asset = handover->asset;
        ++moved.starts;
        if (moved.buffered == ANIMPACK_NONE) {
            rounds.skip(moved, until - moved.seconds, seconds, list);
        }
        moved.seconds = 0;
    }
    *player = moved;
    if (event_count != nullptr) {
        *event_count = list.count();
    }
    return ANIMPACK_OK;
}

animpack_status animpack_carry_over(const animpack* from, const animpack* to, animpack_player* player) {
    player->asset = animpack_counterpart(from, to, player->asset);
    player->buffered = animpack_counterpart(from, to, player->buffered);
    return player->asset == ANIMPACK_NONE ? ANIMPACK_NOT_FOUND : ANIMPACK_OK;
}
