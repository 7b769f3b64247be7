#include "compiler/model/rules.hpp"
#include "tests/support/omf_files.hpp"
#include "tests/support/workspace.hpp"

#include <fmt/core.h>

namespace animc::test {
namespace {

/// The findings of one string, each led by its column within the string.
Words findings_of(const std::string& string) {
    const Workspace workspace;
    const std::string name = "move: ";
    workspace.write("a.omf", name + string + '\n');
    Words findings = workspace.findings({"a.omf"});
    for (std::string& finding : findings) {
        const std::string from_column = finding.substr(std::string_view("a.omf:1:").size());
        finding = std::to_string(std::stoul(from_column) - name.size()) + from_column.substr(from_column.find(':'));
    }
    return findings;
}

void check_findings(const std::vector<std::pair<std::string, Words>>& cases) {
    for (const auto& [string, expected] : cases) {
        INFO(string);
        CHECK(findings_of(string) == expected);
    }
}

/// A binary file, and the findings that are expected at bytes in it.
struct Binary {
    std::string name, bytes;

    [[nodiscard]] Words findings() const {
        const Workspace workspace;
        workspace.write(name, bytes);
        return workspace.findings({name});
    }
    [[nodiscard]] std::string at(std::size_t offset, std::string_view finding) const {
        return fmt::format("{}@{}: {}", name, offset, finding);
    }
    [[nodiscard]] std::string at(std::string_view text, std::string_view finding) const {
        return at(bytes.find(text), finding);
    }
};

} // namespace

TEST_CASE("what the game ignores or drops from a string is reported", "[omf][rules]") {
    check_findings({
        {"cA1", {"1: warning: `c` is not a tag, and the game ignores it [omf-ignored-tag]"}},
        {"x+4zcA2", {"4: warning: `zc` is not a tag, and the game ignores it; did you mean `zp`? [omf-ignored-tag]"}},
        {"A2-ujf2B3-C4", {"4: warning: `ujf2B3` is lost, because the game cannot read its `f2` [omf-lost-frame]"}},
        {"A2-r?B3-C4", {"4: warning: `r?B3` is lost, because the game cannot read its `?` [omf-lost-frame]"}},
        {"A2-éB3", {"4: warning: `éB3` is lost, because the game cannot read its `é` [omf-lost-frame]"}},
        {"gx+2-y-6C1", {"1: warning: `gx+2` is lost, because the game cannot read its `-` [omf-lost-frame]"}},
        {"A5B2", {"3: warning: `B2` is lost, because the game skips one character after a frame [omf-lost-frame]"}},
        {"A5–B2", {"3: warning: `–B2` is lost, because the game skips one character after a frame [omf-lost-frame]"}},
        {"A1-zz", {"4: warning: `zz` is lost, because no sprite letter follows it [omf-lost-frame]"}},
        {"A2--B3", {"4: warning: `-` means nothing here, and the game skips it [omf-stray-text]"}},
        {"A2,B3", {"3: warning: `,` means nothing here, and the game skips it [omf-stray-text]"}},
        {"A2-", {"3: warning: `-` means nothing here, and the game skips it [omf-stray-text]"}},
        {"!", {}},
        {"", {}},
    });
}

TEST_CASE("a lost frame's help names the slip", "[omf][rules]") {
    const Workspace workspace;
    for (const auto& [string, help] : {std::pair("A-B2", "give the frame before it a duration"),
                                       {"a3-B2", "write a sprite letter as a capital"},
                                       {"'A3-B2'", "without blanks or quotes"},
                                       {"A3- B2", "without blanks or quotes"}}) {
        workspace.write("a.omf", std::string("move: ") + string);
        INFO(string);
        CHECK(workspace.animc({"check", "a.omf"}).err.find(help) != std::string::npos);
    }
}

TEST_CASE("the values and durations of a string are checked", "[omf][rules]") {
    check_findings({
        {"sA2", {"1: warning: `s` has no value, so it is 0 [omf-omitted-value]"}},
        {"yA2", {"1: warning: `y` has no value, so it is 100 [omf-omitted-value]"}},
        {"A32768", {"1: warning: `A32768` does not fit in 16 bits, and is read as 32767 [omf-number-overflow]"}},
        {"ox-40000A1", {"1: warning: `ox-40000` does not fit in 16 bits, and is read as -32768 [omf-number-overflow]"}},
        {"A-5-B2", {"1: error: the frame lasts -5 ticks [omf-negative-duration]"}},
        {"A0-B0", {"1: error: every frame lasts 0 ticks, so nothing plays [omf-no-frames]"}},
        {"s3A0-B2", {"3: note: the frame lasts 0 ticks, so its tags never fire [omf-zero-tick-tags]"}},
        {"A0-B2", {}},
        {"s30A2", {"1: error: `s` takes 0 to 29, not 30 [omf-value-range]"}},
        {"s1sb-101A2", {"3: error: `sb` takes -100 to 100, not -101 [omf-value-range]"}},
        {"bps200bpn57A2", {"7: error: 57 entries from 200 run past the palette's 256 [omf-value-range]"}},
        {"bps200bpn56bs255bf0bpp64s29sf-22l100smo7A2", {}},
        {"s1sf239A2", {}},
        {"s1l101A2", {"3: warning: `l` takes 0 to 100, not 101 [omf-value-excess]"}},
        {"bpp65A2", {"1: warning: `bpp` takes 0 to 64, not 65 [omf-value-excess]"}},
        {"m1mp-1A2", {"3: warning: `mp` takes 0 to 255, not -1 [omf-value-excess]"}},
    });
}

TEST_CASE("the tags of a string are checked against each other", "[omf][rules]") {
    check_findings({
        {"s1s2A2", {"1: warning: `s1` has no effect, because `s2` follows in the same frame [omf-repeated-tag]"}},
        {"nnnA2",
         {"1: warning: `n` has no effect, because `n` follows in the same frame [omf-repeated-tag]",
          "2: warning: `n` has no effect, because `n` follows in the same frame [omf-repeated-tag]"}},
        {"s1A2-s1B2", {}},
        {"x+4x-1A2", {"1: warning: `x+4` has no effect, because `x-1` wins [omf-opposite-moves]"}},
        {"y-4y+1A2", {"4: warning: `y+1` has no effect, because `y-4` wins [omf-opposite-moves]"}},
        {"l50sf3A2", {"1: warning: `l50` has no effect, because the frame has no `s` [omf-orphan-option]"}},
        {"m1A1-mx4B2", {"6: warning: `mx4` has no effect, because the frame has no `m` [omf-orphan-option]"}},
        {"cy4A2", {"1: warning: `cy4` has no effect, because the frame has no `cx` [omf-orphan-option]"}},
        {"bpb0bpp32A8",
         {"1: warning: `bpb0` comes before `bpp32`, which by the wiki overwrites it [omf-palette-order]"}},
        {"A2-d3B2",
         {"4: error: `d3` leads to tick 4, but the last is 3, so the animation ends there [omf-jump-outside]"}},
        {"A2-d-5B2",
         {"4: error: `d-5` leads to tick -1, but the last is 3, so the animation ends there [omf-jump-outside]"}},
        {"A2-d2B2", {}},
        {"A2-d-4B2", {}},
        {"q3A2-q2B2", {"6: error: `q2` is lower than the earlier `q3`, so it allows no further hit [omf-hit-order]"}},
        {"q2A2-q2B2", {"6: note: `q2` came before, so it allows no further hit [omf-hit-repeated]"}},
        {"mu25A2", {"1: error: `mu25` needs an `mm` before it in the same frame [omf-lockout-without-target]"}},
        {"mm3moA1-moB2", {"9: error: `mo` needs an `mm` before it in the same frame [omf-lockout-without-target]"}},
        {"mm3mm4mu9A2", {"1: warning: `mm3` has no effect, because no `mu` or `mo` follows it [omf-unused-selection]"}},
        {"mm3mu9mm4mu9A2", {}},
        {"m1mrx9mm20A2", {}},
    });
}

TEST_CASE("the examples of each rule about a string show that rule", "[omf][rules]") {
    const Workspace workspace;
    int shown = 0;
    for (const RuleInfo& rule : all_rules()) {
        if (rule.name.starts_with("omf-") && rule.bad.find(": ") != std::string_view::npos) {
            INFO(rule.name);
            workspace.write("bad.omf", rule.bad);
            workspace.write("good.omf", rule.good);
            const Words findings = workspace.findings({"bad.omf", "good.omf"});
            REQUIRE(findings.size() == 1);
            CHECK(findings[0].starts_with("bad.omf:"));
            CHECK(findings[0].ends_with(fmt::format("[{}]", rule.name)));
            ++shown;
        }
    }
    CHECK(shown >= 19);
}

TEST_CASE("the manifest's map replaces or removes tags", "[omf]") {
    const Workspace workspace;
    workspace.write("animc.yaml", "sources: [a.omf]\nomf:\n  map: {zc: zp, c: '', ub: '', bl: bb}\n");
    workspace.write("a.omf", "jab: zcubbl3cA2\n");
    CHECK(workspace.findings({}).empty());
    CHECK(workspace.assets({}).at("a/jab").at("frames")[0].at("tags").dump() == R"([["zp",null],["bb",3]])");
}

TEST_CASE("a jump is checked by the project's semantics", "[omf][rules]") {
    const Workspace workspace;
    workspace.write("animc.yaml", "sources: [a.omf]\nomf: {semantics: wiki}\n");
    workspace.write("a.omf", "a: A2-d3B2\nb: A2-d4B2\n");
    CHECK(workspace.findings({}) == Words{"a.omf:2:7: error: `d4` leads to tick 4, but the last is 3, so the animation "
                                          "ends there [omf-jump-outside]"});
}

TEST_CASE("a tag that names an animation needs it in the same file", "[omf][rules]") {
    for (const std::string tag : {"m", "md", "bj", "bm", "jn", "mm"}) {
        const auto fighter = [&tag](const std::string& number) {
            return Binary{"F.AF", af_file({{{.number = 3, .main = tag + number + (tag == "mm" ? "mu5A2" : "A2")}}})};
        };
        const Binary bad = fighter("44");
        CHECK(bad.findings() == Words{bad.at(tag + "44", "error: animation 3: `" + tag +
                                                             "` names animation 44, which the file lacks "
                                                             "[omf-missing-animation]")});
        CHECK(fighter("3").findings().empty());
    }
}

TEST_CASE("the slips that the game's own fighters have are at most warnings", "[omf][rules]") {
    const Binary file{"F.AF", af_file({{{.number = 3,
                                         .main = "mn44mm0mu5A2-Z2",
                                         .extras = {"!", "", "jn9jn3A1"},
                                         .footer = "X2-Z2",
                                         .category = 2,
                                         .successor = 44}}})};
    CHECK(file.findings() == Words{file.at("jn9", "warning: animation 3/extra-2: `jn9` has no effect, because `jn3` "
                                                  "follows in the same frame [omf-repeated-tag]")});
}

TEST_CASE("a move's fields name animations of the same file", "[omf][rules]") {
    // The header, the number, the animation's start, "A1", the count of extras, and a sprite of one pixel.
    constexpr std::size_t move_fields = 29 + 1 + 11 + 5 + 1 + 19;
    const Binary fighter{"F.AF", af_file({{{.number = 3, .on_hit = 9, .category = 8, .successor = 70}}})};
    CHECK(fighter.findings() ==
          Words{fighter.at(move_fields, "error: animation 3 goes on to animation 70 when it ends, which the file lacks "
                                        "[omf-missing-animation]"),
                fighter.at(move_fields, "error: animation 3 goes on to animation 9 on a hit, which the file lacks "
                                        "[omf-missing-animation]")});
    const Binary scene{"S.BK", bk_file({{{.number = 3, .on_hit = 3, .on_miss = 4}}})};
    CHECK(scene.findings() == Words{"S.BK@14: error: animation 3 goes on to animation 4 on a miss, which the file "
                                    "lacks [omf-missing-animation]"});
}

TEST_CASE("sprites, hit points and sounds are checked against their file", "[omf][rules]") {
    OmfFighter fighter{{{.number = 1, .main = "s7A2-B3", .footer = "Y4", .hit_points = {{0, 0, 0}, {0, 0, 1}}},
                        {.number = 2, .main = "!"}}};
    fighter.sounds[7] = 0;
    const Binary file{"F.AF", af_file(fighter)};
    CHECK(file.findings() ==
          Words{"F.AF@45: error: animation 1 has a hit point on sprite 1, but only 1 sprite [omf-stray-hit-point]",
                file.at("s7", "warning: animation 1: slot 7 of the sound table is empty, so nothing is heard "
                              "[omf-empty-sound]"),
                file.at("B3", "warning: animation 1: sprite B draws nothing, because the animation has 1 sprite "
                              "[omf-missing-sprite]"),
                file.at("Y4", "error: animation 1/footer: a victim has the sprites A to X, not Y [omf-footer-sprite]"),
                file.at("!", "error: animation 2: the main string has no frames [omf-no-frames]")});
}

} // namespace animc::test
