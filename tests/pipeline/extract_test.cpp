#include "tests/pipeline/hosts/host.hpp"
#include "tests/pipeline/said.hpp"
#include "tests/support/omf_files.hpp"
#include "tests/support/sprite_files.hpp"

#include <random>

namespace animc::test {
namespace {

/// Builds `in`, extracts it to `out`, and checks that this compiles to the same assets.
void check_round_trip(const Host& work, const std::string& options = "") {
    work.run("rm -rf out && animc build in -o first.animpack --no-cache " + options);
    work.run("animc extract first.animpack -o out && animc build out -o second.animpack --no-cache");
    CHECK(said(work, "animc diff first.animpack second.animpack") == Said{0, "", ""});
}

std::string files_in(const Host& work, const std::string& folder) {
    return work.run("cd " + folder + " && find . -type f | cut -c3- | LC_ALL=C sort | tr '\\n' ' '");
}

/// Bones that share a name or have none, a jump, a stretch, wide turns, and a second source's skeleton.
void write_awkward_motions(const Host& work) {
    work.write("in/rig.anim.yaml", R"(
skeletons:
  none: {bones: [{name: solo}]}
  body:
    bones:
      - {name: hip, id: 7, flags: 2, rotation: [0.6, 0, 0, 0.8], scale: [2, 2, -2]}
      - {name: arm, parent: hip, translation: [0.3, 0, 0]}
      - {name: arm, label: other, parent: hip, translation: [-0.3, 0, 0]}
      - {name: "", parent: other, translation: [0, 0.2, 0]}
motions:
  empty: {}
  plain: {oni: {}}
  silent: {oni: {vocalization: 0}}
  leap:
    skeleton: body
    root_motion: {track: 0, up: z}
    units: 0.5 m
    tolerance: 0.2 mm
    tracks:
      - name: hip
        keys: [{time: 0, translation: [1, 0, 0]}, {time: 1, translation: [2, 3, 1]}, {time: 1, translation: [0, 0, 0]},
               {time: 2, translation: [1, 1, 1], scale: [1, 2, 3]}]
      - {name: arm, bone: 2, keys: [{time: 0, rotation: [0, 0, 0, 1]}, {time: 1.5, rotation: [0, 0.99, 0, 0.141]}]}
      - {name: arm, bone: -1, keys: [{time: 0.3, scale: [1, 1, 1]}, {time: 0.7, scale: [0, 0, 0]}]}
    attacks: [{window: [0.5, 1], tracks: [2], damage: 0.1, extents: [[1, 2, 3, 4]], priority: 3}]
    windows: [{window: {ticks: [0, 9000]}, set: blocks_low}, {window: [0, 1], set: cancelable}]
    events: [{time: 0.5, end: 1, type: particle, name: "dust: #1", value: -2}, {time: 2, effect: "null"}]
)");
    work.write("in/deep/moves.anim.yaml", R"(
motions:
  wave:
    skeleton: {name: rig/body, source: ../rig.anim.yaml}
    tolerance: 0
    tick_rate: 30
    tracks: [{name: x, bone_id: 7, keys: [{time: 0, rotation: [0, 0, 0, 1]}, {time: 1, rotation: [1, 0, 0, 0]}]}]
)");
}

} // namespace

TEST_CASE("every example comes back from extract") {
    const Host work;
    work.copy_in(GENERATE("examples/cast", "examples/sparring"), "in");
    check_round_trip(work);
    check_round_trip(work, "--profile release --no-images");
}

TEST_CASE("extract writes plain sources") {
    const Host work;
    work.write("in/cast/hero.omf", "jab: x+3A2-zzB4 # a comment\n");
    work.write("in/lamp.png", png_file(2, 1, "aaaabbbb"));
    const std::string clips =
        "clips:\n  glow:\n    frames:\n      - {duration_ms: 50, rect: [1, 0, 1, 1], damage: 2.5}\n";
    work.write("in/lamp.anim.yaml", "image: lamp.png\n" + clips);
    check_round_trip(work);
    CHECK(files_in(work, "out") == "animc.yaml cast/hero.omf lamp.anim.yaml lamp/image.png ");
    CHECK(work.read("out/cast/hero.omf") == "jab: x+3A2-zzB4\n");
    CHECK(work.read("out/lamp.anim.yaml") == "image: lamp/image.png\n" + clips);
    CHECK(said(work, "animc extract first.animpack -o new/deep") == Said{0, "new/deep: 3 assets in 4 files\n", ""});
    work.run("cd new/deep && animc build && animc diff first.animpack ../../first.animpack");
}

TEST_CASE("fighters and scenes come back from extract, with their pixels and palettes") {
    const Host work;
    const std::vector<OmfAnimation> animations{{.number = 3,
                                                .sprites = {{.rows = {}}, {.x = -4, .y = 9, .rows = {"ab", ".\xff"}}},
                                                .on_miss = 15,
                                                .probability = 300},
                                               {.number = 15,
                                                .main = "uoeA2-B3",
                                                .extras = {"", "B0-A1"},
                                                .footer = "A4",
                                                .sprites = {{}, {.rows = {"q"}}},
                                                .hit_points = {{3, -4, 1}, {-1, 2, 0}},
                                                .x = 5,
                                                .damage = 10,
                                                .category = 6,
                                                .ai_flags = 999,
                                                .input = "P\xe9\""}};
    work.write("in/F.AF", af_file({.animations = animations, .id = 4, .health = 200, .speeds = {300, -1, 2, 3}}));
    work.write("in/F.omf", "free: A1\n");
    work.write("in/MENU.BK", bk_file({.animations = animations, .palettes = {{"\x3f\x01\x02", "xyz"}, {}}}));
    work.write("in/ARENA0.BK", bk_file({.animations = animations}));
    work.write("in/animc.yaml", "omf: {semantics: wiki}\n");
    check_round_trip(work);
    CHECK(files_in(work, "out/MENU") == "background.png background/palettes.png background/remaps.png sprites/0.png "
                                        "sprites/1.png sprites/2.png ");
    check_round_trip(work, "--no-images");
}

TEST_CASE("extract keeps neighbouring tags apart") {
    const Host work;
    const Words tags{"u",  "e",  "b",  "g",  "h",  "f",  "r",  "n",  "v",  "w",  "t",  "i",
                     "ub", "bg", "us", "ue", "jf", "be", "s1", "l5", "m1", "cp", "zp", "pa"};
    std::mt19937 random(3);
    std::string text;
    for (int line = 0; line < 400; ++line) {
        text += std::to_string(line) + ": ";
        for (int count = 0; count < 4; ++count) {
            text += tags[random() % tags.size()] + "o";
        }
        text += "A1\n";
    }
    work.write("in/tags.omf", text);
    check_round_trip(work);
}

TEST_CASE("Aseprite's slices, colours and user data come back from extract") {
    const Host work;
    const Sheet sheet{{10, 20, 30}, {{"image", 0, 1, "pingpong", 100000}, {"a/b", 1, 2}, {"a/b", 2, 2}}};
    nlohmann::ordered_json data = sheet.json("s.png");
    data["frames"][1]["rotated"] = true;
    data["meta"]["frameTags"][1].update({{"color", "#01020304"}, {"data", "two\nlines \\ \"é\" \t"}});
    data["meta"]["slices"] = nlohmann::json::parse(R"([{"name": "box", "data": "x", "keys": [
        {"frame": 1, "bounds": {"x": -1, "y": 2, "w": 3, "h": 4}, "pivot": {"x": 0, "y": 0}}]}])");
    data["meta"]["layers"] = nlohmann::json::parse(R"([{"name": "fx", "cels": [{"frame": 1, "data": "step"}]}])");
    work.write("in/s.json", data.dump());
    work.write("in/s.png", sheet.png());
    work.write("in/s.anim.yaml", "clips: {plain: {frames: [{duration_ms: 1, acceleration: [0, 0]}]}}\n");
    check_round_trip(work);
    work.write("in/animc.yaml", "hitbox_slices: box\n");
    check_round_trip(work);
}

