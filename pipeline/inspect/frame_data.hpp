// A move's frame data, as docs/frame-data.md defines it. All times are ticks of playback from 0.
#pragma once

#include "pipeline/inspect/pack_file.hpp"

namespace animc {

/// The end is excluded.
struct TickRange {
    std::uint64_t start = 0, end = 0;

    [[nodiscard]] std::uint64_t length() const { return end - start; }
    bool operator==(const TickRange&) const = default;
};

struct HitWindow {
    TickRange ticks;
    float damage = 0;
    std::uint64_t stun = 0, block_stun = 0; // 0 if the data gives none
    bool knocks_down = false;
    bool is_late = false; // a later part of the hit before it: only one of them can land

    bool operator==(const HitWindow&) const = default;
};

/// While a move cannot be hit by, or may be cancelled into, some categories of move.
struct StateWindow {
    TickRange ticks;
    std::uint32_t categories = ANIMPACK_ALL_CATEGORIES;
    std::int32_t number = -1; // one more OMF animation to cancel into

    bool operator==(const StateWindow&) const = default;
};

enum class TimeUnit : bool { ticks, ms };

struct FrameData {
    std::string_view name, input; // these point into the pack; the input is an OMF move's
    std::string_view next;        // what follows its end, if anything does
    std::string type;             // an OMF move's category, or a motion's move type
    TimeUnit unit = TimeUnit::ticks;
    double tick_seconds = 0;
    std::uint64_t total = 0; // until it ends, or its loop first closes
    bool loops = false;
    bool is_throw = false;
    bool is_partial = false; // it changes too often to follow, so only its start is described

    // Each is ordered by its start. Only hits can overlap.
    std::vector<HitWindow> hits;
    std::vector<StateWindow> invulnerable, cancel;

    // Empty if the data does not give them. The first three add up to the total.
    std::optional<std::uint64_t> startup, active, recovery;
    std::optional<float> damage;                   // of all its hits
    std::optional<std::uint64_t> stun, block_stun; // of its last hit, like the rest
    std::optional<std::int64_t> on_hit, on_block;
    bool knocks_down = false;
};

inline bool has_frame_data(std::uint32_t kind) {
    return kind == ANIMPACK_CLIP || kind == ANIMPACK_MOTION;
}

/// Of a clip or motion. Its cost follows the frames and windows, not the ticks.
FrameData frame_data(const PackFile& pack, animpack_asset asset);

/// The middle of a tick, which no rounding takes out of it.
double seconds_at(const animpack_timeline& timeline, std::uint64_t tick);

TimeUnit unit_of(double tick_seconds);
std::string_view unit_name(TimeUnit unit);

// Two of One Must Fall's move categories.
inline constexpr std::uint8_t omf_throw = 2;
inline constexpr std::uint8_t omf_projectile = 8;

/// The names of the OMF move categories in a mask.
std::vector<std::string> category_names(std::uint32_t categories);

} // namespace animc
