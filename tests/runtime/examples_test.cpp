#include "tests/runtime/built_pack.hpp"

#include <regex>

namespace animc::test {
namespace {

Run run_example(const Workspace& workspace, const std::string& command) {
    return workspace.shell(shell_word(ANIMC_BINARY_DIR) + '/' + command);
}

TEST_CASE("The example engine plays every family, whatever the names") {
    const BuiltPack built(Files{{"a.omf", "jab: zzA2-jhB1-C1"}, {"b.anim.yaml", R"(
clips:
  cut: {repeat: 1, frames: [{duration_ms: 30, rect: [0, 8, 8, 8]},
                            {duration_ms: 10, rect: [8, 8, 8, 8], hitbox: [0, 0, 2, 1], damage: 1, effect: swish}]}
skeletons:
  rig: {bones: [{name: hip}, {name: toe, parent: hip, translation: [0, 0, 1]}]}
motions:
  toss: {move: {type: ThrowForwardPunch}, throw: {distance: 9, target_type: Thrown1}, tracks: [
         {name: hip, keys: [{time: 0, translation: [0, 0, 0]}, {time: 1, translation: [4, 0, 0]}]}]}
  tossed: {duration: 1, loops: true, move: {type: Thrown1}}
movesets:
  set: {moves: [toss, tossed]}
)"}});
    const Run run = run_example(built.workspace, "example_engine out.animpack");
    CHECK(run.status == 0);
    for (const std::string part :
         {"a/jab\n  0.112 s, events: 0\n  ############cccccc......\n  sprites AABC\n",
          "b/cut\n  0.040 s, events: 1\n  ..................!!!!!!\n  frames at 0,8 8,8\n",
          "  halfway, toe of b/rig is at 2.00 0.00 1.00\n", "b/tossed\n  1.000 s, loops, events: 0\n",
          "b/set\n  from 0 to 9, b/toss throws, and the victim plays b/tossed\n"}) {
        CAPTURE(part, run.out);
        CHECK(run.out.find(part) != std::string::npos);
    }
    const Run refused = run_example(built.workspace, "example_engine a.omf");
    CHECK(refused.status == 1);
    CHECK(refused.err == fmt::format("a.omf: {}\n", animpack_status_message(ANIMPACK_NOT_A_PACK)));
}

/// What one player of a scripted fight does: each clip that it starts, with its health then.
std::string story_of(int player, const std::string& script) {
    const Workspace workspace;
    workspace.write("script.txt", script);
    const Run run = run_example(
        workspace, fmt::format("sparring_replay {}/sparring.animpack script.txt", shell_word(ANIMC_BINARY_DIR)));
    INFO(run.err);
    REQUIRE(run.status == 0);
    const std::regex change(fmt::format(R"(player {}, robot/(\w+), health (\d+))", player));
    Words story;
    for (std::sregex_iterator found(run.out.begin(), run.out.end(), change), end; found != end; ++found) {
        story.push_back(found->str(1) + ' ' + found->str(2));
    }
    return fmt::format("{}", fmt::join(story, ", "));
}

TEST_CASE("A scripted sparring match plays by its data") {
    // Walking covers 1.25 of the 80 pixels between them on each step.
    const std::string approach = "44 > -\n";
    SECTION("presses made during a move are buffered into a combo") {
        const std::string script = approach + "4 p -\n12 p -\n90 k -\n";
        CHECK(story_of(1, script) == "walk 100, jab 100, cross 100, kick 100, idle 100");
        CHECK(story_of(2, script) == "hurt 95, hurt 87, hurt 73, idle 73");
    }
    SECTION("a press too long before an opening is forgotten") {
        CHECK(story_of(1, "2 k -\n60 p -\n") == "kick 100, idle 100");
        CHECK(story_of(2, "2 k -\n60 p -\n").empty());
    }
    SECTION("blows on the same step trade") {
        CHECK(story_of(1, approach + "60 p p\n") == "walk 100, jab 100, hurt 95, idle 95");
        CHECK(story_of(2, approach + "60 p p\n") == "jab 100, hurt 95, idle 95");
    }
    SECTION("a kick under way takes a jab's damage and carries on") {
        CHECK(story_of(2, approach + "4 - k\n60 p -\n") == "kick 100, kick 95, idle 95");
    }
    SECTION("forward and punch throws within 28 pixels, and jabs beyond") {
        const std::string script = approach + "1 >p -\n20 - -\n120 - p\n";
        CHECK(story_of(1, script) == "walk 100, heave 100, idle 100");
        CHECK(story_of(2, script) == "tumble 100, get_up 80, idle 80");
        CHECK(story_of(2, "40 > -\n1 >p -\n60 - -\n") == "hurt 95, idle 95");
    }
    SECTION("a fighter with no health stays down") {
        std::string script;
        for (int round = 0; round < 8; ++round) {
            script += "60 > -\n60 k -\n";
        }
        CHECK(story_of(2, script + "60 - p\n").ends_with("hurt 2, idle 2, knocked_out 0"));
    }
}

} // namespace
} // namespace animc::test
