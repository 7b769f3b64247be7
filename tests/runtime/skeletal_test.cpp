// Movesets, throws and poses.
#include "tests/runtime/built_pack.hpp"
#include "tests/support/gltf_files.hpp"
#include "tests/support/oni_files.hpp"
#include "tests/support/renderware_files.hpp"

#include <numbers>

namespace animc::test {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr std::uint16_t punch = 22, punch_forward = 31, crouch = 19, pistol = 2048, sprint = 256;
constexpr std::uint16_t anything = ANIMPACK_STATE_ANYTHING, standing = ANIMPACK_STATE_STANDING;
constexpr std::uint16_t combat = ANIMPACK_VARIANT_COMBAT;

struct Entry {
    std::string motion;
    std::uint16_t state, variant;
    unsigned first_level, weight;
};
using Table = std::vector<Entry>;

/// The lookup as docs/oni.md words it. It gives every entry that the draw may pick.
Table model_find(std::span<const Table> chain, std::uint16_t state, std::uint16_t mask, unsigned level) {
    if (chain.empty()) {
        return {};
    }
    Table best;
    for (const Entry& entry : chain[0]) {
        if (entry.state == state && (entry.variant & ~mask) == 0 && entry.first_level <= level) {
            if (!best.empty() && entry.variant > best[0].variant) {
                best.clear();
            }
            if (best.empty() || entry.variant == best[0].variant) {
                best.push_back(entry);
            }
        }
    }
    if (best.empty() || best[0].variant != mask) {
        const Table rest = model_find(chain.subspan(1), state, mask, level);
        if (!rest.empty() && (best.empty() || rest[0].variant > best[0].variant)) {
            best = rest;
        }
    }
    return best.empty() && state != anything ? model_find(chain, anything, mask, level) : best;
}

/// A line of movesets, s0 being the youngest, and the chain of tables that they make.
struct Family {
    std::string motions = "motions:\n  unused: {duration: 1}\n";
    std::string movesets = "movesets:\n";
    std::vector<Table> chain;

