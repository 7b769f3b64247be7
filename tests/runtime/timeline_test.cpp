// Sprite clips and motions through the combat view and the player.
#include "tests/runtime/built_pack.hpp"
#include "tests/support/sprite_files.hpp"

namespace animc::test {
namespace {

/// Frames of 10 ms, each with an effect named by its index.
std::string counted_clip(const std::string& fields, int frame_count) {
    std::string frames;
    for (int frame = 0; frame < frame_count; ++frame) {
        frames += fmt::format("{{duration_ms: 10, effect: '{}'}}, ", frame);
    }
    return fmt::format("clips: {{clip: {{frames: [{}], {}}}}}", frames, fields);
}

std::string names_of(std::span<const animpack_event> events) {
    std::string names;
    for (const animpack_event& event : events) {
        names += event.name;
    }
    return names;
}

TEST_CASE("Directions, repeats and loop points order a clip's frames") {
    const auto [fields, frame_count, expected] = GENERATE(table<std::string, int, std::string>({
        {"", 4, "012301230123"},
        {"direction: reverse", 4, "321032103210"},
        {"direction: pingpong", 4, "012321012321"},
        {"direction: pingpong_reverse", 4, "321012321012"},
        {"direction: pingpong", 2, "010101010101"},
        {"direction: pingpong", 1, "000000000000"},
        {"loop_to: 2", 4, "012323232323"},
        {"loop_to: 3", 4, "012333333333"},
        {"repeat: 1", 4, "0123"},
        {"repeat: 3, loop_to: 2", 4, "01232323"},
        {"repeat: 2, direction: reverse", 3, "210210"},
        {"repeat: 2, direction: pingpong", 4, "0123210"},
        {"repeat: 3, direction: pingpong_reverse", 4, "3210123210"},
    }));
    CAPTURE(fields, frame_count);
    const BuiltPack built(Files{{"a.anim.yaml", counted_clip(fields, frame_count)}});
    const animpack_timeline timeline = built.timeline("a/clip");
    std::string shown;
    for (int step = 0; step < 12 && !runtime::combat_at(timeline, step * 0.01).finished; ++step) {
        shown += std::to_string(runtime::combat_at(timeline, step * 0.01).frame);
    }
    CHECK(shown == expected);
    CHECK((timeline.loop == 0) == (expected.size() < 12));
    if (timeline.loop == 0) {
        CHECK(std::to_string(runtime::combat_at(timeline, 1e9).frame) == expected.substr(expected.size() - 1));
    }
    std::string changes = expected;
    changes.erase(std::unique(changes.begin(), changes.end()), changes.end());
    std::array<animpack_event, 16> room{};
    CHECK(names_of(runtime::events_between(timeline, 0, 0.12, room)) == changes);
}

TEST_CASE("A ping-pong shows its end frames once in a cycle") {
    const BuiltPack built(Files{{"a.anim.yaml", "clips: {swing: {direction: pingpong, frames: [{duration_ms: 100}, "
                                                "{duration_ms: 20}, {duration_ms: 30}, {duration_ms: 400}]}}"}});
    const animpack_timeline timeline = built.timeline("a/swing");
    CHECK(timeline.loop == 600);
    std::string shown;
    for (const int ms : {99, 100, 120, 150, 549, 550, 579, 580, 599, 600}) {
        shown += std::to_string(runtime::combat_at(timeline, 600 + ms / 1000.0).frame);
    }
    CHECK(shown == "0123322110");
}

const Files fighter{{"a.anim.yaml", R"(
clips:
  stand:
    frames: [{duration_ms: 100, effect: s}, {duration_ms: 100}]
  slash:
    next: stand
    frames:
      - {duration_ms: 100, effect: a, velocity: [3, 1], multiplier: [0.5, 1], offset: [4, 5]}
      - {duration_ms: 100, effect: b, hitbox: [10, 2, 6, 3], damage: 7, stun_time: 0.25, knockback: [4, 1],
         clears_iframes: true}
      - {duration_ms: 100, effect: c, cancelable: true}
  dash:
    repeat: 1
    frames:
      - {duration_ms: 100, effect: d, acceleration: [200, -100], multiplier: [0.5, 0], invincible: true}
      - {duration_ms: 100, interruptable: false}
motions:
  kick:
    duration: 0.5
    loops: true
    tracks: [{name: hip}, {name: foot}]
    attacks:
      - {window: [0.1, 0.3], bones: [foot], damage: 9, knockback: 2, stun_time: 0.2, flags: [Low]}
      - {window: [0.2, 0.4], bones: [hip], damage: 1}
    invincible: [[0, 0.1]]
    cancelable: [[0.4, 0.5]]
    events: [{time: 0, effect: k}, {time: 0.25, sound: w}]
)"}};

TEST_CASE("Velocity moves one step, and acceleration stays in the velocity") {
    const BuiltPack built(fighter);
    std::array<float, 2> velocity{2, 6};
    std::array<float, 2> move{};
    const animpack_combat slash = runtime::combat_at(built.timeline("a/slash"), 0);
    animpack_apply_movement(&slash, -1, 0.01F, velocity.data(), move.data());
    check_near(velocity, {1, 6});
    check_near(move, {-2, 7});
    check_near(slash.draw_offset, {4, 5});
    const animpack_combat dash = runtime::combat_at(built.timeline("a/dash"), 0);
    animpack_apply_movement(&dash, -1, 0.01F, velocity.data(), move.data());
    check_near(velocity, {-1.5F, -1});
    check_near(move, {-1.5F, -1});
}

TEST_CASE("A hit is placed by facing and resolved against the victim's flags") {
    const BuiltPack built(fighter);
    const animpack_timeline slash = built.timeline("a/slash");
    CHECK(animpack_hits_at(&slash, 0.099, nullptr, 0) == 0);
    CHECK(animpack_hits_at(&slash, 0.2, nullptr, 0) == 0);
    animpack_hit hit;
    REQUIRE(animpack_hits_at(&slash, 0.1, &hit, 1) == 1);
    CHECK(hit.clears_iframes);
    const animpack_box box = animpack_place_box(hit.box, 100, 50, -1);
    check_near(std::array{box.x, box.y, box.half_width, box.half_height}, {90, 52, 6, 3});
    CHECK(animpack_boxes_overlap(box, {80.5F, 52, 4, 4}));
    CHECK_FALSE(animpack_boxes_overlap(box, {80, 52, 4, 4}));
    CHECK_FALSE(animpack_boxes_overlap(box, {90, 59, 4, 4}));

    const auto against = [&](const std::string& clip, double seconds) {
        const animpack_combat victim = runtime::combat_at(built.timeline(clip), seconds);
        const animpack_outcome got = animpack_resolve_hit(&hit, -1, &victim);
        return fmt::format("{} {} {} {} {} {}", got.landed, got.interrupted, got.damage, got.stun_seconds,
                           got.knockback[0], got.knockback[1]);
    };
    CHECK(against("a/stand", 0) == "true true 7 0.25 -4 1");
    CHECK(against("a/slash", 0.25) == "true true 7 0.25 -4 1");
    CHECK(against("a/dash", 0) == "false false 0 0 0 0");
    CHECK(against("a/dash", 0.1) == "true false 7 0 0 0");
}

TEST_CASE("A square box hits, except in Kandria's files") {
    const BuiltPack built(
        Files{{"a.anim.yaml", "clips: {cut: {frames: [{duration_ms: 100, hitbox: [0, 0, 4, 4], damage: 1}]}}"},
              {"k.lisp", R"((:source "k.json" :animations ((cut :start 0 :end 2))
                       :frames ((:damage 1 :hurtbox (0 0 4 4)) (:damage 1 :hurtbox (0 0 4 3)))))"},
              {"k.json", Sheet{{100, 100}, {{"cut", 0, 1}}}.json("k.png").dump()}},
        {"--no-images"});
    const animpack_timeline native = built.timeline("a/cut");
    const animpack_timeline kandria = built.timeline("k/cut");
    CHECK(animpack_hits_at(&native, 0, nullptr, 0) == 1);
    CHECK(animpack_hits_at(&kandria, 0, nullptr, 0) == 0);
    CHECK(animpack_hits_at(&kandria, 0.1, nullptr, 0) == 1);
}

TEST_CASE("A motion answers the same questions on every lap") {
    const BuiltPack built(fighter);
    const animpack_timeline kick = built.timeline("a/kick");
    for (const double lap : {0.0, 0.5, 500.0}) {
        CHECK(runtime::combat_at(kick, lap + 0.099).flags == ANIMPACK_INVINCIBLE);
        CHECK(runtime::combat_at(kick, lap + 0.1).flags == ANIMPACK_INTERRUPTABLE);
        CHECK(runtime::combat_at(kick, lap + 0.4).flags == (ANIMPACK_INTERRUPTABLE | ANIMPACK_CANCELABLE));
        CHECK(animpack_hits_at(&kick, lap + 0.25, nullptr, 0) == 2);
        CHECK(animpack_hits_at(&kick, lap + 0.4, nullptr, 0) == 0);
    }
    std::array<animpack_hit, 1> room{};
    REQUIRE(runtime::hits_at(kick, 0.25, room).size() == 1);
    const animpack_hit& hit = room[0];
    check_near(std::array{hit.damage, hit.stun_seconds, hit.knockback[2]}, {9, 0.2F, 2});
    CHECK(hit.attack_flags == ANIMPACK_LOW);
    CHECK(std::ranges::equal(runtime::tracks(hit), std::array{1U}));
    CHECK(animpack_events_between(&kick, 0.1, 1e6, nullptr, 0) == 3'999'999);
}

TEST_CASE("A hit of a later pass, or of a restart, can be told from the one that has landed") {
    const BuiltPack built(Files{{"a.anim.yaml", R"(
clips:
  spin: {frames: [{duration_ms: 30}, {duration_ms: 70, hitbox: [4, 0, 2, 1], cancelable: true}]}
motions:
  flail: {duration: 0.1, loops: true, attacks: [{window: [0.03, 0.1], block_stun_time: 0.25}]}
)"}});
    for (const char* name : {"a/spin", "a/flail"}) {
        const auto since = [&](double seconds) {
            animpack_hit hit{};
            REQUIRE(runtime::hits_at(built.timeline(name), seconds, {&hit, 1}).size() == 1);
            CHECK((hit.attack == nullptr ? 0 : hit.attack->block_stun_ticks) == (hit.number == 1 ? 0 : 250));
            return hit.since;
        };
        CHECK(std::vector{since(0.03), since(0.099), since(0.15), since(10.05)} ==
              std::vector<std::uint64_t>{30, 30, 130, 10030});
    }
    animpack_player player = animpack_play(built.asset("a/spin"));
    animpack_buffer(&player, player.asset, 1);
    must(built.pack.advance(player, 0.5));
    CHECK(player.starts == 1);
}

TEST_CASE("A looping pose keeps in step with its timeline, though its keys end between two ticks") {
    const BuiltPack built(Files{{"a.anim.yaml", R"(
motions:
  bob:
    loops: true
    tolerance: 0
    root_motion: {track: 0}
    tracks: [{name: hips, keys: [{time: 0, translation: [0, 0, 0]}, {time: 0.4166, translation: [0, 4.166, 8.332]}]}]
  coarse:
    loops: true
    tolerance: 0
    tick_rate: 10
    tracks: [{name: hips, keys: [{time: 0, translation: [0, 0, 0]}, {time: 0.24, translation: [0, 24, 0]}]}]
)"}});
    const animpack_timeline bob = built.timeline("a/bob");
    const double seconds = 1000 * static_cast<double>(bob.loop) * bob.tick_seconds + 0.1;
    CHECK(runtime::combat_at(bob, seconds).tick == 100);
    animpack_transform hips;
    animpack_sample_tracks(&bob.as.motion, seconds, &hips);
    check_near(hips.translation, {0, 1, 0});
    std::array<float, 3> travel{};
    animpack_root_motion(&bob.as.motion, 0, seconds, travel.data());
    check_near(travel, {0, 0, 8334}, 0.01F);

    const animpack_timeline coarse = built.timeline("a/coarse");
    CHECK(runtime::combat_at(coarse, 0.22).tick == 0);
    animpack_sample_tracks(&coarse.as.motion, 0.22, &hips);
    check_near(hips.translation, {0, 2, 0});
}

TEST_CASE("A clip that has finished moves its character no further") {
    const BuiltPack built(
        Files{{"a.anim.yaml", "clips: {hop: {repeat: 1, frames: [{duration_ms: 50, velocity: [2, 0]}]}}"}});
    CHECK(runtime::combat_at(built.timeline("a/hop"), 0.04).movement[0] == 2);
    CHECK(runtime::combat_at(built.timeline("a/hop"), 0.05).movement[0] == 0);
}

TEST_CASE("The buffer opens on a cancelable frame or at the end, unless it has expired") {
    // The dash is buffered 50 ms into the first clip, and 300 ms more are played.
    const auto [first, keep, asset, seconds, events] =
        GENERATE(table<std::string, double, std::string, double, std::string>({
            {"a/slash", 0.3, "a/dash", 0.15, "bd"},
            {"a/slash", 0.1, "a/stand", 0.05, "bcs"},
            {"a/stand", 0.3, "a/dash", 0.15, "d"},
            {"a/stand", 0.1, "a/stand", 0.35, "s"},
            {"a/dash", 0.3, "a/dash", 0.15, "d"},
            {"a/dash", 0.1, "a/dash", 0.35, ""},
        }));
    const BuiltPack built(fighter);
    for (const int steps : {1, 7, 30, 1000}) {
        CAPTURE(first, keep, steps);
        animpack_player player = animpack_play(built.asset(first));
        must(built.pack.advance(player, 0.05));
        animpack_buffer(&player, built.asset("a/kick"), 1);
        animpack_buffer(&player, built.asset("a/dash"), keep);
        std::string fired;
        for (int step = 0; step < steps; ++step) {
            std::array<animpack_event, 8> room{};
            fired += names_of(must(built.pack.advance(player, 0.3 / steps, room)));
        }
        CHECK(built.name(player.asset) == asset);
        CHECK(player.seconds == Approx(seconds));
        CHECK(player.buffered == ANIMPACK_NONE);
        CHECK(fired == events);
    }
}

TEST_CASE("A player refuses a bad step or asset, and stays as it was") {
    const BuiltPack built(fighter);
    animpack_player player = animpack_play(built.asset("a/slash"));
    CHECK(built.pack.advance(player, -1).status == ANIMPACK_INVALID_ARGUMENT);
    CHECK(built.pack.advance(player, std::nan("")).status == ANIMPACK_INVALID_ARGUMENT);
    animpack_buffer(&player, 9999, 1);
    CHECK(built.pack.advance(player, 1).status == ANIMPACK_NOT_FOUND);
    CHECK((player.asset == built.asset("a/slash") && player.seconds == 0));
}

std::string random_clips(Dice& dice, unsigned count) {
    std::string text = "clips:\n";
    for (unsigned clip = 0; clip < count; ++clip) {
        const unsigned frames = 1 + dice.below(5);
        text += fmt::format("  c{}:\n    repeat: {}\n", clip, dice.below(4));
        text += dice.below(2) == 0 ? fmt::format("    next: c{}\n", dice.below(count)) : "";
        text += dice.below(3) == 0
                    ? fmt::format("    loop_to: {}\n", dice.below(frames))
                    : fmt::format("    direction: {}\n", dice.among({"reverse", "pingpong", "pingpong_reverse"}));
        text += "    frames:\n";
        for (unsigned frame = 0; frame < frames; ++frame) {
            text += fmt::format("      - {{duration_ms: {}, effect: 'c{}f{} '", 1 + dice.below(40), clip, frame);
            text += dice.below(5) == 0 ? ", cancelable: true}\n" : "}\n";
        }
    }
    return text;
}

TEST_CASE("Any steps lead to the same place and fire the same events as one long step") {
    constexpr unsigned clip_count = 60;
    Dice dice(GENERATE(1U, 2U, 3U));
    const BuiltPack built(Files{{"a.anim.yaml", random_clips(dice, clip_count)}});
    std::vector<animpack_event> room(2000);
    for (animpack_asset asset = 0; asset < clip_count; ++asset) {
        animpack_player stepped = animpack_play(asset);
        if (dice.below(2) == 0) {
            const double keep = dice.below(100) / 1000.0 + 0.0005;
            animpack_buffer(&stepped, dice.below(clip_count), keep);
        }
        animpack_player sought = stepped;
        const animpack_timeline timeline = must(built.pack.timeline(asset));
        std::string played;
        std::string listed;
        double now = 0;
        while (now < 1) {
            const double step = dice.among({0.0, 0.001, 0.01, 1.0 / 60, 0.0003, 0.137});
            played += names_of(must(built.pack.advance(stepped, step, room)));
            listed += names_of(runtime::events_between(timeline, now, now + step, room));
            now += step;
        }
        CAPTURE(built.name(asset), now);
        CHECK(played == names_of(must(built.pack.advance(sought, now, room))));
        CHECK(stepped.asset == sought.asset);
        CHECK(stepped.starts == sought.starts);
        CHECK(stepped.seconds == Approx(sought.seconds).margin(1e-6));
        const std::span all = runtime::events_between(timeline, 0, now, room);
        CHECK(listed == names_of(all));
        CHECK(animpack_events_between(&timeline, 0, now, room.data(), 3) == all.size());
    }
}

TEST_CASE("A huge step is counted rather than played") {
    const BuiltPack built(Files{{"a.anim.yaml", R"(
clips:
  intro: {repeat: 1, next: ping, frames: [{duration_ms: 500}]}
  ping: {repeat: 1, next: pong, frames: [{duration_ms: 250, effect: a}]}
  pong: {repeat: 1, next: ping, frames: [{duration_ms: 125, effect: b}, {duration_ms: 125, effect: c}]}
  long: {repeat: 60000, direction: pingpong, frames: [{duration_ms: 1, effect: a}, {duration_ms: 1}]}
motions:
  still: {duration: 1000000}
)"}});
    const auto* pack = built.pack.get();
    std::array<animpack_event, 4> room{};
    std::size_t count = 0;
    animpack_player player = animpack_play(built.asset("a/intro"));
    REQUIRE(animpack_advance(pack, &player, 0x1p40 + 0.8125, room.data(), room.size(), &count) == ANIMPACK_OK);
    CHECK(names_of(room) == "abca");
    CHECK(count == 3 * (std::size_t{1} << 41U) + 2);
    CHECK(built.name(player.asset) == "a/pong");
    CHECK(player.seconds == 0.0625);
    CHECK(animpack_advance(pack, &player, 1e300, nullptr, 0, nullptr) == ANIMPACK_OK);

    const animpack_timeline repeats = built.timeline("a/long");
    CHECK(animpack_events_between(&repeats, 0, 1e9, room.data(), room.size()) == 30001);

    player = animpack_play(built.asset("a/still"));
    animpack_buffer(&player, built.asset("a/long"), 1e9);
    REQUIRE(animpack_advance(pack, &player, 1e6 + 1, nullptr, 0, nullptr) == ANIMPACK_OK);
    CHECK(built.name(player.asset) == "a/long");
    CHECK(player.seconds == Approx(1));
}

} // namespace
} // namespace animc::test
