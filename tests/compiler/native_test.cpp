// *.anim.yaml
#include "tests/pipeline/said.hpp"
#include "tests/support/expected.hpp"
#include "tests/support/near.hpp"
#include "tests/support/oni_files.hpp"
#include "tests/support/renderware_files.hpp"
#include "tests/support/sprite_files.hpp"

#include <fmt/core.h>

namespace animc::test {
namespace {

nlohmann::json native_assets(const Workspace& work, const std::string& yaml) {
    work.write("n.anim.yaml", yaml);
    return work.assets({".", "--deny-warnings"});
}

nlohmann::json sample_at(const Workspace& work, const std::string& asset, const std::string& seconds) {
    return work.json({"sample", "out.animpack", asset, "--time", seconds});
}

} // namespace

TEST_CASE("An animation string may be a YAML block") {
    const Workspace workspace;
    const std::string text = "strings:\n  plain: A2-B3\n  folded: >-\n    A2-B3\n  literal: | # kept\n\n    A2-B3\n";
    workspace.write("a.anim.yaml", GENERATE(false, true) ? with_crlf(text) : text);
    const nlohmann::json assets = workspace.assets({"."});
    CHECK(assets.at("a/plain").at("frames").size() == 2);
    CHECK(assets.at("a/folded").at("frames") == assets.at("a/plain").at("frames"));
    CHECK(assets.at("a/literal").at("frames") == assets.at("a/plain").at("frames"));
}

TEST_CASE("a native clip keeps every field") {
    const Workspace work;
    work.write("art/n.png", png_file(4, 4, std::string(64, 'x')));
    const nlohmann::json assets = native_assets(work, R"(
image: art\N.png
clips:
  idle: {frames: [{duration_ms: 10}], direction: pingpong_reverse}
  jab:
    next: idle
    repeat: 2
    cooldown: 0.5
    user_data: light
    frames:
      - {duration_ms: 40, rect: [1, 2, 3, 2], trim: [5, 6, 3, 2], canvas: [16, 24], interruptable: false,
         invincible: true, cancelable: true, clears_iframes: true, hitbox: [1, 2, 3, 4], damage: 7, stun_time: 0.25,
         knockback: [8, 9], acceleration: [10, 11], multiplier: [0.5, 0.75], offset: [12, 13], effect: spark}
)");
    CHECK(assets.at("n/jab") == R"({"name": "n/jab", "kind": "clip", "image": "n/image", "direction": "forward",
        "repeat": 2, "next": "n/idle", "loop_to": 0, "cooldown": 0.5, "color": "#00000000", "user_data": "light",
        "frames": [{"duration_ms": 40, "rect": [1, 2, 3, 2], "trim": [5, 6, 3, 2], "canvas": [16, 24],
            "interruptable": false, "invincible": true, "cancelable": true, "clears_iframes": true,
            "hitbox": [1, 2, 3, 4], "damage": 7, "stun_time": 0.25, "knockback": [8, 9], "acceleration": [10, 11],
            "multiplier": [0.5, 0.75], "offset": [12, 13], "effect": "spark"}],
        "slices": [], "events": [{"type": "effect", "frame": 0, "name": "spark"}]})"_json);
    CHECK(assets.at("n/idle").at("direction") == "pingpong_reverse");
    CHECK(assets.at("n/idle").at("next") == "n/idle");
}

TEST_CASE("a native clip loops, repeats or goes on") {
    const Workspace work;
    const auto [keys, frames] = GENERATE(table<std::string, std::string>({{"", "0120120"},
                                                                          {"next: a", "0120120"},
                                                                          {"loop_to: 1", "0121212"},
                                                                          {"direction: reverse", "2102102"},
                                                                          {"direction: pingpong", "0121012"},
                                                                          {"repeat: 2", "012012."},
                                                                          {"repeat: 2, loop_to: 2", "0122..."},
                                                                          {"next: b", "012...."}}));
    INFO(keys);
    native_assets(work, "clips: {b: {frames: &f [&x {duration_ms: 1000}, *x, *x]}, a: {frames: *f, " + keys + "}}");
    std::string played;
    for (int second = 0; second < 7; ++second) {
        const nlohmann::json moment = sample_at(work, "n/a", fmt::format("{}.5", second));
        played += moment.at("finished") == true ? "." : moment.at("frame").dump();
    }
    CHECK(played == frames);
}

