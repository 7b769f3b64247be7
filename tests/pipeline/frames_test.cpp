#include "tests/pipeline/said.hpp"
#include "tests/support/omf_files.hpp"

namespace animc::test {
namespace {

using nlohmann::json;

const std::string csv_header = "name,input,type,unit,tick_s,startup,active,recovery,total,loops,hits,damage,stun,"
                               "block_stun,on_hit,on_block,knockdown,throw,invulnerable,cancel,next,partial\r\n";

/// Hits with sprite B, for 20, with a block stun of 4.
OmfAnimation attack(const std::string& main, const std::string& footer = "A1-B4-A3") {
    return {.number = 15,
            .main = main,
            .footer = footer,
            .sprites = {{}, {}, {}},
            .hit_points = {{1, 1, 1}},
            .damage = 20,
            .category = 6,
            .block_stun = 4,
            .input = "P6"};
}

/// The cells of the move's row in Markdown, under their titles.
std::string row_of(const Workspace& work, const std::string& name) {
    std::istringstream lines(work.animc({"frames", "out.animpack", name, "--format", "markdown"}).out);
    std::array<std::string, 5> line;
    for (std::string& each : line) {
        std::getline(lines, each);
    }
    std::istringstream titles(line[2]);
    std::istringstream cells(line[4]);
    std::string row;
    for (std::string title, cell; std::getline(titles, title, '|') && std::getline(cells, cell, '|');) {
        const bool is_shown = cell.size() > 2 && title != " Move " && title != " Input " && title != " Type ";
        row += is_shown ? (row.empty() ? "" : "; ") + title.substr(1) + cell.substr(1, cell.size() - 2) : "";
    }
    return row;
}

std::string omf_row(const OmfAnimation& animation) {
    const Workspace work;
    work.write("F.AF", af_file({.animations = {animation}}));
    work.build({"F.AF"});
    return row_of(work, "F/15");
}

} // namespace

TEST_CASE("frames reads a One Must Fall move by its hit points, tags and footer") {
    // Landing on the fourth tick of ten leaves six, against a footer of eight and a block stun of four.
    CHECK(omf_row(attack("A3-B2-nB1-C4")) ==
          "Startup 3; Active 2; Recovery 5; Total 10; Damage 20; Stun 8; On hit +2; On block -2");
    CHECK(omf_row(attack("A3-B2-C5", "A1-L5-M300")) ==
          "Startup 3; Active 2; Recovery 5; Total 10; Damage 20; On hit KD; On block -2");
    // Without a higher q the second run is the same hit, and k40 halves it.
    CHECK(omf_row(attack("A1-B2-A3-k40B1-C1")) ==
          "Startup 1; Active 2(3)1; Recovery 1; Total 8; Damage 20/10; Stun 8; On hit +2; On block -2");
    CHECK(omf_row(attack("A1-B2-A3-q2k40B1-C1")) ==
          "Startup 1; Active 2(3)1; Recovery 1; Total 8; Damage 20+10; Stun 8; On hit +7; On block +3");
    CHECK(omf_row(attack("A2-ueA3-B0-C1", "")) == "Startup 2; Active 3; Recovery 1; Total 6; Damage 20; On block +1");
    // A A B B C, and then back to the first B.
    CHECK(omf_row(attack("A2-B2-d1C50")) == "Startup 2; Active 2; Recovery 1; Total loop 5; Damage 20; Stun 8");
    CHECK(omf_row(attack("zzA2-zzA1-zpzlA2-jhA1-jhjn15C2")) ==
          "Total 8; Invulnerable 1-3, 4-5 low/projectile; Cancel 6 high, 7-8 high/#<!---->15");

    OmfAnimation other = attack("A3-B2-C5");
    other.category = 8;
    CHECK(omf_row(other) == "Startup 3; Active 2; Recovery 5; Total 10; Damage 20; Stun 8");
    other = attack("A4-C4", "A1-M200");
    other.category = 2;
    CHECK(omf_row(other) == "Total 8; Damage 20; On hit KD");
}

TEST_CASE("frames follows clips through their directions, and motions through their windows") {
    const Workspace work;
    work.write("a.anim.yaml", R"(
clips:
  idle: {frames: [{duration_ms: 2000000000, cancelable: true}]}
  cut:
    next: idle
    frames:
      - {duration_ms: 100, invincible: true}
      - &hit {duration_ms: 50, hitbox: [0, 0, 4, 3], damage: 12, stun_time: 0.25}
      - {<<: *hit, damage: 6}
      - {<<: *hit, clears_iframes: true}
      - {duration_ms: 70, cancelable: true}
  sway: {direction: pingpong, repeat: 2, frames: [{duration_ms: 10}, *hit, {duration_ms: 30}]}
  drill: {repeat: 65535, frames: [{duration_ms: 1}, {<<: *hit, duration_ms: 1}]}
motions:
  kick:
    duration: 900000
    invincible: [[0, 0.2], [0.1, 0.3]]
    attacks:
      - {window: [0.5, 0.75], damage: 3, hit_type: KnockdownHead, block_stun_time: 1}
      - {window: [0.25, 0.6], damage: 2}
)");
    work.build({"a.anim.yaml"});
    CHECK(row_of(work, "idle") == "Total loop 2000000000; Cancel 0-2000000000");
    CHECK(row_of(work, "cut") == "Startup 100; Active 150; Recovery 70; Total 320; Damage 12/6+12; Stun 250; "
                                 "On hit +130; Invulnerable 0-100; Cancel 250-320; Next idle");
    CHECK(row_of(work, "sway") ==
          "Startup 10; Active 50(30)50; Recovery 10; Total 150; Damage 12+12; Stun 250; On hit +190");
    CHECK(row_of(work, "drill") == "Startup 1; Total 131070; Note only its start");
    CHECK(row_of(work, "kick") == "Startup 250; Active 500; Recovery 899999250; Total 900000000; Damage 2+3; "
                                  "On hit KD; On block -899998500; Invulnerable 0-300");
}

TEST_CASE("frames prints every form") {
    const Workspace work;
    work.write("F.AF", af_file({.animations = {{.number = 2}, attack("zzA1-A2-B2-C2-jlC1", "A9")}}));
    work.build({"F.AF"});
    const auto frames = [&](const std::string& options) { return said(work, "animc frames out.animpack " + options); };
    CHECK(frames("--attacks").out ==
          "In ticks of 28 ms\n"
          "Move  Input  Type  Startup  Active  Recovery  Total  Damage  Stun  On hit  On block  Invulnerable  Cancel\n"
          "F/15  P6     high        3       2         3      8      20     9      +5         0  1             8 low\n");
    CHECK_THAT(frames("--attacks --color").out,
               Catch::Matchers::Matches(
                   "[^]*F/15  \x1b\\[36m▒\x1b\\[32m▄▄\x1b\\[31m██\x1b\\[34m▂▂\x1b\\[33m▪\x1b\\[0m {18}P6[^]*"));
    CHECK(frames("--attacks --format csv").out ==
          csv_header + "F/15,P6,high,ticks,0.028,3,2,3,8,false,1,20,9,4,5,0,false,false,[1],[8 low],,false\r\n");
    CHECK(json::parse(frames("--attacks --format json").out) == json::parse(R"({"moves": [{
        "name": "F/15", "input": "P6", "type": "high", "next": null, "unit": "ticks", "tick_s": 0.028, "startup": 3,
        "active": 2, "recovery": 3, "total": 8, "loops": false, "partial": false, "damage": 20, "stun": 9,
        "block_stun": 4, "on_hit": 5, "on_block": 0, "knockdown": false, "throw": false,
        "hits": [{"ticks": [3, 5], "damage": 20, "stun": 9, "block_stun": 4, "late": false}],
        "invulnerable": [{"ticks": [0, 1], "categories": ["all"], "id": null}],
        "cancel": [{"ticks": [7, 8], "categories": ["low"], "id": null}]}]})"));
    CHECK(frames("'f/?' footer").out == "In ticks of 28 ms\nMove         Type  Total\nF/2          misc      1\n"
                                        "F/15/footer            9\n");
    CHECK(frames("F/15/foter") == refusal("`out.animpack` has no asset `F/15/foter`; did you mean `F/15/footer`?"));
}