    void add_generation(Dice& dice, bool has_parent) {
        const std::size_t generation = chain.size() / 2;
        Table own;
        Table shortcuts;
        std::string moves;
        for (unsigned count = dice.below(5); count > 0; --count) {
            const Entry entry{fmt::format("m{}_{}", generation, count), dice.among({standing, crouch, anything}),
                              dice.among<std::uint16_t>({0, combat, combat, combat | pistol, sprint}),
                              dice.among({0U, 0U, 3U}), 1 + dice.below(4)};
            const bool has_shortcut = dice.below(3) == 0;
            const std::uint16_t shortcut = dice.among({standing, crouch, anything});
            motions += fmt::format("  {}: {{duration: 1, move: {{type: Punch, from_state: {}, variant: [{}], "
                                   "first_level: {}, shortcuts: [{}]}}}}\n",
                                   entry.motion, entry.state, entry.variant, entry.first_level,
                                   has_shortcut ? std::to_string(shortcut) : "");
            moves += fmt::format("{{motion: {}, weight: {}}}, ", entry.motion, entry.weight);
            own.push_back(entry);
            if (has_shortcut) {
                shortcuts.push_back({entry.motion, shortcut, entry.variant, entry.first_level, 100});
            }
        }
        movesets += fmt::format("  s{}: {{moves: [{}], {}}}\n", generation, moves,
                                has_parent ? fmt::format("parent: s{}", generation + 1) : "");
        chain.insert(chain.end(), {own, shortcuts});
    }
};

void check_draws(const BuiltPack& built, const std::string& file, const Family& family, animpack_stance stance,
                 std::uint16_t level) {
    const animpack_moveset moveset = must(built.pack.moveset(built.asset(file + "/s0")));
    std::map<animpack_asset, unsigned> expected;
    unsigned total = 0;
    for (const Entry& entry : model_find(family.chain, stance.state, stance.variant, level)) {
        expected[built.asset(file + '/' + entry.motion)] += entry.weight;
        total += entry.weight;
    }
    if (total == 0) {
        expected[ANIMPACK_NONE] = total = 1;
    }
    // Any run of numbers as long as the weights' sum picks each motion as often as its weight.
    std::map<animpack_asset, unsigned> drawn;
    for (unsigned random = 1000; random < 1000 + total; ++random) {
        ++drawn[animpack_find_move(&moveset, punch, stance, level, random)];
    }
    CAPTURE(family.motions, family.movesets, stance.state, stance.variant, level);
    REQUIRE(drawn == expected);
}

TEST_CASE("Move lookup agrees with a recursive model on random movesets") {
    Dice dice(1);
    std::map<std::string, Family> families;
    Files files;
    for (int index = 0; index < 120; ++index) {
        const std::string file = fmt::format("f{}", index);
        Family& family = families[file];
        for (unsigned left = 1 + dice.below(4); left > 0; --left) {
            family.add_generation(dice, left > 1);
        }
        files[file + ".anim.yaml"] = family.motions + family.movesets;
    }
    const BuiltPack built(files);
    for (const auto& [file, family] : families) {
        for (const std::uint16_t state : {standing, crouch, anything}) {
            for (const std::uint16_t mask : std::array<std::uint16_t, 4>{0, combat, combat | pistol, combat | sprint}) {
                check_draws(built, file, family, {state, mask}, 2);
                check_draws(built, file, family, {state, mask}, 3);
            }
        }
    }
}

const Files throwers{{"animc.yaml", "sources: [t.anim.yaml]"}, {"t.anim.yaml", R"(
motions:
  long: {duration: 1, move: {type: ThrowForwardPunch}, throw: {distance: 12, target_type: Thrown1}}
  short: {duration: 1, move: {type: ThrowForwardPunch}, throw: {distance: 9, target_type: Thrown1}}
  behind: {duration: 1, move: {type: ThrowBackwardPunch}, throw: {distance: 30, target_type: Thrown1}}
  base_victim: {duration: 1, move: {type: Thrown1}}
  child_victim: {duration: 1, move: {type: Thrown1}}
movesets:
  base: {moves: [long, behind, base_victim]}
  child: {parent: base, moves: [short, child_victim]}
)"}};

TEST_CASE("A throw is chosen by distance, bearing and side") {
    const BuiltPack built(throwers);
    const animpack_moveset moveset = must(built.pack.moveset(built.asset("t/child")));
    animpack_throw_query query{punch_forward, {standing, 0}, {standing, 0}, ANIMPACK_ANY_LEVEL, 0};
    const auto choose = [&](const animpack_placement& victim) {
        const animpack_placement thrower{};
        animpack_throw_band band;
        return animpack_choose_throw(&moveset, &query, &thrower, &victim, &band)
                   ? built.name(band.entry->motion) + ' ' + built.name(band.victim_motion)
                   : "none";
    };
    CHECK(choose({{0, 0, 9}, pi}) == "t/short t/child_victim");
    CHECK(choose({{0, 1, 9}, pi}) == "t/long t/child_victim");
    CHECK(choose({{0, 0, 12}, pi}) == "t/long t/child_victim");
    CHECK(choose({{0, 0, 12.5F}, pi}) == "none");
    CHECK(choose({{0, 0, -5}, pi}) == "none");
    CHECK(choose({{0, 0, 24}, 0}) == "t/behind t/child_victim");
    CHECK(choose({{0, 0, 24.1F}, 0}) == "none");
    query.type = punch;
    CHECK(choose({{0, 0, 9}, pi}) == "none");

    query.type = 106;
    std::array<animpack_throw_band, 4> bands{};
    REQUIRE(runtime::throw_bands(moveset, query, bands).size() == 2);
    check_near(std::array{bands[0].from, bands[0].to, bands[1].from, bands[1].to}, {0, 9, 9, 12});
}

TEST_CASE("The limits of 45 and 90 degrees are inclusive at every heading") {
    const auto radians = [](double degrees) { return static_cast<float>(degrees * std::numbers::pi / 180); };
    for (int heading = -360; heading <= 360; heading += 45) {
        const animpack_placement thrower{{100, 0, -50}, radians(heading)};
        const auto side = [&](double bearing, double turn) {
            const float towards = radians(heading + bearing);
            const animpack_placement victim{{100 + 10 * std::sin(towards), 0, -50 + 10 * std::cos(towards)},
                                            radians(heading + turn)};
            return animpack_side_for_throw(&thrower, &victim);
        };
        for (const double sign : {-1, 1}) {
            CAPTURE(heading, sign);
            CHECK(side(sign * 45, 180) == ANIMPACK_FROM_FRONT);
            CHECK(side(sign * 45.01, 180) == ANIMPACK_OUT_OF_REACH);
            CHECK(side(0, sign * 90) == ANIMPACK_FROM_BEHIND);
            CHECK(side(0, sign * 90.01) == ANIMPACK_FROM_FRONT);
        }
    }
}

TEST_CASE("The thrower turns to the victim, who is placed by the offset and angle") {
    const animpack_throw data{{-1, 2, 9}, pi, 12, 0};
    animpack_placement thrower{{10, 20, 30}, 1.2F};
    animpack_placement victim{{15, 20, 30}, 0};
    animpack_place_victim(&data, &thrower, &victim);
    check_near(victim.position, {19, 22, 31});
    check_near(std::array{thrower.facing, victim.facing}, {pi / 2, 3 * pi / 2});
    victim = {{5, 20, 30}, 0};
    animpack_place_victim(&data, &thrower, &victim);
    check_near(victim.position, {1, 22, 29});
    check_near(std::array{thrower.facing, victim.facing}, {3 * pi / 2, pi / 2});
}

TEST_CASE("A TRAM moves its character by each frame's velocity, the last included") {
    const std::string velocities = element("Velocity", "1 2") + element("Velocity", "-3 0.5");
    const BuiltPack built(Files{{"TRAMstep.xml", Tram{.parts = {{"Velocities", velocities}}}.xml()}});
    const animpack_timeline timeline = built.timeline("TRAMstep");
    check_near(runtime::combat_at(timeline, 0).movement, {1, 0, 2});
    check_near(runtime::combat_at(timeline, 1.0 / 60).movement, {-3, 0, 0.5F});
}

TEST_CASE("A motion poses a skinned model") {
    const DffClump arm{.frames = {{"Root", -1, moved_by(0, 0, 1), 0, {{0, 0}, {1, 0}, {28, 1}}},
                                  {" Elbow", 0, moved_by(2, 0, 0), 1},
                                  {"Thumb", 1, moved_by(3, 0, 0), 28}},
                       .meshes = {{{moved_by(0, 0, -1), moved_by(-2, 0, -1), moved_by(-5, 0, -1)}}}};
    const float half = std::sqrt(0.5F);
    const IfpClip bend{"bend",
                       {{"ELBOW", -1, {{0}, {1, {0, 0, half, half}}}},
                        {"Plane01", -1, {{0}}},
                        {"Misnamed", 0, {{0, {0, 0, 0, 1}, {0, 0, 1}}, {1, {0, 0, 0, 1}, {0, 0, 5}}}, true}}};
    const BuiltPack built(Files{{"arm.dff", dff_file(arm)}, {"moves.ifp", anp3_file({bend})}});
    const animpack_skeleton skeleton = must(built.pack.skeleton(built.asset("arm/skeleton")));
    const animpack_motion motion = must(built.pack.motion(built.asset("moves/bend")));
    REQUIRE((runtime::bones(skeleton).size() == 3 && runtime::tracks(motion).size() == 3));
    CHECK(animpack_bone_by_id(&skeleton, 28) == 2);
    CHECK(animpack_bone_by_id(&skeleton, 2) == ANIMPACK_NONE);
    CHECK(animpack_bone_by_name(&skeleton, "thumb ") == 2);
    std::array<std::uint32_t, 3> bones{};
    animpack_bind(&motion, &skeleton, bones.data());
    CHECK(bones == std::array{1U, ANIMPACK_NONE, 0U});

    for (const float seconds : {-1.0F, 0.0F, 0.25F, 0.5F, 1.0F, 9.0F}) {
        CAPTURE(seconds);
        const float share = std::clamp(seconds, 0.0F, 1.0F);
        const float cosine = std::cos(share * pi / 2);
        const float sine = std::sin(share * pi / 2);
        std::array<animpack_transform, 3> local{};
        std::array<animpack_matrix, 3> matrices{};
        animpack_sample_pose(&motion, seconds, local.data());
        animpack_model_matrices(&skeleton, local.data(), matrices.data());
        check_near(matrices[2].columns[0], {cosine, sine, 0});
        check_near(matrices[2].columns[3], {2 + 3 * cosine, 3 * sine, 1 + 4 * share});
        // The thumb's vertices turn about the elbow, at x = 2, and rise with the root.
        animpack_skinning_matrices(&skeleton, matrices.data(), matrices.data());
        check_near(matrices[2].columns[1], {-sine, cosine, 0});
        check_near(matrices[2].columns[3], {2 - 2 * cosine, -2 * sine, 4 * share});
    }
}

TEST_CASE("A spline from a rotation to its own negative is that rotation throughout") {
    Gltf gltf;
    const auto node = static_cast<int>(gltf.add_node("wheel"));
    const Floats keys{0, 0, 0, 0, 0.6F, 0, 0, 0.8F, 0, 0, 0, 0, 0, 0, 0, 0, -0.6F, 0, 0, -0.8F, 0, 0, 0, 0};
    gltf.add_channel("flip", node, "rotation", {0, 1}, keys, "CUBICSPLINE");
    const BuiltPack built(Files{{"a.glb", gltf.glb()}});
    const animpack_motion flip = must(built.pack.motion(built.asset("a/flip")));
    for (const double seconds : {0.25, 0.5, 0.75}) {
        animpack_transform wheel;
        animpack_sample_tracks(&flip, seconds, &wheel);
        CHECK(std::abs(wheel.rotation[0] * 0.6 + wheel.rotation[3] * 0.8) == Approx(1));
    }
}

TEST_CASE("A parent's scale reaches its children, and a skeleton needs no skin") {
    const BuiltPack built(Files{{"a.anim.yaml", R"(
skeletons:
  rig:
    bones:
      - {name: root, scale: [2, 3, 4], rotation: [0.70710678, 0, 0, 0.70710678]}
      - {name: tip, parent: root, translation: [1, 1, 1]}
)"}});
    const animpack_skeleton skeleton = must(built.pack.skeleton(built.asset("a/rig")));
    std::array<animpack_matrix, 2> model{};
    std::array<animpack_matrix, 2> skinning{};
    animpack_model_matrices(&skeleton, skeleton.rest, model.data());
    animpack_skinning_matrices(&skeleton, model.data(), skinning.data());
    check_near(model[1].columns[3], {2, -4, 3});
    check_near(skinning[1].columns[3], {2, -4, 3});
}

} // namespace
} // namespace animc::test
