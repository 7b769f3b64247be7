// Which throw plays along a chain of collections, and what animc says about it.
#include "tests/support/expected.hpp"
#include "tests/support/oni_files.hpp"

namespace animc::test {
namespace {

/// TRACbase, with a throw that reaches 12, and whatever collections a test adds below it.
class Family : public Workspace {
public:
    Family() { add("base", "", {{"base", throw_tram(12)}, {"base_tgt", victim_tram()}}); }

    void add(const std::string& name, const std::string& parent, const std::map<std::string, Tram>& trams) const {
        std::vector<TracEntry> entries;
        for (const auto& [animation, tram] : trams) {
            write("TRAM" + animation + ".xml", tram.xml());
            entries.push_back({animation});
        }
        write("TRAC" + name + ".xml", trac_xml(parent, entries));
    }

    /// The two animations that TRACkid plays in the last build, without their tags.
    [[nodiscard]] std::string plays(const std::string& distance, Words options = {}) const {
        options.insert(options.begin(),
                       {"throw", "out.animpack", "TRACkid", "--type", "ThrowForwardPunch", "--distance", distance});
        const nlohmann::json answer = json(options);
        const auto name = [&answer](const char* key) { return answer.at(key).get<std::string>().substr(4); };
        return answer.at("throw").is_null() ? "nothing" : name("throw") + " " + name("victim");
    }

    [[nodiscard]] std::string warning(const std::string& tram, const std::string& place,
                                      const std::string& text) const {
        return finding_at(*this, "TRAM" + tram + ".xml", place, "warning: " + text);
    }