TEST_CASE("list, dump and frames pick by full name, or else by pattern") {
    const Workspace work;
    work.write("a.omf", "jab: A1\njab/far: A2\n[x]: A3\nx: A4\n");
    work.write("b.anim.yaml", "movesets: {TRACset: {}}\nmotions: {m: {follow_ups: [m]}}\n");
    work.build({"."});
    const auto picked = [&](const std::string& patterns) {
        return work.shell("animc list out.animpack " + patterns + " | awk '{printf \"%s \", $NF}'").out;
    };
    CHECK(picked("a/jab") == "a/jab ");
    CHECK(picked("jab") == "a/jab a/jab/far ");
    CHECK(picked("'a/[x]'") == "a/[x] ");
    CHECK(picked("a/x A") == "a/x a/jab a/jab/far a/[x] ");
    CHECK(work.json({"dump", "out.animpack", "m"}).at("assets").at(0).at("follow_ups") == json::array({"b/m"}));
    CHECK(said(work, "animc dump out.animpack set") ==
          refusal("`out.animpack` has no asset `set`; did you mean `b/TRACset`?"));
    CHECK(said(work, "animc frames out.animpack TRACset") == Said{0, "", "animc: found no clip or motion\n"});
    CHECK(said(work, "animc frames out.animpack --attacks") ==
          Said{0, "", "animc: found nothing that hits or throws\n"});
}

TEST_CASE("frames follows only so many windows of a motion") {
    const Workspace work;
    std::string windows;
    for (int second = 0; second < 2049; ++second) {
        windows += "[" + std::to_string(second) + ", " + std::to_string(second) + ".5],";
    }
    work.write("a.anim.yaml", "motions: {m: {duration: 2049, cancelable: [" + windows + "]}}\n");
    work.build({"a.anim.yaml"});
    const json move = work.json({"frames", "out.animpack", "--format", "json"}).at("moves").at(0);
    CHECK(move.at("partial") == true);
    CHECK(move.at("cancel").size() == 2048);
}

TEST_CASE("frames keeps names as text") {
    const Workspace work;
    work.write("=cmd.omf", "a,\"b\": A1\n<b>|*x*|[y](z) @me a_b _c_\x1b: A1\nnothing:\n");
    work.build({"=cmd.omf"});
    const std::string rest = ",,,ticks,0.028,,,,1,false,0,,,,,,false,false,,,,false\r\n";
    CHECK(said(work, "animc frames out.animpack --format csv 'a,*'").out == csv_header + R"("'=cmd/a,""b""")" + rest);
    CHECK(said(work, "animc frames out.animpack --format markdown '<*'").out ==
          "In ticks of 28 ms:\n\n| Move | Total |\n| --- | --: |\n"
          R"(| =cmd/\<b\>\|\*x\*\|\[y\](z) @<!---->me a_b \_c\_\\x1b | 1 |)"
          "\n");
    CHECK(said(work, "animc frames out.animpack").out.find('\x1b') == std::string::npos);
    CHECK(said(work, "animc frames out.animpack --color nothing").status == 0);
}

} // namespace animc::test
