// The forms of a report, the ways to quieten it, and fixes.
#include "tests/pipeline/said.hpp"
#include "tests/support/sprite_files.hpp"

#include <fmt/core.h>

namespace animc::test {
namespace {

const std::string ignored_o = "`o` is not a tag, and the game ignores it";

std::string stray_o(const std::string& place, const std::string& level = "warning") {
    return fmt::format("{}: {}: {} [omf-ignored-tag]", place, level, ignored_o);
}

/// What a command writes to a terminal.
std::string on_terminal(const Workspace& work, const std::string& command) {
    std::string text = work.shell("unset NO_COLOR; TERM=xterm script -qc " + shell_word(command) + " /dev/null").out;
    std::erase(text, '\r');
    return text;
}

} // namespace

TEST_CASE("the text form shows every finding in order, with its line and a caret") {
    const Workspace work;
    work.write("b.omf", "rest: A0\n");
    work.write("a.omf", "# moves\n拳:\tx+4zcA2\n");
    const std::string warning =
        "a.omf:2:12: warning: `zc` is not a tag, and the game ignores it; did you mean `zp`? [omf-ignored-tag]\n"
        "    2 | 拳: x+4zcA2\n"
        "      |        ^~\n"
        "      = help: `zp` would make the frame immune to projectiles; to keep the fight as it is, remove `zc`\n";
    CHECK(said(work, "animc check b.omf a.omf") ==
          Said{1, "",
               warning + "b.omf:1:7: error: every frame lasts 0 ticks, so nothing plays [omf-no-frames]\n"
                         "    1 | rest: A0\n"
                         "      |       ^~\n"
                         "animc: checked 2 sources: 1 error, 1 warning; --fix mends 1\n"});
    const std::string alone = warning + "animc: checked 1 source: 1 warning; --fix mends 1\n";
    CHECK(said(work, "animc check a.omf") == Said{0, "", alone});
    CHECK(said(work, "animc check a.omf --deny-warnings") == Said{1, "", alone});
}

TEST_CASE("many warnings are folded, and errors never") {
    const Workspace work;
    for (int file = 10; file < 31; ++file) {
        work.write(fmt::format("{}.omf", file), "a: oA1\nb: A0\n");
    }
    CHECK(work.shell("animc check . 2>&1 | grep -v -e ' | ' -e error:").out ==
          stray_o("10.omf:1:4") + "\n" + stray_o("11.omf:1:4") +
              "\nanimc: note: 19 more in 19 files [omf-ignored-tag]\n"
              "      = help: `animc check --all` shows each one\n"
              "animc: checked 21 sources: 21 errors, 21 warnings; --fix mends 21\n");
    CHECK(work.shell("animc check . 2>&1 | grep -c error:").out == "21\n");
    CHECK(work.shell("animc check . --all 2>&1 | grep -c warning:").out == "21\n");
    CHECK(work.findings({"."}).size() == 42);
}

TEST_CASE("a terminal gets colour, unless it is declined") {
    const Workspace work;
    work.write("a.omf", "a: oA1\n");
    CHECK(on_terminal(work, "animc check a.omf") ==
          "\x1B[1ma.omf:1:4:\x1B[0m \x1B[1;35mwarning:\x1B[0m " + ignored_o +
              " [omf-ignored-tag]\n    1 | a: oA1\n      |    \x1B[1;35m^\x1B[0m\n"
              "animc: checked 1 source: 1 warning; --fix mends 1\n");
    const std::string plain = work.animc({"check", "a.omf"}).err;
    CHECK(on_terminal(work, "NO_COLOR=1 animc check a.omf") == plain);
    CHECK(on_terminal(work, "TERM=dumb animc check a.omf") == plain);
}

TEST_CASE("control characters in names stay text in every form") {
    const Workspace work;
    work.write("a\x1B[2J\n::b,%.omf", "\x1B]0;\"\xE9: oA1\n");
    CHECK(said(work, "animc check .").err == stray_o("a\\x1b[2J\\x0a::b,%.omf:1:9") +
                                                 "\n    1 | \\x1b]0;\"é: oA1\n      |            ^\n"
                                                 "animc: checked 1 source: 1 warning; --fix mends 1\n");
    CHECK(work.findings({"."}) == Words{stray_o("a\x1B[2J\n::b,%.omf:1:9")});
    CHECK(said(work, "animc check . --format github").out ==
          "::warning file=a%1B[2J%0A%3A%3Ab%2C%25.omf,line=1,col=9,endLine=1,endColumn=10,title=omf-ignored-tag::" +
              ignored_o + "\n");
    work.build({"."});
    CHECK(work.shell("animc list out.animpack | cut -c21-").out == "a\\x1b[2J\\x0a::b,%/\\x1b]0;\"é\n");
}

TEST_CASE("a name is no placeholder or link in SARIF, and no control sequence in JSON") {
    const Workspace work;
    work.write("a.omf", "{0}[a](b)\u009B: A1\n{0}[a](b)\u009B: A1\n");
    const std::string sarif = work.animc({"check", ".", "--format", "sarif"}).out;
    CHECK(sarif.find("{{0}}[a] (b)\\u009b") != std::string::npos);
    CHECK(sarif.find("](") == std::string::npos);
    CHECK(sarif.find("\u009B") == std::string::npos);
}

TEST_CASE("the forms for programs go to standard output") {
    const Workspace work;
    REQUIRE(work.shell("git init -q").status == 0);
    work.write("art/a b.omf", "\né: oA1\n");
    work.write("art/z.dff", "version https://git-lfs.github.com/spec/v1\n");
    const std::string pointer = "`z.dff` is a Git LFS pointer, not the file itself; run `git lfs pull`";
    const auto report = [&](const std::string& format) {
        const Run run = work.shell("cd art && animc check . --format " + format);
        CHECK(run.status == 1);
        CHECK(run.err == "");
        return run.out;
    };
    CHECK(nlohmann::json::parse(report("json")) == nlohmann::json::parse(R"({"diagnostics": [
        {"rule": "omf-ignored-tag", "severity": "warning", "file": "a b.omf", "line": 2, "column": 4, "end_column": 5,
         "message": ")" + ignored_o + R"(", "fixable": true},
        {"rule": "lfs-pointer", "severity": "error", "file": "z.dff", "offset": 0,
         "message": ")" + pointer + R"(", "fixable": false}]})"));
    CHECK(report("github") ==
          "::warning file=art/a b.omf,line=2,col=4,endLine=2,endColumn=5,title=omf-ignored-tag::" + ignored_o +
              "\n::error file=art/z.dff,title=lfs-pointer::" + pointer + " (at byte 0)\n");
    CHECK_THAT(report("msvc"), Catch::Matchers::Matches(R"(a b.omf\(2,4\) : warning ANIMC\d{4}: )" + ignored_o +
                                                        " \\[omf-ignored-tag]\nz.dff : error ANIMC\\d{4}: " + pointer +
                                                        " \\(at byte 0\\) \\[lfs-pointer]\n"));

