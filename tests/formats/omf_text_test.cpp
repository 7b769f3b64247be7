// How animation strings lex, and how a .omf file lists them.
#include "formats/omf/tags.hpp"
#include "tests/support/workspace.hpp"

#include <fmt/core.h>

namespace animc::test {
namespace {

using nlohmann::json;

/// A clip's frames as in "u s5 A1, B2".
std::string spelled(const json& clip) {
    std::string text;
    for (const json& frame : clip.at("frames")) {
        text += text.empty() ? "" : ", ";
        for (const json& tag : frame.at("tags")) {
            text += tag[0].get<std::string>() + (tag[1].is_null() ? "" : tag[1].dump()) + ' ';
        }
        text += static_cast<char>('A' + frame.at("sprite").get<int>()) + frame.at("ticks").dump();
    }
    return text;
}

using Readings = std::vector<std::pair<std::string, std::string>>;

void check_readings(const Readings& readings) {
    const Workspace workspace;
    workspace.write("animc.yaml", "sources: [s.omf]\nrules: {omf-no-frames: note, omf-value-range: note,\n"
                                  "  omf-jump-outside: note, omf-lockout-without-target: note}\n");
    std::string text;
    for (const auto& [string, frames] : readings) {
        text += fmt::format("({0}): {0}\n", string);
    }
    workspace.write("s.omf", text);
    const json assets = workspace.assets({"animc.yaml"});
    for (const auto& [string, frames] : readings) {
        INFO(string);
        CHECK(spelled(assets.at("s/(" + string + ")")) == frames);
    }
}

std::string utf16(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : u'\uFEFF' + std::u16string(text)) {
        const auto [low, high] = std::pair(static_cast<char>(unit), static_cast<char>(unit >> 8U));
        bytes += big_endian ? std::string{high, low} : std::string{low, high};
    }
    return bytes;
}

} // namespace

TEST_CASE("a frame is a letter, a number and one skipped character", "[omf]") {
    check_readings({{"A2-B30-Z400", "A2, B30, Z400"},
                    {"A", "A0"},
                    {"A-B2", "A0"},
                    {"A5B2", "A5"},
                    {"A5xB2", "A5, B2"},
                    {"A+5-B007", "A5, B7"},
                    {"A99999", "A32767"},
                    {"A1-", "A1"},
                    {"-A1", "A1"},
                    {"A1-zz", "A1"},
                    {"!", ""},
                    {"", ""}});
}

TEST_CASE("the longest tag name wins, unless it takes no value and a number follows", "[omf]") {
    check_readings({{"us5A1", "u s5 A1"},
                    {"bx+5A1", "b x+5 A1"},
                    {"zl50A1", "l50 A1"},
                    {"uzzA1", "uz A1"},
                    {"ueA1", "ue A1"},
                    {"uoeA1", "u e A1"},
                    {"jf2A1", "jf2 A1"},
                    {"b1b2A1", "b1 b2 A1"},
                    {"vsrA1", "v s0 r A1"},
                    {"zcpA1", "cp A1"},
                    {"x+4zcubs21l50zpB2", "x+4 ub s21 l50 zp B2"},
                    {"uA1-ubB1-us5C1", "u A1, ub B1, u s5 C1"},
                    {"s2rs1A1", "s2 r s1 A1"}});
}

TEST_CASE("a number is at most one sign and any digits", "[omf]") {
    check_readings({{"x--5A1", "x--5 A1"},
                    {"x=-5A1", "x=-5 A1"},
                    {"ox+5A1", "ox5 A1"},
                    {"s010A1", "s10 A1"},
                    {"ox-A1", "ox0 A1"},
                    {"boA1", "bo0 A1"},
                    {"xyA1", "x100 y100 A1"},
                    {"ox32767oy-32768A1", "ox32767 oy-32768 A1"},
                    {"ox32768oy-99999999999999999999A1", "ox32767 oy-32768 A1"}});
}

