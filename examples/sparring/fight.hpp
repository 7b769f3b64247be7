// The rules of the fight. Nothing here knows of a window, a keyboard or a clock.
#pragma once

#include <animpack.hpp>

#include <array>
#include <optional>

namespace sparring {

using animc::runtime::Pack;

constexpr double step_seconds = 1.0 / 60;
constexpr int stage_width = 240;
constexpr float full_health = 100;
/// Where a fighter can be hit. Its centre is the fighter's position.
constexpr animpack_box body{0, 0, 11, 26};

struct Input {
    int direction = 0;                // -1 for left and 1 for right, while held
    bool punch = false, kick = false; // on the step of the press
};
using Inputs = std::array<Input, 2>;

/// A thrown fighter follows a motion from where it was grabbed.
struct Flight {
    animpack_player player = animpack_play(ANIMPACK_NONE);
    float start_x = 0, damage = 0;
};

struct Fighter {
    animpack_player player{};
    float x = 0, y = 0, facing = 1, tilt = 0; // y is up from standing; the tilt is forward, in radians
    std::array<float, 2> velocity{};
    float health = full_health;
    double stun_seconds = 0;
    int hits_in_a_row = 0;   // taken without recovering
    bool has_landed = false; // its present attack
    Flight flight;
};

struct Spark {
    animpack_player player = animpack_play(ANIMPACK_NONE);
    float x = 0, y = 0;
};

/// Plain data, so that a copy is a saved game.
struct Fight {
    std::array<Fighter, 2> fighters;
    Spark spark;
    std::uint32_t steps = 0;
};

/// Opens a pack and checks that it has all that the fight needs. Says why on stderr if not.
std::optional<Pack> open_pack(const char* path);

Fight start(const Pack& pack);
void step(const Pack& pack, const Inputs& inputs, Fight& fight);
/// Moves a fight to a rebuilt pack, or starts again if something that was playing is gone.
void carry_over(const Pack& from, const Pack& to, Fight& fight);

animpack_combat combat_of(const Pack& pack, const animpack_player& player);
/// What the fighter's present frame hits with, its box placed on the stage.
std::optional<animpack_hit> live_hit(const Pack& pack, const Fighter& fighter);

inline animpack_box body_of(const Fighter& fighter) {
    return animpack_place_box(body, fighter.x, fighter.y, fighter.facing);
}

} // namespace sparring