    const nlohmann::json sarif = nlohmann::json::parse(report("sarif"));
    const nlohmann::json& run = sarif.at("runs").at(0);
    CHECK(sarif.at("version") == "2.1.0");
    CHECK(run.at("results").at(0).at("locations") == R"([{"physicalLocation": {"artifactLocation":
        {"uri": "art/a%20b.omf"}, "region": {"startLine": 2, "startColumn": 4, "endColumn": 5}}}])"_json);
    CHECK(run.at("results").at(1).at("locations") ==
          R"([{"physicalLocation": {"artifactLocation": {"uri": "art/z.dff"}, "region": {"startLine": 1}}}])"_json);
    for (const nlohmann::json& result : run.at("results")) {
        const nlohmann::json& rule =
            run.at("tool").at("driver").at("rules").at(result.at("ruleIndex").get<std::size_t>());
        CHECK(rule.at("id") == result.at("ruleId"));
        CHECK(rule.at("defaultConfiguration").at("level") == result.at("level"));
        CHECK(result.at("partialFingerprints").contains("primaryLocationLineHash"));
    }
}

TEST_CASE("the manifest sets levels by rule and by path, and later overrides win") {
    const Workspace work;
    for (const char* file : {"a.omf", "old/b.omf", "old/keep.omf", "wip/c.omf"}) {
        work.write(file, "a: oA1\n");
    }
    work.write("animc.yaml", "overrides:\n"
                             "  - {paths: [old], rules: {omf-ignored-tag: off}}\n"
                             "  - {paths: [keep.*, wip/*.omf], rules: {omf-ignored-tag: note}}\n"
                             "rules: {omf-ignored-tag: error}\n");
    CHECK(work.findings({}) ==
          Words{stray_o("a.omf:1:4", "error"), stray_o("old/keep.omf:1:4", "note"), stray_o("wip/c.omf:1:4", "note")});
    CHECK(work.animc({"build", "-o", "x"}).status == 1);
    CHECK(said(work, "animc build old wip -o x") == Said{0, "x: 3 assets from 3 sources, built\n", ""});
}

