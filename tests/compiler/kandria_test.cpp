// Kandria's sprite data: its Lisp, its dialects, and the join with a sheet.
#include "tests/support/expected.hpp"
#include "tests/support/sprite_files.hpp"

namespace animc::test {
namespace {

using Json = nlohmann::json;

/// A sheet of five frames beside the a.lisp that a test gives.
class Sprite : public Workspace {
public:
    Sprite() { sheet.write(*this, "a"); }

    [[nodiscard]] Json assets_of(const std::string& lisp) const {
        write("a.lisp", lisp);
        return assets({"."});
    }

    /// The finding is placed in a.lisp unless another file is given.
    void check_mistake(const std::string& lisp, const std::string& place, const std::string& finding,
                       const std::string& file = "a.lisp") const {
        write("a.lisp", lisp);
        CHECK(findings({"."}) == Words{finding_at(*this, file, place, finding)});
    }

    Sheet sheet{{100, 100, 50, 50, 50}, {{"Stand", 0, 1}, {"Light_Jab 1", 2, 4}}};
};

/// A file in which `record` is the first frame of the jab.
std::string with_record(const std::string& record) {
    return "(:source \"a.json\"\n :animations ((STAND :start 0 :end 2 :loop-to 1 :next STAND)\n"
           "  (LIGHT-JAB-1 :start 2 :end 5 :loop-to 2 :next STAND))\n :frames (() ()\n  (" +
           record + ") () ()))\n";
}

/// Each frame's damage, which the tests use to tell records apart.
Json damages(const Json& clip) {
    Json result;
    for (const Json& frame : clip.at("frames")) {
        result.push_back(frame.at("damage"));
    }
    return result;
}

const std::string hit = ":damage 5 :stun-time 0.25 :flags #b1010 :effect SLASH :multiplier (0.5 1) :knockback (2 -1) "
                        ":hurtbox (12 -3 8 4) :offset (1 0) :acceleration (3 0)";

TEST_CASE_METHOD(Sprite, "Every field of a Kandria frame is kept, and the others have their defaults") {
    const Json assets = assets_of(replaced(with_record(hit), "STAND))", "STAND :cooldown 0.5))"));
    CHECK(findings({"."}) == Words{});
    CHECK(assets.size() == 3);
    const Json& jab = assets.at("a/light-jab-1");
    CHECK(jab.at("frames").at(0) == Json::parse(R"({
        "duration_ms": 50, "rect": [16, 0, 8, 8], "trim": [0, 0, 8, 8], "canvas": [8, 8], "damage": 5, "stun_time": 0.25,
        "interruptable": false, "invincible": true, "cancelable": false, "clears_iframes": true, "effect": "slash",
        "acceleration": [3, 0], "multiplier": [0.5, 1], "knockback": [2, -1], "offset": [1, 0],
        "hitbox": [12, -3, 8, 4]})"));
    CHECK(jab.at("frames").at(1) == Json::parse(R"({
        "duration_ms": 50, "rect": [24, 0, 8, 8], "trim": [0, 0, 8, 8], "canvas": [8, 8], "damage": 0, "stun_time": 0,
        "interruptable": true, "invincible": false, "cancelable": false, "clears_iframes": false, "effect": null,
        "acceleration": [0, 0], "multiplier": [1, 1], "knockback": [0, 0], "offset": [0, 0], "hitbox": null})"));
    CHECK(jab.at("next") == "a/stand");
    CHECK(jab.at("cooldown") == 0.5);
    CHECK(assets.at("a/stand").at("next") == "a/stand");
    CHECK(assets.at("a/stand").at("loop_to") == 1);
}

TEST_CASE_METHOD(Sprite, "Kandria's dialects give the same clips") {
    const std::string record = ":damage 5 :hurtbox (1 2 3 4) :velocity (3 0)";
    const std::string d = with_record(record);
    const Json expected = assets_of(d);
    CHECK(expected.at("a/light-jab-1").at("frames").at(0).at("velocity") == Json{3, 0});
    const std::string b = "\"a.json\"\n(STAND :loop-to 1 :next STAND :frame-data ())\n"
                          "(LIGHT-JAB-1 :loop-to 2 :next STAND :frame-data ((" +
                          record + ")))";
    CHECK(assets_of(b) == expected);
    const std::string c = replaced(replaced(d, ":start 0 :end 2", ""), ":start 2 :end 5", "");
    CHECK(assets_of(c) == expected);

    const std::string e = with_record(hit);
    const Json accelerating = assets_of(e);
    for (const char* f : {R"(:source "art/b.ase" :animation-data "a.json")", R"(:source "a.ase")", ""}) {
        CHECK(assets_of(replaced(e, R"(:source "a.json")", f)) == accelerating);
    }
}

TEST_CASE_METHOD(Sprite, "Kandria's Lisp gives the same clips however it is spelled or saved") {
    const std::string clean = with_record(hit);
    const Json expected = assets_of(clean);
    const std::vector<std::pair<std::string, std::string>> spellings{
        {":damage 5", ":DAMAGE 5."},
        {":damage 5", ":damage +5 :damage 6"},
        {"0.25", ".25"},
        {"0.25", "0.25000000000000000000001"},
        {"(2 -1)", "(2.0 -1.)"},
        {"0.25", "1/4"},
        {"0.25", "25f-2"},
        {"0.25", "2.5D-1"},
        {"#b1010", "#xA"},
        {"#b1010", "#o12"},
        {"SLASH", "kandria::slash"},
        {"SLASH", "|SLASH|"},
        {"SLASH", "#| a #| nested |# ( |# SLASH ; )\n"},
        {"() ()", "NIL (:effect nil)"},
        {"\"a.json\"", "#P\"A.JSON\" :author \"unknown keys are ignored\""},
        {"\"a.json\"", R"("C:\\My Art\\a.json")"},
        {"(:source", "\xEF\xBB\xBF\n;; déjà vu\n#| note |#\t(:source"}};
    for (const auto& [from, to] : spellings) {
        INFO(to);
        CHECK(assets_of(with_crlf(replaced(clean, from, to))) == expected);
    }
}

TEST_CASE_METHOD(Sprite, "A tag with accents meets the capitals that Kandria's editor writes") {
    sheet.tags[1].name = "Épée łuk удар";
    sheet.write(*this, "a");
    const Json assets = assets_of(replaced(with_record(hit), "LIGHT-JAB-1", "ÉPÉE-ŁUK-УДАР"));
    CHECK(damages(assets.at("a/épée-łuk-удар")) == Json{5, 0, 0});
}

TEST_CASE_METHOD(Sprite, "Kandria's records follow a tag that has moved or changed its length") {
    const std::string frames = " :frames ((:damage 1) (:damage 2) (:damage 3) (:damage 4)))";
    const Json assets =
        assets_of("(:animations ((STAND :start 0 :end 1) (LIGHT-JAB-1 :start 1 :end 4 :loop-to 1))" + frames);
    CHECK(damages(assets.at("a/stand")) == Json{1, 0});
    CHECK(damages(assets.at("a/light-jab-1")) == Json{2, 3, 4});
    CHECK(assets.at("a/light-jab-1").at("loop_to") == 0);
    CHECK(damages(assets_of("(:animations ((STAND :start 0 :end 4))" + frames).at("a/light-jab-1")) == Json{0, 0, 0});
}

TEST_CASE_METHOD(Sprite, "Where tags overlap, the later entry gives the frame its data") {
    sheet.tags = {{"all", 0, 4}, {"part", 1, 2}};
    sheet.write(*this, "a");
    const Json assets = assets_of("(:animations ((ALL :start 0 :end 3) (PART :start 3 :end 4))"
                                  " :frames ((:damage 1) (:damage 2) (:damage 3) (:damage 4)))");
    CHECK(damages(assets.at("a/all")) == Json{1, 4, 3, 0, 0});
    CHECK(damages(assets.at("a/part")) == Json{4, 3});
}

TEST_CASE_METHOD(Sprite, "A Kandria palette is an image with labels") {
    const std::string lisp =
        replaced(with_record(""), ":frames", R"(:palette "p.png" :palettes ("Red" "Blue") :frames)");
    check_mistake(lisp, "^\"p.png", "warning: `p.png` does not exist [kandria-missing-palette]");
    write("p.png", png_file(1, 2, "RGBArgba"));
    CHECK(assets_of(lisp).at("a/palette").at("labels") == Words{"Red", "Blue"});
}

TEST_CASE_METHOD(Sprite, "A Kandria frame's combat data is checked") {
    const auto check_record = [this](const std::string& record, const std::string& level, const std::string& text) {
        check_mistake(with_record(record), "\n  ^(:", level + ": frame 0 of `light-jab-1` " + text);
    };
    check_mistake(with_record(":hurtbox (0 0 -1 2)"), "^(0 0",
                  "error: frame 0 of `light-jab-1` has a box with a negative half-size [combat-negative-size]");
    check_mistake(with_record(":damage 1 :hurtbox (0 0 2 2)"), "^(0 0",
                  "warning: frame 0 of `light-jab-1` has a square box, which never hits [kandria-square-hitbox]");
    check_record(":damage -1 :hurtbox (0 0 1 2)", "warning", "deals -1 damage, so it heals [combat-negative-damage]");
    check_record(":damage 1", "warning", "has damage, but no box to deal it [combat-damage-without-box]");
    check_record(":hurtbox (0 0 1 2)", "note", "has a box that deals no damage [combat-box-without-damage]");
    check_record(":knockback (0 1)", "note", "has stun or knockback, but no box to deal it [combat-stun-without-box]");
    check_record(":multiplier (1.5 1)", "note", "multiplies the velocity by 1.5, 1 on every step [combat-multiplier]");
    check_mistake(with_record(":flags 101"), "^(:flags",
                  "error: :flags is 101, and only #b0000 to #b1111 have a meaning [combat-unknown-flags]");
    write("animc.yaml", "sources: [.]\neffects: [Slash]\n");
    write("a.lisp", with_record(hit));
    CHECK(findings({}) == Words{});
    write("a.lisp", with_record(":effect SLSAH"));
    CHECK(findings({}) == Words{"a.lisp:5:3: error: the effect `slsah` is not in the manifest's list; did you mean "
                                "`slash`? [combat-unknown-effect]"});
}

TEST_CASE_METHOD(Sprite, "Kandria's entries are checked against the sheet") {
    const std::string clean = with_record("");
    const auto with_entry = [&](const std::string& entry) {
        return replaced(clean, "STAND))", "STAND) " + entry + ")");
    };
    check_mistake(with_entry("(STNAD)"), "^STNAD",
                  "error: the sheet has no tag for `stnad`; did you mean `stand`? [kandria-entry-without-tag]");
    check_mistake(with_entry("(stand)"), "^stand",
                  "error: `stand` has an earlier entry, which this one overwrites [kandria-duplicate-entry]");
    check_mistake(replaced(clean, "STAND))", "STNAD))"), "^STNAD",
                  "error: `light-jab-1` goes on to `stnad`, which does not exist; did you mean `stand`? "
                  "[unknown-reference]");
    check_mistake(replaced(clean, ":start 2 :end 5", ":start 3 :end 6"), ":end ^6",
                  "error: `light-jab-1` runs from 3 to 6, but :frames has 5 records [kandria-range]");
    check_mistake(replaced(clean, ":end 5", ":end 4"), "^LIGHT",
                  "warning: `light-jab-1` was saved with 2 frames, and its tag now has 3 [kandria-length-drift]");
    check_mistake(replaced(clean, "() ()", "() () ()"), ":frames ^(",
                  "note: :frames has 6 records, and the sheet 5 frames [kandria-stale-count]");
    check_mistake("(:animations ((STAND) (LIGHT-JAB-1)) :frames (()))", ":frames ^(",
                  "warning: :frames has 1 record, and the sheet 5 frames, so data may lie on the wrong frames "
                  "[kandria-frame-count]");
    check_mistake(replaced(clean, ":loop-to 1", ":loop-to 2"), ":loop-to ^",
                  "warning: `stand` loops to frame 2, outside its own 0 to 1, so it loops to its first "
                  "[kandria-loop-outside]");
    check_mistake(replaced(clean, ":start 2 :end 5 :loop-to 2 :next STAND", ":start 1 :end 4 :loop-to 3"),
                  ":loop-to ^3",
                  "warning: `light-jab-1` has moved in the sheet, and now loops to its frame 1 rather than 2 "
                  "[kandria-loop-drift]");
    check_mistake("(:animations ((STAND)))", "^\"Light",
                  "note: `Light_Jab 1` has no entry in `a.lisp`, so it loops [kandria-tag-without-entry]", "a.json");
}

TEST_CASE_METHOD(Sprite, "Kandria plays a sheet in its own way, and animc says so") {
    SECTION("forward") {
        sheet.tags[0].direction = "reverse";
        sheet.write(*this, "a");
        check_mistake(with_record(""), "^\"Stand",
                      "note: `Stand` plays forward, whatever its direction in Aseprite [kandria-direction-ignored]",
                      "a.json");
        CHECK(assets({"."}).at("a/stand").at("direction") == "forward");
    }
    SECTION("in steps of 10 ms") {
        sheet.durations = {10, 9, 50, 50, 50};
        sheet.write(*this, "a");
        check_mistake(with_record(""), "^\"Stand",
                      "note: frame 1 of `Stand` lasts 9 ms, less than Kandria's step [kandria-short-frame]", "a.json");
    }
}

TEST_CASE_METHOD(Sprite, "Lisp that is not Kandria's data is refused with its place") {
    check_mistake("(:source #.(launch))", "^#.",
                  "error: `#.` is not read, because animc never evaluates Lisp [unsupported]");
    check_mistake(with_record(":effect 'SLASH"), "^'",
                  "error: `'` makes code, and sprite data holds none [unsupported]");
    check_mistake(
        "(pool hero)\n(8 8)\n(8 8)\n(STAND :step 0.1 :frame-data ())", "^(pool",
        "error: this is Kandria's grid format from before May 2020, which has no Aseprite sheet [unsupported]");
    check_mistake("(:source \"a.json\" :frames (()", ":frames ^(", "error: this list is never closed [malformed]");
    check_mistake("(:frames (\n  (:damage 1)\n  (:damage 2\n  (:damage 3)))", "^(:damage 2",
                  "error: this list is never closed [malformed]");
    check_mistake(with_record(":stun-time 0,5"), "^,",
                  "error: a number takes a decimal point, and a list only blanks, not a comma [malformed]");
    check_mistake("(:source \"a.json\"))", ")^)", "error: this parenthesis closes nothing [malformed]");
    check_mistake("(:source \"a.json)", "^\"", "error: this `\"` is never closed [malformed]");
    check_mistake(with_record(":flags #b12"), "^#b", "error: this is not a number in base 2 [malformed]");
    check_mistake(with_record(":hurtbox (1 2 3)"), "^(1 2", "error: expected a list of 4 numbers [malformed]");
    check_mistake(with_record(":damgae 1"), "^:damgae",
                  "error: `:damgae` is not a key here; did you mean `:damage`? [malformed]");
    check_mistake(
        with_record(":velocity (1 0) :acceleration (2 0)"), "^(2 0)",
        "error: the file uses both :velocity and :acceleration, which no version of Kandria takes [malformed]");
    check_mistake("(:source \"a.json\" :frmaes ())", "^:frmaes",
                  "warning: `:frmaes` is ignored; did you mean `:frames`? [irregular]");
}

TEST_CASE_METHOD(Sprite, "A Kandria sprite without its sheet says what to do") {
    check_mistake("(:source \"b.json\")", "^\"b", "error: `b.json` does not exist [missing-file]");
    check_mistake("(:source \"b.ase\")", "^\"b",
                  "error: there is no export `b.json`, and `b.ase` does not exist [missing-file]");
}

TEST_CASE_METHOD(Sprite, "A game's code and tile sets are passed over") {
    write("code.lisp", "(in-package #:game)\n(defun load-sprite (x) `(:source ,x))");
    write("setup.lisp", "(require :asdf)\n(asdf:initialize-source-registry '(:source-registry))");
    write("start.lisp", "#+sbcl (run :frame-rate 60)");
    write("tiles.lisp", "(:source \"tiles.ase\" :tile-types ((:solid)))");
    CHECK(findings({"."}) == Words{});
    CHECK(findings({"tiles.lisp"}) == Words{"tiles.lisp:1:1: error: the file cannot be compiled: it is a tile set, not "
                                            "Kandria sprite data [not-a-source]"});
}

} // namespace
} // namespace animc::test