TEST_CASE("`<<` merges maps, and own and earlier keys win") {
    const Workspace work;
    const nlohmann::json assets = native_assets(work, R"(
clips:
  a:
    frames:
      - &slow {duration_ms: 300, cancelable: true}
      - &safe {duration_ms: 10, invincible: true}
      - {cancelable: false, <<: [*slow, *safe]}
)");
    const nlohmann::json& frame = assets.at("n/a").at("frames").at(2);
    CHECK(frame.at("duration_ms") == 300);
    CHECK(frame.at("invincible") == true);
    CHECK(frame.at("cancelable") == false);
}

TEST_CASE("a native skeleton puts parents first and works out the rest pose") {
    const Workspace work;
    const nlohmann::json bones = native_assets(work, R"(
skeletons:
  rig:
    bones:
      - {name: hand, id: 7, parent: arm, translation: [1, 0, 0]}
      - {name: arm, translation: [0, 0, 5], rotation: [0, 0, 1, 0], scale: [2, 2, 2]}
)")
                                     .at("n/rig")
                                     .at("bones");
    CHECK(bones.at(0).at("name") == "arm");
    CHECK(bones.at(1) == R"({"id": 7, "name": "hand", "parent": 0, "flags": 0, "position": [-2, 0, 5],
                             "translation": [1, 0, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]})"_json);
}

TEST_CASE("a native motion plays its keys and windows") {
    const Workspace work;
    const nlohmann::json kick = native_assets(work, R"(
motions:
  kick:
    duration: 2
    loops: true
    tracks:
      - {name: hip, bone_id: 3, keys: [{time: 0, translation: [0, 0, 0]}, {time: 1, translation: [4, 0, 0]}]}
      - {name: foot, keys: [{time: 0, rotation: [0, 0, 0, 1]}, {time: 1, rotation: [0, 1, 0, 0]}]}
    attacks:
      - {window: [0.5, 0.75], bones: Foot, damage: 9, knockback: 2, stun_time: 0.25, block_stun_time: 0.1,
         flags: [High, Unblockable], hit_type: HitHead}
    invincible: [[0, 0.25]]
    uninterruptable: [[0.25, 1]]
    cancelable: [[1.5, 2]]
    events: [{time: 2, sound: land}, {time: 0.5, effect: dust}]
    move: {type: Kick, from_state: Crouch, variant: [Combat, Sprint], first_level: 4, shortcuts: Sliding}
)")
                                    .at("n/kick");
    CHECK(kick.at("attacks") == R"([{"ticks": [500, 750], "damage": 9, "knockback": 2,
        "flags": ["Unblockable", "High"],
        "hit_type": "HitHead", "stun_ticks": 250, "block_stun_ticks": 100, "stagger_ticks": 0, "priority": 0,
        "bones": ["foot"], "extents": []}])"_json);
    CHECK(kick.at("events") == R"([{"type": "effect", "tick": 500, "last_tick": 500, "name": "dust", "value": 0},
        {"type": "sound", "tick": 1999, "last_tick": 1999, "name": "land", "value": 0}])"_json);
    CHECK(kick.at("move") == R"({"type": "Kick", "from_state": "Crouch", "to_state": "Standing",
        "variant": ["Sprint", "Combat"], "first_level": 4,
        "shortcuts": [{"from_state": "Sliding", "blend_ticks": 0, "replaces_atomic": false}]})"_json);

    const nlohmann::json tracks = sample_at(work, "n/kick", "2.5").at("tracks");
    check_near(tracks.at(0).at("translation"), {2, 0, 0});
    CHECK(tracks.at(1).at("rotation").at(1).get<double>() == Approx(0.70711).margin(1e-4));

    // Invincible, interruptable, cancelable and hitting.
    for (const auto& [seconds, state] : {std::pair("0", "1000"), std::pair("0.25", "0000"), std::pair("0.5", "0001"),
                                         std::pair("0.75", "0000"), std::pair("1", "0100"), std::pair("1.5", "0110")}) {
        INFO(seconds);
        const nlohmann::json now = sample_at(work, "n/kick", seconds);
        CHECK(fmt::format("{:d}{:d}{:d}{}", now.at("invincible").get<bool>(), now.at("interruptable").get<bool>(),
                          now.at("cancelable").get<bool>(), now.at("hits").size()) == state);
    }
}