TEST_CASE("a comment allows rules on its line, the next line or the whole file") {
    const Workspace work;
    work.write("a.omf", "a: oA1 # animc: allow omf-ignored-tag (as shipped)\n"
                        "b: oA1\n"
                        "# animc: allow omf-ignored-tag -- as shipped\n"
                        "# animc: allow omf-stray-text, omf-lost-frame\n"
                        "c: oA1--B1\n"
                        "d: oA1 # animc: allow omf-stray-text\n"
                        "e: oA1 # animc: allow omf-ignored-tags\n");
    work.write("b.omf", "a: oA1\nb: oA1\n# animc: allow-file omf-ignored-tag");
    CHECK(work.findings({"."}) == Words{stray_o("a.omf:2:4"), stray_o("a.omf:6:4"), stray_o("a.omf:7:4"),
                                        "a.omf:7:23: warning: there is no rule `omf-ignored-tags`; did you mean "
                                        "`omf-ignored-tag`? [unknown-rule]"});
}

TEST_CASE("each text format has its allow comment, which cannot excuse what does not compile") {
    const Workspace work;
    Sheet{{100}, {{"s"}}}.write(work, "s");
    const auto [file, text, comment] = GENERATE(table<std::string, std::string, std::string>({
        {"TRACa.xml", "<Oni><TRAC><ParentCollection>TRACb</ParentCollection></TRAC></Oni>",
         "<!-- animc: allow oni-missing-parent -->"},
        {"a.anim.yaml", "clips: {a: {frames: [{duration_ms: 9, damage: 1}]}}",
         "# animc: allow combat-damage-without-box"},
        {"s.lisp", R"((:source "s.json" :animations ((s :start 0 :end 1)) :frames ((:damage 1))))",
         ";; animc: allow combat-damage-without-box"},
    }));
    work.write(file, text);
    CHECK(work.findings({file}).size() == 1);
    for (const std::string& allowed : {comment + "\r\n" + text, text + " " + comment}) {
        work.write(file, allowed);
        CHECK(work.findings({file}) == Words{});
    }
    work.write("b.anim.yaml", "clips: 3 # animc: allow malformed\n");
    CHECK(work.findings({"b.anim.yaml"}) ==
          Words{"b.anim.yaml:1:8: error: expected a map of `key: value` [malformed]"});
}

TEST_CASE("a baseline hides old findings wherever their lines move, and no new ones") {
    const Workspace work;
    work.write("a.omf", "a: oA1\nb: oA1\n");
    const Said clean{0, "", "animc: checked 1 source: nothing to report\n"};
    CHECK(said(work, "animc check . --write-baseline known.txt") == clean);
    work.write("a.omf", "# moved\r\n\r\n  b: oA1\r\nnew: A1\r\na: oA1\r\n");
    CHECK(said(work, "animc check . --baseline known.txt --deny-warnings") == clean);

    work.write("a.omf", "c: oA1\nb: oA1\na: oA1-oB1\n");
    work.write("b.omf", "a: oA1\n");
    work.write("animc.yaml", "baseline: known.txt\n");
    for (const auto& [form, text] : saved_forms(work.read("known.txt"))) {
        INFO(form);
        work.write("known.txt", text);
        CHECK(work.findings({}) == Words{stray_o("a.omf:1:4"), stray_o("a.omf:3:8"), stray_o("b.omf:1:4")});
    }
    CHECK(said(work, "animc build -o x").out == "x: 4 assets from 2 sources, 3 warnings, built\n");
}