TEST_CASE("an unreadable character loses the pending tags and all up to the next dash", "[omf]") {
    check_readings({{"b12A1", ""},
                    {"jf25A1", ""},
                    {"aA1-B2", "B2"},
                    {"mx-+5A1-B2", "B2"},
                    {"x-=5A1-B2", "B2"},
                    {"x+=5A1-B2", "B2"},
                    {"A2-ujf2B3-C4", "A2, C4"},
                    {"usw7A1-B2", "B2"},
                    {"A1-rff4-B2", "A1, B2"},
                    {"gx+2-y-6C1", "y-6 C1"},
                    {"r?x-3A1-B2", "B2"}});
}

TEST_CASE("every tag reads back alone", "[omf]") {
    Readings readings;
    for (const omf::TagInfo& tag : omf::tag_table) {
        const std::string written = std::string(tag.name) + (tag.takes_value ? "7" : "");
        readings.emplace_back(written + "A1", written + " A1");
    }
    CHECK(std::ranges::count(omf::tag_table, true, &omf::TagInfo::takes_value) == 63);
    check_readings(readings);
}

TEST_CASE("a .omf file gives the same pack however it was saved", "[omf]") {
    const Workspace workspace;
    const auto pack_of = [&workspace](const std::string& file, const std::string& bytes) {
        workspace.write(file, bytes);
        CHECK(workspace.findings({file}).empty());
        workspace.build({file});
        return workspace.read("out.animpack");
    };
    const std::string clean = pack_of("hero.omf", "jab: s1A2-B3\ncoup d'épée: C4\n");
    CHECK(spelled(workspace.assets({"hero.omf"}).at("hero/coup d'épée")) == "C4");
    const std::u16string wide = u"jab: s1A2-B3\r\ncoup d'épée: C4\r\n";
    for (const std::string& saved :
         Words{"jab: s1A2-B3\r\ncoup d'épée: C4\r\n", "jab: s1A2-B3\rcoup d'épée: C4\r", "jab:s1A2-B3\ncoup d'épée:C4",
               "\uFEFFjab: s1A2-B3\ncoup d'épée: C4\n", "\n \n\tjab  :\ts1A2-B3  \n\n coup d'épée : C4\t\n\n\n",
               "# moves: all\njab: s1A2-B3 # quick: yes\ncoup d'épée: C4#slow\n  # end",
               "\u00A0 jab\u00A0:\u00A0s1A2-B3 \u00A0\n\u00A0\ncoup d'épée: C4\n", utf16(wide, false),
               utf16(wide, true)}) {
        INFO(saved);
        CHECK((pack_of("hero.omf", saved) == clean));
    }
    CHECK((pack_of("hero.OMF", "jab: s1A2-B3\ncoup d'épée: C4\n") == clean));
}

TEST_CASE("every faulty line of a .omf file is reported", "[omf]") {
    const Workspace workspace;
    workspace.write("a.omf", "A2-B2\r\n  : A1\r\njab: A1\r\njab: B1\r\njab: C1\r\n");
    CHECK(workspace.findings({"a.omf"}) ==
          Words{"a.omf:1:1: error: expected `name: string`, but the line has no colon [malformed]",
                "a.omf:2:3: error: the string has no name before its colon [malformed]",
                "a.omf:4:1: warning: `a/jab` is already taken, so this one is `a/jab~2` [repeated-name]",
                "a.omf:5:1: warning: `a/jab` is already taken, so this one is `a/jab~3` [repeated-name]"});
}

TEST_CASE("a binary file that ends in .omf is left out of a folder, and refused by name", "[omf]") {
    const Workspace workspace;
    workspace.write("session.omf", std::string("OMF\0\1", 5));
    const std::string reason = "it holds a NUL byte, so it is binary, or UTF-16 without its mark";
    CHECK(workspace.findings({"."}) ==
          Words{"session.omf:1:1: warning: the file is left out: " + reason + " [skipped-file]"});
    CHECK(workspace.findings({"session.omf"}) ==
          Words{"session.omf:1:1: error: the file cannot be compiled: " + reason + " [not-a-source]"});
}

TEST_CASE("the One Must Fall example is free of findings", "[omf]") {
    const Workspace workspace;
    workspace.copy_in("examples/cast/omf", "omf");
    CHECK(workspace.findings({"omf"}).empty());
    CHECK(spelled(workspace.assets({"omf"}).at("rivet/jab")) == "n A3, s1 cp x+3 B2, jm jh C4, n A3");
}

} // namespace animc::test