    [[nodiscard]] std::string shadowed(const std::string& from, const std::string& to, const std::string& ancestor,
                                       const std::string& cure) const {
        return warning("kid", "<Distance>^",
                       "beyond " + from + " and up to " + to + ", TRACkid plays TRAM" + ancestor +
                           " from its ancestor TRAC" + ancestor + " instead of TRAMkid; a distance of " + cure +
                           " closes the gap [throw-shadowed]");
    }
};

TEST_CASE_METHOD(Family, "A shorter throw lets its parent's play against its own victim animation") {
    Tram victim = victim_tram();
    victim.from_state = "Standing";
    add("kid", "base", {{"kid", throw_tram(9)}, {"kid_tgt", victim}});
    CHECK(findings({"."}) == Words{shadowed("9", "12", "base", "12"),
                                   warning("kid", "<TargetType>^",
                                           "beyond 9 and up to 12, TRACkid pairs the inherited throw TRAMbase with "
                                           "TRAMkid_tgt, which was not made for it [throw-mismatched-pair]")});
    build({"."});
    CHECK(plays("9") == "kid kid_tgt");
    CHECK(plays("9.01") == "base kid_tgt");
    CHECK(plays("12") == "base kid_tgt");
    CHECK(plays("12.01") == "nothing");
}

TEST_CASE_METHOD(Family, "From the state Anything, an ancestor's victim animation is found first") {
    add("kid", "base", {{"kid", throw_tram(12)}, {"kid_tgt", victim_tram()}});
    build({"."});
    CHECK(plays("9") == "kid base_tgt");
}

TEST_CASE_METHOD(Family, "A throw that reaches as far as its parent's is safe") {
    add("kid", "base", {{"kid", throw_tram(GENERATE(12.0F, 15.0F))}});
    CHECK(findings({"."}) == Words{});
    build({"."});
    CHECK(plays("12") == "kid base_tgt");
}

TEST_CASE_METHOD(Family, "A throw's reach has no sign and ends at 24") {
    add("kid", "base", {{"kid", throw_tram(-30)}});
    build({"."});
    CHECK(plays("24") == "kid base_tgt");
    CHECK(plays("24.01") == "nothing");
}

TEST_CASE_METHOD(Family, "The trap reaches past a parent that has no throw") {
    add("mid", "base", {});
    add("kid", "mid", {{"kid", throw_tram(9, "Thrown2")}, {"kid_tgt", victim_tram("Thrown2")}});
    CHECK(findings({"."}) == Words{shadowed("9", "12", "base", "12")});
    build({"."});
    CHECK(plays("10") == "base base_tgt");
}

TEST_CASE_METHOD(Family, "The trap is closed across every ancestor") {
    add("mid", "base", {{"mid", throw_tram(10.5)}});
    add("kid", "mid", {{"kid", throw_tram(9)}});
    const std::string before = "\xEF\xBB\xBF" + with_crlf(read("TRAMkid.xml"));
    write("TRAMkid.xml", before);
    CHECK_THAT(findings({"."}), Catch::Matchers::UnorderedEquals(
                                    Words{shadowed("9", "10.5", "mid", "12"), shadowed("10.5", "12", "base", "12"),
                                          warning("mid", "<Distance>^",
                                                  "beyond 10.5 and up to 12, TRACmid plays TRAMbase from its ancestor "
                                                  "TRACbase instead of TRAMmid; a distance of 12 closes the gap "
                                                  "[throw-shadowed]")}));
    SECTION("in the pack alone, by --throws raise") {
        CHECK(findings({".", "--throws", "raise"}) ==
              Words{finding_at(*this, "TRAMkid.xml", "<Distance>^",
                               "note: in TRACkid, TRAMkid now reaches 12 rather than 9 [throw-raised]"),
                    finding_at(*this, "TRAMmid.xml", "<Distance>^",
                               "note: in TRACmid, TRAMmid now reaches 12 rather than 10.5 [throw-raised]")});
        build({".", "--throws", "raise"});
        CHECK(read("TRAMkid.xml") == before);
    }
    SECTION("in the source, by a fix that is asked for by name") {
        CHECK(animc({"check", ".", "--fix"}).status == 0);
        CHECK(read("TRAMkid.xml") == before);
        CHECK(animc({"check", ".", "--fix", "--also-fix", "throw-shadowed"}).status == 0);
        CHECK(read("TRAMkid.xml") == replaced(before, "<Distance>9", "<Distance>12"));
        CHECK(findings({"."}) == Words{});
        build({"."});
    }
    CHECK(plays("12") == "kid base_tgt");
    CHECK(plays("12.01") == "nothing");
}

TEST_CASE_METHOD(Family, "Throws meet only where they share a state, which a shortcut can give") {
    Tram crouching = throw_tram(9);
    crouching.from_state = "Crouch";
    add("kid", "base", {{"kid", crouching}});
    CHECK(findings({"."}) == Words{});
    crouching.shortcuts = {"Standing"};
    add("kid", "base", {{"kid", crouching}});
    CHECK(findings({"."}) == Words{shadowed("9", "12", "base", "12")});
    build({"."});
    CHECK(plays("9") == "kid base_tgt");
    CHECK(plays("10", {"--state", "Crouch"}) == "nothing");
}

TEST_CASE_METHOD(Family, "A throw that needs a pistol is trapped only with one") {
    add("kid", "base", {{"kid", throw_tram(8, "Thrown1", "Combat RightPistol")}});
    CHECK(findings({"."}) == Words{shadowed("8", "12", "base", "12")});
    build({"."});
    CHECK(plays("7") == "base base_tgt");
    CHECK(plays("7", {"--variant", "RightPistol"}) == "kid base_tgt");
    CHECK(plays("9", {"--variant", "RightPistol"}) == "base base_tgt");
}

TEST_CASE_METHOD(Family, "The cure for the trap leaves the collection's other throws their bands") {
    const std::string armed = "Combat RightPistol";
    add("mid", "base", {{"mid", throw_tram(13, "Thrown1", armed)}});
    add("kid", "mid", {{"kid", throw_tram(8, "Thrown1", armed)}, {"plain", throw_tram(20)}});
    CHECK(findings({"."}) == Words{shadowed("8", "13", "mid", "13")});
    build({".", "--throws", "raise"});
    CHECK(plays("13", {"--variant", "RightPistol"}) == "kid base_tgt");
    CHECK(plays("14", {"--variant", "RightPistol"}) == "plain base_tgt");
}

TEST_CASE_METHOD(Family, "An ancestor's disarm outranks a plain throw, as intended") {
    add("mid", "base",
        {{"disarm", throw_tram(11, "Thrown7")}, {"disarmed", victim_tram("Thrown7", "Combat RightPistol")}});
    add("kid", "mid", {{"kid", throw_tram(12)}});
    CHECK(findings({"."}) == Words{finding_at(*this, "TRAMdisarm.xml", "<Distance>^",
                                              "warning: beyond 11 and up to 12, TRACmid plays TRAMbase from its "
                                              "ancestor TRACbase instead of TRAMdisarm; a distance of 12 closes the "
                                              "gap [throw-shadowed]")});
    build({"."});
    CHECK(plays("11") == "kid base_tgt");
    CHECK(plays("11", {"--victim-variant", "RightPistol"}) == "disarm disarmed");
    CHECK(plays("11.5", {"--victim-variant", "RightPistol"}) == "kid base_tgt");
}

TEST_CASE_METHOD(Family, "A throw without Combat loses within its ancestor's reach") {
    add("kid", "base", {{"kid", throw_tram(20, "Thrown1", "")}});
    CHECK(findings({"."}) == Words{warning("kid", "<^Varient",
                                           "TRAMkid lacks the Combat variant, so up to 12, TRACkid plays TRAMbase from "
                                           "its ancestor TRACbase instead [throw-lacks-combat]")});
    build({".", "--throws", "raise"});
    CHECK(plays("5") == "base base_tgt");
    CHECK(plays("13") == "kid base_tgt");
}

TEST_CASE_METHOD(Family, "A pair of animations with no variant never plays") {
    add("kid", "", {{"kid", throw_tram(9, "Thrown1", "")}, {"kid_tgt", victim_tram("Thrown1", "")}});
    CHECK(findings({"."}) == Words{warning("kid", "<^Varient",
                                           "neither TRAMkid nor its victim's TRAMkid_tgt has a variant, so the game "
                                           "never picks it [throw-lacks-combat]")});
    build({"."});
    CHECK(plays("5") == "nothing");
}

TEST_CASE_METHOD(Family, "A throw gives way where it has no victim animation") {
    Tram victim = victim_tram("Thrown2");
    std::string message;
    Words without;
    SECTION("at all") {
        victim.type = "Thrown3";
        message = "TRACkid has no animation of type Thrown2 for the victim of TRAMkid, so that throw never plays";
    }
    SECTION("in a state") {
        victim.from_state = "Crouch";
        message = "TRACkid has no Thrown2 for a victim in the state Standing, so TRAMkid gives way to TRAMbase";
    }
    SECTION("before a level") {
        victim.first_level = 3;
        without = {"--level", "2"};
        message =
            "TRACkid has no Thrown2 for a victim in the state Standing up to level 2, so TRAMkid gives way to TRAMbase";
    }
    add("kid", "base", {{"kid", throw_tram(12, "Thrown2")}, {"kid_tgt", victim}});
    CHECK(findings({"."}) == Words{warning("kid", "<TargetType>^", message + " [throw-no-victim]")});
    build({"."});
    CHECK(plays("5", without) == "base base_tgt");
    CHECK(plays("5", {"--level", "3", "--victim-state", "Crouch"}) ==
          (victim.type == "Thrown2" ? "kid kid_tgt" : "base base_tgt"));
}

TEST_CASE_METHOD(Family, "A throw's angle in degrees is fixed on request") {
    const std::string clean = read("TRAMbase.xml");
    write("TRAMbase.xml", replaced(clean, "3.1415927", "180"));
    CHECK(animc({"check", ".", "--fix", "--also-fix", "throw-angle-in-degrees"}).status == 0);
    CHECK(read("TRAMbase.xml") == clean);
    write("TRAMbase.xml", replaced(clean, "3.1415927", "<![CDATA[180]]>"));
    CHECK(animc({"check", ".", "--fix", "--also-fix", "throw-angle-in-degrees"}).status == 0);
    CHECK(read("TRAMbase.xml") == replaced(clean, "3.1415927", "<![CDATA[3.1415927]]>"));
}

} // namespace
} // namespace animc::test
