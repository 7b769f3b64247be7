// Where playback stands after a number of ticks, through directions, repeats, loops and jumps.
#pragma once

#include <animpack.h>

#include <cstdint>

namespace animc::pack {

using Ticks = std::uint64_t;

/// An unbroken stay on one frame. Each tick of a motion counts as a frame.
struct Visit {
    std::uint32_t frame = 0;
    std::uint32_t tick = 0; // on the asset's own axis
    Ticks begin = 0;        // since the start of playback
    Ticks end = 0;
};

inline bool has_ended(const animpack_timeline& timeline, Ticks elapsed) {
    return timeline.loop == 0 && elapsed >= timeline.length;
}

/// From `start` on, and until it ends, playback repeats itself every `length` ticks. That is 0 if it does not.
struct Laps {
    Ticks start = 0;
    Ticks length = 0;
};

Laps laps_of(const animpack_timeline& timeline);

/// The visit that holds `elapsed`, which must not be past the end.
Visit visit_at(const animpack_timeline& timeline, Ticks elapsed);

/// An OMF tag's value on the last frame played that had it, or 0. `elapsed` must not be past the end.
int last_played_value(const animpack_timeline& timeline, Ticks elapsed, animpack_tag_name name);

/// The tick that holds a time, and the first that starts at or after it. Both forgive the rounding of summed steps.
Ticks tick_holding(const animpack_timeline& timeline, double seconds);
Ticks first_tick_from(const animpack_timeline& timeline, double seconds);

inline double to_seconds(const animpack_timeline& timeline, Ticks ticks) {
    return static_cast<double>(ticks) * timeline.tick_seconds;
}

} // namespace animc::pack
