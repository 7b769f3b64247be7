#include "fight.hpp"

#include "ids.h"

#include <cmath>
#include <cstdio>
#include <numbers>

namespace sparring {
namespace {

namespace runtime = animc::runtime;

constexpr double buffer_seconds = 0.3;
constexpr float pixels_per_unit = 2;

bool plays(const Pack& pack, const Fighter& fighter, animpack_id clip) {
    return fighter.player.asset == pack.find_id(clip);
}

void play(const Pack& pack, Fighter& fighter, animpack_id clip) {
    if (!plays(pack, fighter, clip)) {
        fighter.player = animpack_play(pack.find_id(clip));
    }
}

bool is_free(const Pack& pack, const Fighter& fighter) {
    return plays(pack, fighter, IDS_ROBOT_IDLE) || plays(pack, fighter, IDS_ROBOT_WALK) ||
           plays(pack, fighter, IDS_ROBOT_RETREAT);
}

/// Movesets think in three dimensions. The stage runs along their X axis.
animpack_placement placement_of(const Fighter& fighter) {
    return {{fighter.x / pixels_per_unit, 0, 0}, fighter.facing * std::numbers::pi_v<float> / 2};
}

bool try_throw(const Pack& pack, std::uint32_t random, Fighter& thrower, Fighter& victim) {
    const animpack_moveset moveset = *pack.moveset(pack.find_id(IDS_THROWS_MOVES));
    const animpack_stance standing{IDS_state_Standing, 0};
    const animpack_throw_query query{IDS_type_PunchForward, standing, standing, ANIMPACK_ANY_LEVEL, random};
    animpack_placement thrower_place = placement_of(thrower);
    animpack_placement victim_place = placement_of(victim);
    animpack_throw_band band;
    if ((combat_of(pack, victim.player).flags & ANIMPACK_INVINCIBLE) != 0 ||
        !animpack_choose_throw(&moveset, &query, &thrower_place, &victim_place, &band)) {
        return false;
    }
    animpack_place_victim(&band.entry->data, &thrower_place, &victim_place);
    victim.facing = std::sin(victim_place.facing) < 0 ? -1 : 1;
    victim.flight = {animpack_play(band.victim_motion), victim_place.position[0] * pixels_per_unit, 0};
    for (const animpack_attack& attack : runtime::attacks(*pack.motion(band.entry->motion))) {
        victim.flight.damage += attack.damage;
    }
    victim.stun_seconds = 0;
    play(pack, thrower, IDS_ROBOT_HEAVE);
    play(pack, victim, IDS_ROBOT_TUMBLE);
    return true;
}

void obey(const Pack& pack, const Input& input, std::uint32_t random, Fighter& fighter, Fighter& other) {
    if (is_free(pack, fighter)) {
        fighter.hits_in_a_row = 0;
        fighter.facing = other.x < fighter.x ? -1 : 1;
        const float forward = static_cast<float>(input.direction) * fighter.facing;
        if (input.punch && forward > 0 && try_throw(pack, random, fighter, other)) {
            return;
        }
        const animpack_id stride = forward > 0 ? IDS_ROBOT_WALK : IDS_ROBOT_RETREAT;
        play(pack, fighter, input.direction == 0 ? IDS_ROBOT_IDLE : stride);
    }
    // A looping clip lets the buffer in at the end of each lap, which would cut a stun or a flight short.
    const bool is_helpless = fighter.stun_seconds > 0 || fighter.health <= 0 || plays(pack, fighter, IDS_ROBOT_TUMBLE);
    if (!is_helpless && (input.punch || input.kick)) {
        const animpack_id punch = plays(pack, fighter, IDS_ROBOT_JAB) ? IDS_ROBOT_CROSS : IDS_ROBOT_JAB;
        animpack_buffer(&fighter.player, pack.find_id(input.kick ? IDS_ROBOT_KICK : punch), buffer_seconds);
    }
}

void wound(const Pack& pack, float damage, Fighter& fighter) {
    fighter.health = std::max(0.0F, fighter.health - damage);
    ++fighter.hits_in_a_row;
    if (fighter.health <= 0) {
        fighter.stun_seconds = 0;
        play(pack, fighter, IDS_ROBOT_KNOCKED_OUT);
    }
}

void fly(const Pack& pack, Fighter& fighter) {
    Flight& flight = fighter.flight;
    const animpack_motion motion = *pack.motion(flight.player.asset);
    std::array<animpack_event, 4> room{};
    const std::span events = *pack.advance(flight.player, step_seconds, room);
    if (motion.track_count == 1) {
        animpack_transform pose;
        animpack_sample_tracks(&motion, flight.player.seconds, &pose);
        fighter.x = flight.start_x + pose.translation[2] * pixels_per_unit * fighter.facing;
        fighter.y = pose.translation[1] * pixels_per_unit;
        fighter.tilt = 2 * std::atan2(pose.rotation[0], pose.rotation[3]);
    }
    const auto is_slam = [](const animpack_event& event) { return std::string_view(event.name) == "slam"; };
    if (std::ranges::any_of(events, is_slam) || combat_of(pack, flight.player).finished) {
        fighter.y = fighter.tilt = 0;
        play(pack, fighter, IDS_ROBOT_GET_UP);
        wound(pack, flight.damage, fighter);
        flight = {};
    }
}

void animate(const Pack& pack, Fighter& fighter) {
    const std::uint32_t starts = fighter.player.starts;
    if (pack.advance(fighter.player, step_seconds) && fighter.player.starts != starts) {
        fighter.has_landed = false;
    }
    const animpack_combat combat = combat_of(pack, fighter.player);
    std::array<float, 2> move{};
    animpack_apply_movement(&combat, fighter.facing, static_cast<float>(step_seconds), fighter.velocity.data(),
                            move.data());
    fighter.x += move[0];
    if (fighter.flight.player.asset != ANIMPACK_NONE) {
        fly(pack, fighter);
    }
    if (fighter.stun_seconds > 0 && (fighter.stun_seconds -= step_seconds) <= 0) {
        play(pack, fighter, IDS_ROBOT_IDLE);
    }
}

void keep_apart(Fighter& a, Fighter& b) {
    const float overlap = 2 * body.half_width - std::abs(a.x - b.x);
    if (overlap > 0 && a.flight.player.asset == ANIMPACK_NONE && b.flight.player.asset == ANIMPACK_NONE) {
        const float push = std::copysign(overlap / 2, b.x - a.x);
        a.x -= push;
        b.x += push;
    }
    for (Fighter* fighter : {&a, &b}) {
        fighter->x = std::clamp(fighter->x, body.half_width, stage_width - body.half_width);
    }
}

void strike(const Pack& pack, const animpack_hit& hit, Fighter& attacker, Fighter& victim, Spark& spark) {
    if (attacker.has_landed || !animpack_boxes_overlap(hit.box, body_of(victim))) {
        return;
    }
    const animpack_combat defence = combat_of(pack, victim.player);
    const animpack_outcome outcome = animpack_resolve_hit(&hit, attacker.facing, &defence);
    if (!outcome.landed) {
        return;
    }
    attacker.has_landed = true;
    spark = {animpack_play(pack.find_id(IDS_ROBOT_SPARK)), hit.box.x + hit.box.half_width * attacker.facing, hit.box.y};
    if (outcome.interrupted) {
        victim.player = animpack_play(pack.find_id(IDS_ROBOT_HURT));
        victim.stun_seconds = std::max<double>(outcome.stun_seconds, step_seconds);
        victim.velocity[0] = outcome.knockback[0];
    }
    wound(pack, outcome.damage, victim);
}

bool has_everything(const Pack& pack) {
    constexpr std::array clips{IDS_ROBOT_IDLE,   IDS_ROBOT_WALK,        IDS_ROBOT_RETREAT, IDS_ROBOT_JAB,
                               IDS_ROBOT_CROSS,  IDS_ROBOT_KICK,        IDS_ROBOT_HEAVE,   IDS_ROBOT_HURT,
                               IDS_ROBOT_TUMBLE, IDS_ROBOT_KNOCKED_OUT, IDS_ROBOT_GET_UP,  IDS_ROBOT_SPARK,
                               IDS_ROBOT_STAGE};
    return pack.image(pack.find_id(IDS_ROBOT_IMAGE)) && pack.moveset(pack.find_id(IDS_THROWS_MOVES)) &&
           std::ranges::none_of(clips,
                                [&](animpack_id id) { return runtime::frames(*pack.clip(pack.find_id(id))).empty(); });
}

} // namespace

std::optional<Pack> open_pack(const char* path) {
    auto pack = Pack::open_file(path);
    if (!pack || !has_everything(*pack)) {
        std::fprintf(stderr, "%s: %s\n", path, pack ? "it lacks some of this game's assets" : pack.message());
        return std::nullopt;
    }
    return std::move(*pack);
}

Fight start(const Pack& pack) {
    const animpack_player idle = animpack_play(pack.find_id(IDS_ROBOT_IDLE));
    return {{{{.player = idle, .x = 80, .facing = 1}, {.player = idle, .x = 160, .facing = -1}}}};
}

void step(const Pack& pack, const Inputs& inputs, Fight& fight) {
    auto& [one, two] = fight.fighters;
    // The step count stands in for a random number, so that a replay repeats.
    obey(pack, inputs[0], fight.steps, one, two);
    obey(pack, inputs[1], fight.steps, two, one);
    animate(pack, one);
    animate(pack, two);
    keep_apart(one, two);
    if (pack.advance(fight.spark.player, step_seconds) && combat_of(pack, fight.spark.player).finished) {
        fight.spark = {};
    }
    // Both hits are read before either lands, so that the fighters can trade blows.
    const std::array hits{live_hit(pack, one), live_hit(pack, two)};
    for (std::size_t side = 0; side < hits.size(); ++side) {
        if (const std::optional<animpack_hit>& hit = hits[side]) {
            strike(pack, *hit, fight.fighters[side], fight.fighters[1 - side], fight.spark);
        }
    }
    ++fight.steps;
}

void carry_over(const Pack& from, const Pack& to, Fight& fight) {
    auto& [one, two] = fight.fighters;
    for (animpack_player* player :
         {&one.player, &two.player, &one.flight.player, &two.flight.player, &fight.spark.player}) {
        if (player->asset != ANIMPACK_NONE && animpack_carry_over(from.get(), to.get(), player) != ANIMPACK_OK) {
            fight = start(to);
            return;
        }
    }
}

animpack_combat combat_of(const Pack& pack, const animpack_player& player) {
    return runtime::combat_at(*pack.timeline(player.asset), player.seconds);
}

std::optional<animpack_hit> live_hit(const Pack& pack, const Fighter& fighter) {
    animpack_hit hit;
    if (runtime::hits_at(*pack.timeline(fighter.player.asset), fighter.player.seconds, {&hit, 1}).empty()) {
        return std::nullopt;
    }
    hit.box = animpack_place_box(hit.box, fighter.x, fighter.y, fighter.facing);
    return hit;
}

} // namespace sparring
