// Plays from one animation into the next, by `next` or from the buffer.
#include "runtime/playback/events.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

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

/// The first tick up to `last` on which a buffered animation may start.
std::optional<Ticks> first_opening(const animpack_timeline& timeline, Ticks elapsed, Ticks last) {
    const Ticks end = next_end(timeline, elapsed);
    for (; elapsed < end && elapsed <= last; elapsed = visit_at(timeline, elapsed).end) {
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

} // namespace

animpack_player animpack_play(animpack_asset asset) {
    return {asset, ANIMPACK_NONE, 0, 0};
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
    for (;;) {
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
        moved.seconds = 0;
    }
    *player = moved;
    if (event_count != nullptr) {
        *event_count = list.count();
    }
    return ANIMPACK_OK;
}

animpack_status animpack_carry_over(const animpack* from, const animpack* to, animpack_player* player) {
    const animpack_asset asset = animpack_counterpart(from, player->asset, to);
    if (asset == ANIMPACK_NONE) {
        return ANIMPACK_NOT_FOUND;
    }
    player->asset = asset;
    player->buffered = animpack_counterpart(from, player->buffered, to);
    return ANIMPACK_OK;
}