TEST_CASE("a native moveset inherits across files, throw trap and all") {
    const Workspace work;
    work.copy_in("examples/cast/native/wrestler.anim.yaml", "w.anim.yaml");
    work.write("n.anim.yaml", "motions:\n"
                              "  grab: {move: {type: ThrowForwardPunch}, throw: {distance: 5, target_type: Thrown1}}\n"
                              "movesets:\n"
                              "  pupil: {parent: w/veteran, moves: [{motion: grab, weight: 30}]}\n");
    CHECK(work.findings({"."}) ==
          Words{"n.anim.yaml:2:61: warning: beyond 5 and up to 12, n/pupil plays w/suplex from its ancestor w/veteran "
                "instead of n/grab; a distance of 12 closes the gap [throw-shadowed]"});
    const auto thrown = [&](const char* distance) {
        return work.json({"throw", "out.animpack", "n/pupil", "--type", "ThrowForwardPunch", "--distance", distance});
    };
    work.build({"."});
    CHECK(thrown("5") == R"({"throw": "n/grab", "victim": "w/hip_tossed", "owner": "n/pupil", "band": [0, 5]})"_json);
    CHECK(thrown("6") ==
          R"({"throw": "w/suplex", "victim": "w/suplexed", "owner": "w/veteran", "band": [5, 12]})"_json);
    CHECK(thrown("13") == R"({"throw": null, "victim": null, "owner": null, "band": null})"_json);
    work.build({".", "--throws", "raise"});
    CHECK(thrown("6").at("throw") == "n/grab");
}

TEST_CASE("movesets whose size or checking would grow with a product are refused") {
    const Workspace work;
    const auto lines = [](int count, std::string_view line) {
        std::string text;
        for (int number = 0; number < count; ++number) {
            text += fmt::format(fmt::runtime(line), number);
        }
        return text;
    };
    // The parent and 1023 heirs hold 4096 moves each.
    work.write("n.anim.yaml", "motions: {m: {move: {type: Kick}}}\nmovesets:\n  base: {moves: [" + lines(4096, "m, ") +
                                  "]}\n" + lines(1024, "  s{}: {{parent: base}}\n"));
    CHECK(work.findings({"."}) == Words{"n.anim.yaml:1027:3: error: with n/s1023, the movesets hold more than the "
                                        "limit of 4194304 moves [over-limit]"});
    work.write("n.anim.yaml",
               "movesets:\n  s: {moves: [" + lines(200, "t{0}, v{0}, ") + "]}\nmotions:\n" +
                   lines(200,
                         "  t{0}: {{move: {{type: Throw, variant: {0}}}, throw: {{distance: 1, target_type: 96}}}}\n"
                         "  v{0}: {{move: {{type: 96, from_state: {0}}}}}\n"));
    CHECK(work.findings({"."}) == Words{"n.anim.yaml:2:3: error: with n/s, comparing throws takes more than the limit "
                                        "of 1000000000 steps [over-limit]"});
}

TEST_CASE("`extend` gives imported motions combat data, in their own ticks") {
    const Workspace work;
    work.write("ped.ifp", anp3_file({{"jab", {{.name = " R Hand", .keys = {{0}, {1}}}}}}));
    work.write("TRAMkick.xml", Tram{.frames = 60}.xml());
    const nlohmann::json assets = native_assets(work, R"(
extend:
  ped/jab: {attacks: [{window: [0.25, 0.5], bones: r hand, damage: 5}], move: {type: Punch}}
  TRAMkick: {cancelable: [[0.5, 1]], move: {type: Kick}, loops: true}
movesets:
  mixed: {moves: [ped/jab, TRAMkick]}
)");
    CHECK(assets.at("ped/jab").at("attacks").at(0).at("ticks") == R"([250, 500])"_json);
    CHECK(sample_at(work, "ped/jab", "0.3").at("hits").at(0).at("damage") == 5);
    CHECK(assets.at("TRAMkick").at("windows").back() ==
          R"({"ticks": [30, 60], "set": ["cancelable"], "clear": []})"_json);
    CHECK(assets.at("TRAMkick").at("loops") == true);
    const nlohmann::json& moves = assets.at("n/mixed").at("moves");
    REQUIRE(moves.size() == 2);
    CHECK(moves.at(0).at("type") == "Kick");
    CHECK(moves.at(1).at("motion") == "ped/jab");
}

TEST_CASE("`extend` replaces a move together with its shortcuts") {
    const Workspace work;
    work.write("TRAMkick.xml", Tram{.shortcuts = {"Crouch"}}.xml());
    const nlohmann::json move =
        native_assets(work, "extend: {TRAMkick: {move: {type: Kick, shortcuts: Sliding}}}").at("TRAMkick").at("move");
    CHECK(move.at("shortcuts") == R"([{"from_state": "Sliding", "blend_ticks": 0, "replaces_atomic": false}])"_json);
}