TEST_CASE("awkward motions come back from extract") {
    const Host work;
    write_awkward_motions(work);
    check_round_trip(work);
    check_round_trip(work, "--profile release");
}

TEST_CASE("movesets come back from extract in the order that settles ties") {
    const Host work;
    work.write("in/a.anim.yaml", R"(
motions:
  late: {move: {type: Punch, from_state: Crouch, shortcuts: Sliding}}
  early: {move: {type: Punch, shortcuts: [Sliding, Sliding]}}
  far: {move: {type: ThrowForwardPunch}, throw: {distance: 12, target_type: Thrown1}}
  near: {move: {type: ThrowForwardPunch}, throw: {distance: 5, target_type: Thrown1}}
  victim: {move: {type: Thrown1}}
movesets:
  bare: {}
  base: {moves: [late, early, {motion: late, weight: 5}, far, victim]}
)");
    work.write("in/b.anim.yaml", "movesets: {child: {parent: a/base, moves: a/near}}\n");
    check_round_trip(work, "--throws raise");
    CHECK(work.read("out/animc.yaml") == "sources: [.]\noutput: first.animpack\nthrows: raise\n");
}

TEST_CASE("no name leads extract out of its folder") {
    const Host work;
    const Words prefixes{"../",
                         "../../up/",
                         work.path("absolute/").string(),
                         "a\\\\..\\\\b/",
                         "C:/",
                         "Hero/",
                         "hero/",
                         ".git/",
                         "nul/",
                         "//",
                         "animc.yaml/",
                         "hero.omf/x/",
                         "end. /",
                         "",
                         "%FF%01/",
                         std::string(2000, 'n') + "/"};
    for (std::size_t index = 0; index < prefixes.size(); ++index) {
        work.write(
            "in/" + std::to_string(index) + ".anim.yaml",
            "prefix: {percent: \"" + prefixes[index] + "\"}\nstrings: {\"a: #\": A1, ..: B1, plain: C1}\n" +
                "images: {../x: {pictures: p.png}}\nmotions: {/m: {move: {type: Punch}}}\nmovesets: {set: {}}\n");
    }
    work.write("in/p.png", png_file(1, 1, "abcd"));
    check_round_trip(work);
    CHECK(work.run("ls -A") == "first.animpack\nin\nout\nsecond.animpack\n");
    CHECK(work.run("ls -A ..").find("up") == std::string::npos);
    CHECK(work.run("find out | tr A-Z a-z | sort | uniq -d; find out -name '.*' -o -name '*[:\\\\]*'").empty());
}

