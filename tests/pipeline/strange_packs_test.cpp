// The commands that read a pack, on packs from strangers.
#include "tests/pipeline/said.hpp"
#include "tests/support/forged_pack.hpp"
#include "tests/support/sprite_files.hpp"

namespace animc::test {
namespace {

/// Writes a stored pack again with every row of one table changed.
template <typename Row, typename Change> void forge(const Workspace& work, pack::Table<Row> table, Change change) {
    ForgedPack forged(work.read("out.animpack"));
    forged.edit_rows(table, change);
    work.write("forged.animpack", forged.sealed());
}

} // namespace

TEST_CASE("a number that only the commands follow is checked by them") {
    const Workspace work;
    work.write("a.omf", "jab: A1\n");
    work.write("p.png", png_file(1, 1, "abcd"));
    work.write("b.anim.yaml", "image: p.png\nclips: {c: {frames: [{duration_ms: 1}]}}\n"
                              "motions: {m: {move: {type: Punch}}}\nmovesets: {set: {moves: m}}\n");
    work.build({".", "--store"});
    const auto relabel = [&work](std::uint32_t from, std::uint32_t to) {
        forge(work, pack::tables::summary, [=](pack::Summary& row) { row.kind = row.kind == from ? to : row.kind; });
    };
    Words commands{"dump", "extract -o sources", "report -o page.html", "diff out.animpack"};
    SECTION("a role") {
        forge(work, pack::tables::omf_clip, [](pack::OmfClip& row) { row.role = 9; });
    }
    SECTION("the height of a picture of no width") {
        forge(work, pack::tables::pictures, [](animpack_picture& row) {
            row.width = 0;
            row.height = UINT32_MAX;
        });
    }
    SECTION("a moveset's motion") {
        forge(work, pack::tables::entries, [](animpack_entry& row) { row.motion = 1000; });
    }
    SECTION("a clip that is listed as a motion") {
        relabel(ANIMPACK_CLIP, ANIMPACK_MOTION);
        commands.emplace_back("frames");
    }
    SECTION("an atlas that is a clip") {
        forge(work, pack::tables::sprite_clip, [](pack::SpriteClip& row) { row.image = -1; });
        commands = {"extract -o sources"};
    }
    REQUIRE(said(work, "animc list forged.animpack").status == 0);
    const std::string message = animpack_status_message(ANIMPACK_CORRUPT);
    for (const std::string& command : commands) {
        INFO(command);
        CHECK(said(work, "animc " + command + " forged.animpack") ==
              Said{1, "", "animc: error: `forged.animpack`: " + message + "\n"});
    }
}

TEST_CASE("a name stays text in list, dump and diff") {
    const Workspace work;
    work.write("a.omf", "");
    REQUIRE(work.shell("animc build a.omf -o old.animpack").status == 0);
    work.write("a.anim.yaml", R"(strings: {{percent: "%1B[2J%0A\"*%E9"}: A1})");
    work.build({"a.anim.yaml"});
    const std::string shown = "a/\\x1b[2J\\x0a\"*é";
    CHECK_THAT(said(work, "animc list out.animpack").out, Catch::Matchers::EndsWith("  " + shown + "\n"));
    CHECK(said(work, "animc diff old.animpack out.animpack").out == shown + ": clip added\n");
    CHECK(said(work, "animc diff old.animpack out.animpack --format markdown").out ==
          "### 1 asset added\n\n"
          R"(- **a/\\x1b\[2J\\x0a"\*é**: clip added)"
          "\n");
    for (const std::string command : {"dump", "list --format json", "diff --format json old.animpack"}) {
        const std::string text = said(work, "animc " + command + " out.animpack").out;
        CHECK(text.find('\x1b') == std::string::npos);
        CHECK(nlohmann::json::parse(text).at("assets").at(0).at("name") == "a/\x1b[2J\n\"*é");
    }
}

} // namespace animc::test