TEST_CASE("follow-ups get the names by which an engine finds them, also through `extract`") {
    const Workspace work;
    const nlohmann::json jab =
        native_assets(work, "motions: {jab: {move: {type: Punch}, follow_ups: [jab, ped/hook, TRAMx, /bare]}}")
            .at("n/jab");
    CHECK(jab.dump().find(R"("follow_ups":["n/jab","ped/hook","TRAMx","bare"])") != std::string::npos);
    REQUIRE(work.animc({"extract", "out.animpack", "-o", "again"}).status == 0);
    CHECK(work.assets({"again"}).at("n/jab") == jab);
}

TEST_CASE("a fix leaves a value's anchor alone") {
    const Workspace work;
    const std::string yaml = "motions: {{m: {{throw: {{distance: 1, angle: &turn {}, target_type: Thrown1}}}}}}";
    work.write("n.anim.yaml", fmt::format(fmt::runtime(yaml), "180"));
    CHECK(work.animc({"check", ".", "--fix", "--also-fix", "throw-angle-in-degrees"}).status == 0);
    CHECK(work.read("n.anim.yaml") == fmt::format(fmt::runtime(yaml), "3.1415927"));
}

TEST_CASE("a native source gives the same pack however it is saved") {
    const Workspace work;
    work.copy_in(GENERATE(as<std::string>(), "examples/cast/native/duelist.anim.yaml",
                          "examples/cast/native/wrestler.anim.yaml"),
                 "n.anim.yaml");
    work.build({"."});
    const std::string clean = work.read("out.animpack");
    for (const auto& [form, text] : saved_forms(work.read("n.anim.yaml"))) {
        INFO(form);
        native_assets(work, text);
        CHECK((work.read("out.animpack") == clean));
    }
}