TEST_CASE("--fix changes only the faulty bytes, and the pack not at all") {
    const Workspace work;
    const auto before = saved_forms("# zc stays\n\njab :  x+4zcA2--s01B3 # so does o\nodd: uoeA1\nlast: oA1-\n");
    const auto after = saved_forms("# zc stays\n\njab :  x+4A2-s01B3 # so does o\nodd: uoeA1\nlast: A1\n");
    for (std::size_t form = 0; form < before.size(); ++form) {
        INFO(before[form].first);
        work.write("a.omf", before[form].second);
        std::filesystem::permissions(work.path("a.omf"), std::filesystem::perms(0750));
        const nlohmann::json assets = work.assets({"a.omf"});
        const std::string left = stray_o("a.omf:4:7") + "\nanimc: checked 1 source: 1 warning";
        for (const char* ending : {"; fixed 4\n", "\n"}) {
            CHECK(work.shell("animc check a.omf --fix 2>&1 | grep -v ' | '").out == left + ending);
            CHECK(work.read("a.omf") == after[form].second);
        }
        CHECK(std::filesystem::status(work.path("a.omf")).permissions() == std::filesystem::perms(0750));
        CHECK(work.assets({"a.omf"}) == assets);
    }
}

TEST_CASE("--fix mends a file that a link also leads to") {
    const Workspace work;
    work.write("a.omf", "a: oA1\n");
    CHECK(said(work, "ln -s a.omf b.omf && animc check . --fix && test -L b.omf && cat b.omf") ==
          Said{0, "a: A1\n", "animc: checked 2 sources: nothing to report; fixed 2\n"});
}

TEST_CASE("--diff changes nothing, and patch makes of it what --fix does") {
    const Workspace work;
    work.write("a.omf", "a: A1\nb: zcA1");
    CHECK(work.animc({"check", "a.omf", "--diff"}).out ==
          "--- a/a.omf\n+++ b/a.omf\n@@ -1,2 +1,2 @@\n a: A1\n-b: zcA1\n\\ No newline at end of file\n"
          "+b: A1\n\\ No newline at end of file\n");
    CHECK(work.read("a.omf") == "a: A1\nb: zcA1");

    std::string text;
    for (int line = 0; line < 40; ++line) {
        text += fmt::format("m{}: {}A1\n", line, line == 0 || line == 7 || line == 15 || line >= 38 ? "o" : "");
    }
    for (const auto& [form, saved] : saved_forms(text)) {
        if (!form.starts_with("UTF-16")) {
            INFO(form);
            work.write("patched/my moves.omf", saved);
            work.write("fixed/my moves.omf", saved);
            CHECK(said(work, "animc check fixed --fix 2>/dev/null && animc check patched --diff 2>/dev/null | "
                             "patch -sp1 --binary -F0 && diff -r fixed patched") == Said{});
        }
    }
}

TEST_CASE("a fix that changes gameplay is made only by name") {
    const Workspace work;
    const auto family = [](const char* child, const char* grandchild) {
        return fmt::format(
            "motions:\n"
            "  v: {{move: {{type: Thrown1}}}}\n"
            "  a: {{move: {{type: Throw}}, throw: {{target_type: Thrown1, distance: 12}}}}\n"
            "  b: {{move: {{type: Throw}}, throw: {{target_type: Thrown1, distance: {}}}}}\n"
            "  c: {{move: {{type: Throw}}, throw: {{target_type: Thrown1, distance: {}}}}}\n"
            "movesets: {{A: {{moves: [a, v]}}, B: {{parent: A, moves: b}}, C: {{parent: B, moves: c}}}}\n",
            child, grandchild);
    };
    work.write("a.anim.yaml", family("'8.5'", "6"));
    work.write("b.omf", "a: zcA1\n");
    CHECK(work.animc({"check", "a.anim.yaml", "--fix"}).status == 0);
    CHECK(work.read("a.anim.yaml") == family("'8.5'", "6"));
    // It takes two rounds, since raising B opens a band in C.
    CHECK(said(work, "cp -r . ../patched && cd ../patched && animc check . --diff --also-fix throw-shadowed "
                     "2>/dev/null | patch -sp1") == Said{});
    CHECK(work.read("../patched/a.anim.yaml") == family("12", "12"));
    CHECK(said(work, "animc check . --also-fix throw-shadowed --also-fix omf-ignored-tag") ==
          Said{0, "", "animc: checked 2 sources: nothing to report; fixed 3\n"});
    CHECK(work.read("a.anim.yaml") == family("12", "12"));
    CHECK(work.read("b.omf") == "a: zpA1\n");
}

} // namespace animc::test
