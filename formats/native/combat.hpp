// What a native source can say of any motion, its own or an imported one. Times are in seconds unless named otherwise.
#pragma once

#include "formats/oni/throw.hpp"

#include <optional>

namespace animc::native {

using Name = Located<std::string>;
using oni::Throw;

/// By their numbers in the pack.
inline constexpr std::array<std::string_view, 13> event_type_names{
    "unknown", "effect", "user_data", "sound",  "footstep", "particle", "self_damage",
    "action",  "spawn",  "remove",    "switch", "lock_out", "music"};
/// By their bits in the pack.
inline constexpr std::array<std::string_view, 7> combat_flag_names{
    "interruptable", "invincible", "cancelable", "clears_iframes", "inert_box", "blocks_high", "blocks_low"};

struct Window {
    float start = 0, end = 0;
    bool counts_ticks = false;
    Span at;
};

struct Attack {
    /// What only Oni's attacks tend to have.
    struct Details {
        float stagger_time = 0;
        int priority = 0;
        std::vector<float> extents; // four numbers for each tick
    };

    Window window;
    std::vector<Name> bones;
    std::vector<Located<int>> tracks; // by their places, for those that a name does not single out
    float damage = 0, knockback = 0, stun_time = 0, block_stun_time = 0;
    std::uint32_t flags = 0, hit_type = 0;
    Details details;
};

struct Event {
    Located<float> time;
    std::optional<float> end;
    std::uint32_t type = 0;
    int value = 0;
    std::string name;
};

struct Shortcut {
    std::uint16_t from_state = 0, blend_ticks = 0, replaces_atomic = 0;
};

/// Types, states and variants have Oni's numbers.
struct Move {
    std::uint16_t type = 0, from_state = 0, to_state = 0;
    Located<std::uint16_t> variant;
    int first_level = 0;
    std::vector<Shortcut> shortcuts;
};

struct Combat {
    Name motion;
    std::optional<bool> loops;
    std::vector<Attack> attacks;
    std::vector<Window> invincible, cancelable, uninterruptable;
    std::vector<Event> events;
    std::optional<Move> move;
    std::optional<Throw> throw_data;
    std::vector<std::string> follow_ups;
};

} // namespace animc::native
