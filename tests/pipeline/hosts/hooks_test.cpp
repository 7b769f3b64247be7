// What runs on a commit, and what runs at night.
#include "tests/pipeline/hosts/host.hpp"
#include "tests/support/omf_files.hpp"

namespace animc::test {
namespace {

const std::string in_game = plain_git +
                            "export PRE_COMMIT_HOME=\"$PWD/hooks\" PATH=" + source_word("pipeline/plugins/pre-commit") +
                            ":$PATH; cd game && ";
const std::string commit = " && git commit -qm change";
const std::string orphan = "moves/TRACboxer.xml:4:27: warning: TRACboxer inherits from TRACfighter, which is not among";

void start_game(const Host& host) {
    host.copy_in("examples/pre-commit", "game");
    host.run(in_game + "git init -qb main && git add -A" + commit);
}

void install_pre_commit(const Host& host) {
    host.require_tools({"pre-commit"});
    host.publish("animc", {".pre-commit-hooks.yaml", "pipeline/plugins/pre-commit"});
    host.run(in_game + "pre-commit install");
}

void install_git_hook(const Host& host) {
    host.run("mkdir -p game/.git/hooks && cp game/git-hook game/.git/hooks/pre-commit");
}

TEST_CASE("A commit that touches only a parent is refused for the child that it breaks", "[hosts]") {
    const auto install = GENERATE(&install_pre_commit, &install_git_hook);
    const std::string manifest = GENERATE("", "animc.yaml", "moves/animc.yaml");
    CAPTURE(install == &install_pre_commit, manifest);
    const Host host;
    start_game(host);
    install(host);
    if (!manifest.empty()) {
        host.write("game/" + manifest, "exclude: [draft.omf]\n");
        host.write("game/draft.omf", "broken: A-5\n");
    }
    host.copy_in("examples/cast/oni", "game/moves");
    host.run(in_game + "git add -A" + commit);

    CHECK_THAT(host.fail(in_game + "git rm -q moves/TRACfighter.xml" + commit), contains(orphan));
    host.run(in_game + "git reset -q --hard");
    CHECK_THAT(
        host.fail(in_game + "sed -i 's/<Distance>12/<Distance>19/' moves/TRAMguard_throw.xml && git add -u" + commit),
        contains("TRACcaptain plays TRAMguard_throw from its ancestor TRACguard instead of TRAMcaptain_throw"));
    CHECK(host.run(in_game + "git rev-list --count HEAD") == "2\n");
}

TEST_CASE("The fix hook mends a file, and the next commit passes", "[hosts]") {
    const Host host;
    start_game(host);
    install_pre_commit(host);
    host.write("game/moves/boxer.omf", "jab: cA3-B2\n");
    CHECK_THAT(host.fail(in_game + "git add -A" + commit), contains("files were modified by this hook"));
    CHECK(host.read("game/moves/boxer.omf") == "jab: A3-B2\n");
    host.run(in_game + "git add -A" + commit);
}

TEST_CASE("The plain hook judges what is staged", "[hosts]") {
    const Host host;
    start_game(host);
    install_git_hook(host);
    host.write("game/untracked.omf", "broken: A-5\n");
    host.run(in_game + "echo notes > README && git add README" + commit);
    CHECK_THAT(host.fail(in_game + "git rm -q --cached moves/TRACfighter.xml" + commit), contains(orphan));
    CHECK(host.run(in_game + "animc-hook moves --deny-warnings") == "animc: checked 2 sources: nothing to report\n");
}

TEST_CASE("The nightly script records a reproducible release pack", "[hosts]") {
    const Host host;
    host.require_tools({"python3"});
    host.copy_in("examples/nightly", "");
    host.write("moves/wolf.omf", "bite: cA3\n");
    host.run("./nightly.py");
    host.build({"--profile", "release"});
    CHECK(host.read("nightly/game.animpack") == host.read("out.animpack"));

    const nlohmann::json record = nlohmann::json::parse(host.read("nightly/record.json"));
    const nlohmann::json pack{{"sha256", host.run("sha256sum out.animpack").substr(0, 64)},
                              {"bytes", host.read("out.animpack").size()}};
    CHECK(record.at("packs") == nlohmann::json{{"build", pack}, {"rebuild", pack}});
    CHECK(record.at("failed").is_null());
    Words steps;
    for (const nlohmann::json& step : record.at("steps")) {
        steps.push_back(step.at("name").get<std::string>());
        CHECK(step.at("seconds").is_number());
    }
    CHECK(steps == Words{"check", "build", "verify", "rebuild"});
    const nlohmann::json sarif = nlohmann::json::parse(host.read("nightly/findings.sarif"));
    CHECK(sarif.at("runs").at(0).at("results").at(0).at("ruleId") == "omf-ignored-tag");

    host.write("animc.yaml", "sources: [moves]\nbudget: 100\n");
    CHECK_THAT(host.fail("./nightly.py"), contains("over its budget [over-budget]"));
    CHECK(nlohmann::json::parse(host.read("nightly/record.json")).at("failed") == "build");
    CHECK(host.run("ls nightly") == "findings.sarif\nprevious.animpack\nrecord.json\n");

    host.write("animc.yaml", "sources: [moves]\n");
    host.write("moves/wolf.omf", "bite: A5\n");
    host.run("./nightly.py");
    const std::string changes = "### 1 asset changed\n\n- **moves/wolf/bite**\n  - total 5 ticks, was 3\n"
                                "  - frame 0: ticks 5, was 3\n";
    CHECK(host.read("nightly/changes.md") == changes);
    host.run("./nightly.py");
    CHECK(host.read("nightly/changes.md") == "No asset changed.\n");
    host.run("./nightly.py --previous out.animpack");
    CHECK(host.read("nightly/changes.md") == changes);
    host.run("./nightly.py --previous animc.yaml && test ! -e nightly/changes.md");
}

TEST_CASE("git diff says what changed in a binary source", "[hosts]") {
    const Host host;
    host.require_tools({"git"});
    const auto fighter = [](std::uint8_t damage) {
        return af_file({.animations = {{.number = 15, .damage = damage}}});
    };
    const auto git = [&](const std::string& command) {
        return host.run(plain_git + "PATH=$PATH:" + source_word("pipeline/plugins/git") + "; git " + command);
    };
    host.write(".gitattributes", "*.[aA][fF] diff=animc\n");
    host.write("my cast/PYROS.AF", fighter(10));
    git("init -q . && git config diff.animc.command animc-git-diff && git add .");
    CHECK(git("diff --cached 'my cast'") == "animc diff my cast/PYROS.AF\nPYROS/fighter: fighter added\n"
                                            "PYROS/sprites: image added\nPYROS/15: clip added\n");
    git("commit -qm first");
    host.write("my cast/PYROS.AF", fighter(12));
    CHECK(git("diff") == "animc diff my cast/PYROS.AF\nPYROS/15: damage 12, was 10\n");
    host.write("my cast/PYROS.AF", fighter(10) + "\n");
    CHECK(git("diff") == "animc diff my cast/PYROS.AF\nits assets are the same\n");
    host.write("my cast/PYROS.AF", fighter(10).substr(0, 40));
    CHECK_THAT(git("diff"), contains("the new version does not compile on its own:\n"));
    git("checkout -q . && git mv 'my cast/PYROS.AF' NOVA.AF");
    CHECK_THAT(git("diff --cached"), contains("NOVA/15: renamed from PYROS/15\n"));
}

TEST_CASE("The nightly script fails when a source changes between its builds", "[hosts]") {
    const Host host;
    host.copy_in("examples/nightly", "");
    host.write("bin/animc", "#!/bin/sh\n[ \"$1\" != verify ] || echo 'late: A1' >> moves/boxer.omf\nexec " +
                                shell_word(ANIMC_PROGRAM) + " \"$@\"\n");
    CHECK(host.fail("chmod +x bin/animc && PATH=$PWD/bin:$PATH ./nightly.py") == "nightly: the compare step failed\n");
}

TEST_CASE("The nightly workflow passes actionlint", "[hosts][.full]") {
    const Host host;
    host.require_tools({"actionlint"});
    CHECK(host.run("actionlint " + source_word("examples/nightly/.github/workflows/nightly.yml")).empty());
}

} // namespace
} // namespace animc::test
