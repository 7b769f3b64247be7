// Which skeleton a motion gets, and what follows from having one.
#include "tests/runtime/built_pack.hpp"
#include "tests/support/gltf_files.hpp"
#include "tests/support/renderware_files.hpp"

namespace animc::test {
namespace {

const float half = std::sqrt(0.5F);

std::string rig(float arm = 1) {
    return dff_file({.frames = {{"Normal", -1, moved_by(0, 0, 1), 0, {{0, 0}, {3, 0}, {28, 1}}},
                                {" Spine 1", 0, moved_by(arm, 0, 0), 3},
                                {" R Thumb1", 1, moved_by(1, 0, 0), 28}}});
}

std::string wave() {
    return anp3_file({{"wave", {{"Root", 0, {{0}}}, {"Misnamed", 28, {{0}, {1, {0, 0, half, half}}}}}}});
}

std::vector<int> bones_of(const nlohmann::json& motion) {
    std::vector<int> bones;
    for (const nlohmann::json& track : motion["tracks"]) {
        bones.push_back(track["bone"]);
    }
    return bones;
}

/// Without their places, which are offsets into generated files.
Words messages(Words findings) {
    for (std::string& finding : findings) {
        finding.erase(0, finding.find(": ") + 2);
    }
    return findings;
}

TEST_CASE("Tracks bind by id, then by the games' table, then by name, and strays are reported") {
    const Workspace workspace;
    workspace.write("rig.dff", rig());
    workspace.write("moves.ifp", anp3_file({{"bomber",
                                             {{"Root", -1, {{0}}},
                                              {"Plane01", -1, {{0}}},
                                              {"SPINE1", -1, {{0}}},
                                              {"r thumb1", -1, {{0}}},
                                              {"Normal", 99, {{0}}}}}}));
    CHECK(messages(workspace.findings({"."})) == Words{"warning: `bomber` has 2 tracks with no bone in `rig/skeleton`: "
                                                       "`Plane01`, `Normal` (id 99) [unbound-track]"});
    const nlohmann::json motion = workspace.assets({"."})["moves/bomber"];
    CHECK(motion["skeleton"] == "rig/skeleton");
    CHECK(bones_of(motion) == std::vector{0, -1, 1, 2, -1});
}

TEST_CASE("A bone outside the games' table is driven by its id") {
    const BuiltPack built(Files{{"rig.dff", rig()}, {"moves.ifp", wave()}});
    const animpack_motion motion = must(built.pack.motion(built.asset("moves/wave")));
    std::array<animpack_transform, 3> pose{};
    animpack_sample_pose(&motion, 1, pose.data());
    check_near(pose[2].rotation, {0, 0, half, half}, 5e-3F);
    check_near(pose[2].translation, {1, 0, 0});
}

TEST_CASE("Tracks with ids find a glTF's bones by name") {
    Gltf gltf;
    gltf.add_node("Armature");
    gltf.add_node("misnamed", 0);
    gltf.add_node("Root", 0);
    gltf.add_skin({1, 2});
    const Workspace workspace;
    workspace.write("hero.glb", gltf.glb());
    workspace.write("moves.ifp", wave());
    CHECK(bones_of(workspace.assets({"moves.ifp", "--skeleton", "hero.glb"})["moves/wave"]) == std::vector{2, 1});
}

TEST_CASE("The manifest's globs start from its own folder, wherever the root is") {
    const Workspace workspace;
    workspace.write("art/moves.ifp", wave());
    workspace.write("animc.yaml", fmt::format("sources: art\nmotion: {{sources: '{}', units: cm}}\n",
                                              GENERATE("art", "art/", "art/*.ifp", "*.ifp")));
    CHECK(workspace.assets({"--root", "art"})["moves/wave"]["unit_m"] == Approx(0.01));
}

TEST_CASE("Of two tracks on one bone the later wins") {
    const BuiltPack built(Files{
        {"rig.dff", rig()},
        {"moves.ifp", anp3_file({{"twice", {{"Root", -1, {{0, {1, 0, 0, 0}}}}, {"Hips", 0, {{0, {0, 1, 0, 0}}}}}}})}});
    CHECK(messages(built.workspace.findings({"."})) ==
          Words{"warning: `Root` and `Hips` (id 0) of `twice` both drive bone `Normal` of `rig/skeleton`; the later "
                "wins [doubly-bound-track]"});
    const animpack_motion motion = must(built.pack.motion(built.asset("moves/twice")));
    std::array<animpack_transform, 3> pose{};
    animpack_sample_pose(&motion, 0, pose.data());
    check_near(pose[0].rotation, {0, 1, 0, 0});
    animpack_sample_tracks(&motion, 0, pose.data());
    check_near(pose[0].rotation, {1, 0, 0, 0});
}

TEST_CASE("The obvious skeleton has the motion's stem, or is alone in its folder or in the build") {
    const Workspace workspace;
    workspace.write("a/moves.ifp", wave());
    const auto skeleton_after_adding = [&](const std::string& file) {
        workspace.write(file, rig());
        return workspace.assets({"."})["a/moves/wave"]["skeleton"];
    };
    CHECK(skeleton_after_adding("b/one.dff") == "b/one/skeleton");
    CHECK(skeleton_after_adding("b/two.dff").is_null());
    CHECK(skeleton_after_adding("a/near.dff") == "a/near/skeleton");
    CHECK(skeleton_after_adding("a/also.dff").is_null());
    CHECK(skeleton_after_adding("a/MOVES.dff") == "a/MOVES/skeleton");
}

TEST_CASE("Of several models the only one that fits is obvious, and any doubt is reported once") {
    const Workspace workspace;
    const IfpTrack thumb{"Thumb", 28, {{0}}};
    workspace.write("moves.ifp", anp3_file({{"up", {thumb}}, {"down", {thumb}}}));
    workspace.write("car.dff", dff_file({.frames = {{"chassis"}}}));
    workspace.write("cop.dff", rig());
    CHECK(workspace.assets({"."})["moves/down"]["skeleton"] == "cop/skeleton");
    workspace.write("car.dff", rig());
    CHECK(workspace.assets({"."})["moves/down"]["skeleton"].is_null());
    CHECK(messages(workspace.findings({"."})) ==
          Words{"warning: `up` gets no skeleton, as both `car/skeleton` and `cop/skeleton` fit [ambiguous-skeleton]"});
    for (int extra = 0; extra < 15; ++extra) {
        workspace.write(fmt::format("{}.dff", extra), rig());
    }
    CHECK(
        messages(workspace.findings({"."})) ==
        Words{"warning: `up` gets no skeleton, as there are more than 16 models to choose from [ambiguous-skeleton]"});
    CHECK(workspace.findings({".", "--skeleton", "none"}).empty());
}

TEST_CASE("Objects link only if each motion had the obvious skeleton that a build would give it") {
    const Workspace workspace;
    workspace.write("moves.ifp", wave());
    workspace.write("a.dff", rig());
    workspace.write("b.dff", rig());
    const auto link = [&](const std::string& first, const std::string& second) {
        return workspace.shell(fmt::format("animc compile --root . {} -o 1.animobj && animc compile --root . {} -o "
                                           "2.animobj && animc link 1.animobj 2.animobj -o linked.animpack",
                                           first, second));
    };
    const std::string refusal =
        "animc: error: `moves.ifp` was compiled apart from a source that may hold its skeleton; "
        "compile them together, or set `skeleton` in the manifest\n";
    CHECK(link("moves.ifp", "a.dff").err == refusal);
    CHECK(link("moves.ifp a.dff", "b.dff").err == refusal);
    CHECK(link("moves.ifp --skeleton none", "a.dff").status == 0);
    workspace.build({"moves.ifp", "a.dff"});
    for (const std::string first : {"moves.ifp a.dff", "moves.ifp --skeleton a.dff"}) {
        REQUIRE(link(first, "a.dff").status == 0);
        CHECK((workspace.read("linked.animpack") == workspace.read("out.animpack")));
    }
}

TEST_CASE("A skeleton that few tracks fit is no obvious one") {
    const Workspace workspace;
    workspace.write("rig.dff", rig());
    workspace.write("door.ifp",
                    anp3_file({{"open", {{"Root", -1, {{0}}}, {"hinge", -1, {{0}}}, {"latch", -1, {{0}}}}}}));
    CHECK(workspace.findings({"."}).empty());
    CHECK(workspace.assets({"."})["door/open"]["skeleton"].is_null());
}

TEST_CASE("The manifest names a skeleton, which joins the build and is watched") {
    const Workspace workspace;
    workspace.write("moves.ifp", wave());
    workspace.write("models/tall.dff", rig());
    workspace.write("animc.yaml", "sources: moves.ifp\nmotion:\n  - {units: cm, tolerance: 2 mm}\n"
                                  "  - {sources: '*.ifp', names: moves/w*, skeleton: models/tall.dff}\n"
                                  "  - {names: other/*, skeleton: none}\n");
    const nlohmann::json motion = workspace.assets({"moves.ifp"})["moves/wave"];
    CHECK(motion["skeleton"] == "models/tall/skeleton");
    CHECK(motion["tolerance"] == Approx(0.2));
    CHECK(motion["shell"] == Approx(10));

    workspace.write("models/tall.dff", rig(50));
    workspace.build({"moves.ifp"});
    const std::string rebuilt = workspace.read("out.animpack");
    workspace.build({"moves.ifp", "--no-cache"});
    CHECK(workspace.read("out.animpack") == rebuilt);
}

TEST_CASE("Motion settings that cannot work are errors") {
    const auto [settings, message] = GENERATE(table<std::string, std::string>(
        {{"{skeleton: 'rig.dff#hands'}", "`rig.dff` holds no skeleton `hands` for `wave` [unknown-reference]"},
         {"{skeleton: moves.ifp}", "`moves.ifp` holds no skeleton for `wave` [unknown-reference]"},
         {"{tolerance: 1}", "expected 0, or a length in mm, cm, dm, m, in or ft [invalid-manifest]"},
         {"{units: 0}", "expected a unit, such as mm, cm, dm, m, in or ft [invalid-manifest]"}}));
    const Workspace workspace;
    workspace.write("moves.ifp", wave());
    workspace.write("rig.dff", rig());
    workspace.write("animc.yaml", "motion: " + settings + "\n");
    CHECK(messages(workspace.findings({})) == Words{"error: " + message});
}

TEST_CASE("A tolerance that floats cannot hold is reported") {
    const Workspace workspace;
    workspace.write(
        "far.anim.yaml",
        "motions:\n  far:\n    tracks:\n      - {name: a, keys: [{time: 0, translation: [1048576, 0, 0]}]}\n");
    CHECK(workspace.findings({"."}) == Words{"far.anim.yaml:2:3: warning: `far` is so large that floats alone can be "
                                             "250 mm off, past its tolerance of 1 mm [tolerance-missed]"});
    CHECK(workspace.findings({".", "--tolerance", "0"}).empty());
}

/// Modelled Z up in centimetres, under a node that makes it Y up in metres. It walks 2 m along +Z in a second.
Files walker(const std::string& root_motion) {
    Gltf gltf;
    gltf.add_node("armature");
    gltf.json["nodes"][0]["rotation"] = {-half, 0, 0, half};
    gltf.json["nodes"][0]["scale"] = {0.01, 0.01, 0.01};
    gltf.add_node("hips", 0, {0, 0, 100});
    gltf.add_node("tip", 1, {50, 0, 0});
    gltf.add_skin({1, 2});
    gltf.add_channel("walk", 0, "translation", {0, 1}, {0, 0, 0, 0, 0, 0});
    gltf.add_channel("walk", 1, "translation", {0, 0.5F, 1}, {10, 0, 100, 10, -150, 110, 10, -200, 100});
    gltf.add_channel("walk", 1, "rotation", {0, 1}, {0, 0, 0, 1, 0, 0, half, half});
    return {{"hero.glb", gltf.glb()},
            {"hero.anim.yaml", "extend:\n  hero/walk:\n    loops: true\n    attacks: [{window: [0.4, 0.6], bones: "
                               "[tip, hips], damage: 1}]\n"},
            {"animc.yaml", "motion: {root_motion: " + root_motion + "}\n"}};
}

TEST_CASE("Root motion leaves the pose in place, and adds up across loops") {
    const BuiltPack built(walker(GENERATE("auto", "Hips")));
    const animpack_motion motion = must(built.pack.motion(built.asset("hero/walk")));
    const auto travel = [&](double from, double to) {
        std::array<float, 3> movement{};
        animpack_root_motion(&motion, from, to, movement.data());
        return movement;
    };
    check_near(travel(0, 0.5), {0, 0, 1.5F}, 2e-3F);
    check_near(travel(0.75, 1.25), {0, 0, 1}, 4e-3F);
    check_near(travel(0.5, 3.5), {0, 0, 6}, 6e-3F);
    check_near(travel(0.25, -0.5), {0, 0, -1.25F}, 4e-3F);
    std::array<animpack_transform, 3> pose{};
    animpack_sample_pose(&motion, 0.5F, pose.data());
    check_near(pose[1].translation, {10, 0, 110}, 0.1F);
    check_near(runtime::combat_at(built.timeline("hero/walk"), 0.25).movement, {0, 0, 0.003F}, 1e-5F);
}

TEST_CASE("An attack gives its bones' places in model space, also of one that no track drives") {
    const bool in_place = GENERATE(true, false);
    const BuiltPack built(walker(in_place ? "hips" : "none"));
    const animpack_timeline timeline = built.timeline("hero/walk");
    std::array<animpack_strike, 2> strikes{};
    CHECK(animpack_strikes_at(&timeline, 0.3, strikes.data(), strikes.size()) == 0);
    REQUIRE(animpack_strikes_at(&timeline, 2.5, strikes.data(), strikes.size()) == 2);
    const float ahead = in_place ? 0 : 1.5F;
    CHECK(std::array{strikes[0].bone, strikes[1].bone} == std::array{2U, 1U});
    check_near(strikes[0].position, {0.1F + half / 2, 1.1F, ahead - half / 2});
    check_near(strikes[1].position, {0.1F, 1.1F, ahead});
}

TEST_CASE("A track that is missing for root motion is reported") {
    const Workspace workspace;
    for (const auto& [name, bytes] : walker("pelvis")) {
        workspace.write(name, bytes);
    }
    CHECK(messages(workspace.findings({})) ==
          Words{"warning: `walk` has no track `pelvis` to take root motion from [unbound-track]"});
    CHECK(messages(workspace.findings({"--root-motion", "hps"})) ==
          Words{"warning: `walk` has no track `hps` to take root motion from; did you mean `hips`? [unbound-track]"});
}

TEST_CASE("A motion plays on another skeleton through its tracks") {
    const BuiltPack built(Files{{"a.dff", rig()}, {"b.dff", rig(7)}, {"moves.ifp", wave()}});
    const animpack_motion motion = must(built.pack.motion(built.asset("moves/wave")));
    const animpack_skeleton skeleton = must(built.pack.skeleton(built.asset("b/skeleton")));
    std::array<std::uint32_t, 2> bones{};
    std::array<animpack_transform, 2> tracks{};
    std::vector pose(skeleton.rest, skeleton.rest + skeleton.bone_count);
    animpack_bind(&motion, &skeleton, bones.data());
    animpack_sample_tracks(&motion, 1, tracks.data());
    animpack_apply_tracks(&motion, tracks.data(), bones.data(), pose.data());
    check_near(pose[0].translation, {0, 0, 1});
    check_near(pose[1].translation, {7, 0, 0});
    check_near(pose[2].rotation, {0, 0, half, half});
}

TEST_CASE("Blending takes each bone's own weight, and the short way round") {
    std::array<animpack_transform, 3> from{};
    std::array<animpack_transform, 3> to{};
    from.fill({{0, 0, 0, 1}, {0, 0, 8}, {1, 1, 1}});
    to.fill({{0, 0, -1, -1e-6F}, {4, 2, 0}, {3, 5, 9}});
    animpack_blend(from.data(), to.data(), 3, 0.5F, std::array{0.0F, 1.0F, 2.0F}.data(), from.data());
    check_near(from[0].rotation, {0, 0, 0, 1});
    check_near(from[1].rotation, {0, 0, half, half});
    check_near(from[1].translation, {2, 1, 4});
    check_near(from[1].scale, {2, 3, 5});
    check_near(from[2].rotation, {0, 0, 1, 0});
    check_near(from[2].scale, {3, 5, 9});
}

} // namespace
} // namespace animc::test
