// A recording of the runtime playing a clip or motion, up to its end or until its loop first closes.
#pragma once

#include "pipeline/inspect/pictures.hpp"
#include "pipeline/output/json.hpp"

#include <array>

namespace animc::report {

/// What holds for one frame of a clip, or between two changes of a motion.
struct State {
    animpack_combat combat;
    std::vector<animpack_hit> hits;
};

/// What a One Must Fall string can change within a frame.
struct Look {
    std::array<float, 2> position{};
    std::array<float, 2> scale{1, 1}; // negative for a flip
    std::uint8_t opacity = 255;
    std::optional<std::size_t> blend;

    bool operator==(const Look&) const = default;
};

struct Step {
    std::uint64_t at = 0; // in ticks of playback
    std::size_t state = 0;
    Look look;
};

struct Blend {
    std::uint16_t first = 0;
    std::string colors;
};

struct Playback {
    std::vector<State> states;
    std::vector<Step> steps;
    std::vector<Blend> blends;
    std::vector<animpack_event> events;
    std::uint64_t end = 0; // short of the timeline's length if that is very long
};

inline constexpr std::size_t most_steps = 8192;

Playback play(const animpack_timeline& timeline, const Palettes& palettes);
void write_playback(const PackFile& pack, const animpack_timeline& timeline, const Playback& playback, Json& json);

} // namespace animc::report