TEST_CASE("extract overwrites nothing") {
    const Host work;
    work.write("hero.omf", "jab: A1\n");
    work.build({"hero.omf"});
    work.run("mkdir linked kept kept/.git && ln -s ../hero.omf linked/hero.omf");
    for (const std::string folder : {"linked", "hero.omf", "."}) {
        CHECK(said(work, "animc extract out.animpack -o " + folder) ==
              refusal("`" + folder + "` is not an empty folder, and extract overwrites nothing"));
    }
    CHECK(said(work, "animc extract out.animpack") == refusal("say where the sources go, with -o DIR"));
    CHECK(said(work, "animc extract out.animpack -o kept").status == 0);

    // A hidden entry may stay, so no name may lead through one.
    work.write("hidden.anim.yaml", "prefix: .way/\nstrings: {x/y: A1}\n");
    work.build({"hidden.anim.yaml"});
    work.run("mkdir inside outside && ln -s ../outside inside/.way && animc extract out.animpack -o inside");
    CHECK(files_in(work, "inside") == "_.way/x.anim.yaml animc.yaml ");
    CHECK(files_in(work, "outside").empty());
}

TEST_CASE("what extract writes is checked when it is edited") {
    const Host work;
    write_awkward_motions(work);
    check_round_trip(work);
    work.write("p.png", png_file(1, 1, "abcd"));
    const auto findings = [&](const std::string& text) {
        work.write("a.anim.yaml", text);
        return work.findings({"a.anim.yaml"});
    };
    CHECK(findings("gltf: out/rig.glb\nmotions: {m: {animation: lope}}\n") ==
          Words{"a.anim.yaml:2:26: error: `rig.glb` has no animation `lope` [unknown-reference]"});
    CHECK(
        findings("gltf: out/rig.glb\nmotions: {m: {animation: leap, tracks: [{name: leg}]}}\n") ==
        Words{"a.anim.yaml:2:26: note: `leap` has 4 channels for none of these tracks, now left out [ignored-channel]",
              "a.anim.yaml:2:48: error: `rig.glb` has no node `leg` [unknown-reference]"});
    CHECK(findings("motions: {m: {animation: leap}}\n") ==
          Words{"a.anim.yaml:1:26: error: `animation` needs a `gltf` at the top of the file [malformed]"});
    CHECK(findings("images: {i: {pictures: p.png, palettes: p.png}}\n") ==
          Words{"a.anim.yaml:1:10: error: `i` needs both `palettes` and `remaps`, or neither [malformed]"});
    CHECK(findings("images: {sprites: {pictures: p.png}}\nscene: {animations: {1: {string: A1, sprites: [{picture: "
                   "1}]}}}\n") ==
          Words{"a.anim.yaml:2:48: error: the image `sprites` has no picture 1 [unknown-reference]"});
    CHECK(findings("clips: {c: {combat: false, frames: [{duration_ms: 1, damage: 1}]}}\n") ==
          Words{"a.anim.yaml:1:37: error: the frame has combat data, but `c` has `combat: false` [malformed]"});
    CHECK_THAT(findings("images: {i: {pictures: p.png, format: keyed}}\n").at(0),
               contains("the PNG must have a palette"));
}

TEST_CASE("two sources may use each other's skeletons") {
    const Host work;
    for (const auto& [own, other] : {std::pair<std::string, std::string>("a", "b"), {"b", "a"}}) {
        work.write("in/" + own + ".anim.yaml",
                   "skeletons: {rig: {bones: [{name: hip}]}}\nmotions: {m: {skeleton: {name: " + other +
                       "/rig, source: " + other + ".anim.yaml}}}\n");
    }
    check_round_trip(work);
    CHECK(work.json({"dump", "second.animpack", "a/m"}).at("assets").at(0).at("skeleton") == "b/rig");
}

TEST_CASE("extracted glTF passes Khronos's validator", "[.full]") {
    const Host work;
    work.require_tools({"node"});
    work.copy_in("examples/cast", "in");
    write_awkward_motions(work);
    check_round_trip(work);
    work.write("validate.js", R"(
for (const file of process.argv.slice(2)) {
  require("gltf-validator").validateBytes(new Uint8Array(require("fs").readFileSync(file))).then(({issues}) => {
    console.log(issues.numErrors + issues.numWarnings === 0 ? "valid" : file + JSON.stringify(issues.messages));
  });
})");
    CHECK(work.run("node validate.js $(find out -name '*.glb') | sort -u") == "valid\n");
}

} // namespace animc::test