TEST_CASE("each mistake in a native source has its place") {
    const Workspace work;
    // The finding is expected at the `@`, which is taken out.
    const std::vector<std::pair<std::string, std::string>> cases{
        {"@", "warning: the file defines nothing [skipped-file]"},
        {"@clip: {}", "error: `clip` is not a key here; did you mean `clips`? [malformed]"},
        {"clips: {a: {frames: [{@duration: 1}]}}",
         "error: `duration` is not a key here; did you mean `duration_ms`? [malformed]"},
        {"clips: {a: {frames: [@{damage: 0}]}}", "error: `duration_ms` is missing here [malformed]"},
        {"clips:\n  @a:\nmotions:", "error: `frames` is missing here [malformed]"},
        {"clips: {@a: {frames: []}}", "error: `a` has no frames [malformed]"},
        {"clips: {a: {frames: [{duration_ms: @0.5}]}}",
         "error: expected a whole number from 1 to 2147483647 [malformed]"},
        {"clips: {a: {frames: [{duration_ms: 1, hitbox: @[1, 2]}]}}",
         "error: expected a list of 4 numbers [malformed]"},
        {"clips: {a: {frames: [{duration_ms: 1, stun_time: @-1}]}}", "error: expected a number from 0 up [malformed]"},
        {"clips: {a: {frames: [@{duration_ms: 80, hitbox: [0, 0, 1, 2], damage: 1, stun_time: 200}]}}",
         "warning: the frame stuns for 200 seconds [combat-long-stun]"},
        {"clips: {a: {still: true, frames: [@{duration_ms: 1, velocity: [1, 0]}]}}",
         "error: the frame moves, but `a` has `still: true` [malformed]"},
        {"clips: {a: {frames: [{duration_ms: 1}], loop_to: @1}}", "error: `a` has the frames 0 to 0 [malformed]"},
        {"clips: {@a: {frames: [{duration_ms: 1, velocity: [1, 0], acceleration: [1, 0]}]}}",
         "error: `a` has both `velocity` and `acceleration`; a clip takes one [malformed]"},
        {"clips: {idle: {frames: [{duration_ms: 1}], next: @idel}}",
         "error: `idle` goes on to `idel`, which does not exist; did you mean `idle`? [unknown-reference]"},
        {"image: @none.png", "error: `none.png` does not exist [missing-file]"},
        {"skeletons: {s: {bones: [{name: hip}, {name: @hip}]}}", "error: `s` already has a bone `hip` [malformed]"},
        {"skeletons: {s: {bones: [{name: hip}, {name: leg, parent: @hpi}]}}",
         "error: `s` has no bone `hpi`; did you mean `hip`? [unknown-reference]"},
        {"skeletons: {s: {bones: [{name: @a, parent: a}]}}", "error: a bone is its own ancestor: a -> a [cycle]"},
        {"motions: {m: {tracks: [{name: t, keys: [{time: 0, rotation: @[0, 90, 0, 0]}]}]}}",
         "error: expected a quaternion [x, y, z, w] of length 1, not 90 [malformed]"},
        {"motions: {m: {tracks: [{name: t, keys: [@{time: 0}]}]}}",
         "error: a key needs a `rotation`, a `translation` or a `scale` [malformed]"},
        {"motions: {@m: {tracks: [{name: t, keys: [{time: -1, translation: [0, 0, 0]}]}]}}",
         "warning: `m` has 1 key before 0 or before the previous key, now moved up to it [repaired-keys]"},
        {"motions: {m: {duration: 1, invincible: [@[0.5, 0.25]]}}",
         "error: a window is [start, end], and this one ends before it starts [malformed]"},
        {"motions: {m: {duration: 1, invincible: [@[0.5, 2]]}}",
         "warning: the window from 0.5 to 2 s reaches outside the 1 s of `m` [outside-animation]"},
        {"motions: {m: {duration: 1, events: [{time: @2, sound: s}]}}",
         "warning: the event at 2 s lies outside the 1 s of `m` [outside-animation]"},
        {"motions: {m: {duration: 1, attacks: [{window: @[0, 1], damage: -2}]}}",
         "warning: an attack of `m` deals -2 damage, so it heals [combat-negative-damage]"},
        {"motions: {m: {duration: 1, tracks: [{name: foot}], attacks: [{window: [0, 1], bones: @fot}]}}",
         "error: `m` has no track `fot`; did you mean `foot`? [unknown-reference]"},
        {"motions: {m: {throw: {distance: 1, angle: @180, target_type: Thrown1}}}",
         "warning: the angle 180 looks like degrees, but is read as radians [throw-angle-in-degrees]"},
        {"motions: {m: {}, @m: {}}", "warning: `n/m` is already taken, so this one is `n/m~2` [repeated-name]"},
        {"{motions: {kick: {}}, extend: {@n/kikc: {}}}",
         "error: there is no motion `n/kikc` to extend; did you mean `n/kick`? [unknown-reference]"},
        {"{motions: {kick: {}}, extend: {@kick: {}}}",
         "error: there is no motion `kick` to extend; did you mean `n/kick`? [unknown-reference]"},
        {"{clips: {a: {frames: [{duration_ms: 1}]}}, extend: {@n/a: {}}}",
         "error: `n/a` is a clip, and only motions can be extended [unknown-reference]"},
        {"clips: {a: {frames: [{duration_ms: 1, @damage:2}]}}",
         "error: `damage:2` is not a key here; put a space after the colon [malformed]"},
        {"motions: {m: {duration: 1, tick_rate: 10, invincible: [@[0.5, 0.52]]}}",
         "warning: the window from 0.5 to 0.52 s covers no tick of `m`, which has 10 a second [outside-animation]"},
        {"motions: {m: {duration: 1, events: [@{time: 0.5, end: 0.25, sound: s}]}}",
         "error: the event's `end` comes before its `time` [malformed]"},
        {"{motions: {m: {}}, movesets: {s: {moves: @m}}}",
         "error: n/s lists n/m, which has no `move` to be filed under [unknown-reference]"},
        {"{motions: {kick: {}}, movesets: {s: {moves: @kikc}}}",
         "error: n/s lists n/kikc, which is not among the sources; did you mean `n/kick`? [unknown-reference]"},
        {"movesets: {s: {parent: @s}}", "error: a moveset is its own ancestor: n/s -> n/s [cycle]"}};
    for (auto [yaml, finding] : cases) {
        const std::size_t at = yaml.find('@');
        const auto line = 1 + std::ranges::count(yaml.substr(0, at), '\n');
        const std::size_t column = at - yaml.rfind('\n', at);
        work.write("n.anim.yaml", yaml.erase(at, 1));
        CHECK(work.findings({"."}) == Words{fmt::format("n.anim.yaml:{}:{}: {}", line, column, finding)});
    }
}

} // namespace animc::test
