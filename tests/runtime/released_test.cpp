// The packs in tests/released, which no change may stop from opening, and what a later release may add to them.
#include "tests/runtime/built_pack.hpp"
#include "tests/support/forged_pack.hpp"

#include <cmath>
#include <numbers>
#include <set>
#include <sstream>

namespace animc::test {
namespace {

const std::string format_1 = ANIMC_SOURCE_DIR "/tests/released/format-1/";

runtime::Pack open_released(const std::string& file) {
    return must(runtime::Pack::open_file((format_1 + file).c_str()));
}

std::string either_pack() {
    return GENERATE("compressed.animpack", "stored.animpack");
}

/// The stored pack of format 1, as a later writer might change it.
struct LaterPack : ForgedPack {
    explicit LaterPack(const Workspace& workspace) : ForgedPack(workspace.read(format_1 + "stored.animpack")) {}

    runtime::Result<runtime::Pack> save_and_open(const Workspace& workspace) {
        workspace.write("later.animpack", sealed());
        return runtime::Pack::open_file(workspace.path("later.animpack").c_str());
    }
};

TEST_CASE("A format 1 pack verifies, and has an asset of every kind") {
    const runtime::Pack pack = open_released(either_pack());
    CHECK(pack.verify() == ANIMPACK_OK);
    const std::map<std::string, std::uint32_t> kinds{
        {"knight/cut", ANIMPACK_CLIP},       {"robot/15", ANIMPACK_CLIP},       {"chain/wave", ANIMPACK_MOTION},
        {"monk/body", ANIMPACK_SKELETON},    {"monk/master", ANIMPACK_MOVESET}, {"knight/image", ANIMPACK_IMAGE},
        {"robot/fighter", ANIMPACK_FIGHTER}, {"yard/scene", ANIMPACK_SCENE}};
    for (const auto& [name, kind] : kinds) {
        CHECK(must(pack.describe(pack.find(name.c_str()))).kind == kind);
    }
}

TEST_CASE("A format 1 pack dumps as it did when it was made") {
    const Workspace workspace;
    const nlohmann::json recorded = nlohmann::json::parse(workspace.read(format_1 + "dump.json"));
    nlohmann::json losses = nlohmann::json::diff(recorded, workspace.json({"dump", format_1 + "compressed.animpack"}));
    std::erase_if(losses.get_ref<nlohmann::json::array_t&>(),
                  [](const nlohmann::json& change) { return change.at("op") == "add"; });
    CHECK(losses.dump() == "[]");
}

TEST_CASE("The sources of format 1 still give what its packs hold") {
    const Workspace workspace;
    workspace.build({format_1 + "sources/animc.yaml"});
    const Run run = workspace.animc({"diff", format_1 + either_pack(), "out.animpack"});
    CHECK(run.out + run.err == "");
    CHECK(run.status == 0);
}

TEST_CASE("A format 1 pack gives the poses of its source's formulas") {
    const runtime::Pack pack = open_released(either_pack());
    const auto pose_of = [&pack](const char* name, float seconds) {
        const animpack_motion motion = must(pack.motion(pack.find(name)));
        std::vector<animpack_transform> pose(motion.bone_count);
        animpack_sample_pose(&motion, seconds, pose.data());
        return pose;
    };
    const auto about_z = [](float angle) { return Floats{0, 0, std::sin(angle / 2), std::cos(angle / 2)}; };
    constexpr float margin = 5e-3F; // 1 mm at the 10 cm beyond the last link, in half angles
    for (int key = 0; key <= 30; ++key) {
        const float seconds = static_cast<float>(key) / 30;
        const float phase = 2 * std::numbers::pi_v<float> * seconds;
        const std::vector<animpack_transform> wave = pose_of("chain/wave", seconds);
        check_near(wave.at(0).translation, {0, 0.05F * std::sin(phase), 0});
        check_near(wave.at(3).rotation, about_z(0.3F * std::sin(phase + 3)), margin);
        check_near(wave.at(8).rotation, about_z(0.4F * std::abs(seconds - 0.5F)), margin);
        check_near(wave.at(9).rotation, about_z(0.25F), margin);
    }
    check_near(pose_of("chain/snap", 0.75F).at(1).rotation, about_z(1), margin);
    check_near(pose_of("chain/snap", 0.75F).at(2).scale, {1.5F, 1.5F, 1.5F}, margin);
    check_near(pose_of("chain/ease", 0.125F).at(1).translation, {0.15625F, 0.1F, 0}); // 3t^2 - 2t^3 at a quarter
    check_near(pose_of("chain/ease", 0.25F).at(2).rotation, about_z(0.5F), margin);
    check_near(pose_of("monk/kick", 0.05F).at(1).rotation, {0.6F, 0, 0, 0.8F}, 1e-6F);
}

TEST_CASE("A format 1 pack gives its pixels") {
    const runtime::Pack pack = open_released(either_pack());
    const animpack_image image = must(pack.image(pack.find("yard/background")));
    std::vector<std::uint8_t> ring;
    for (int y = 0; y < 32; ++y) {
        for (int x = 0; x < 32; ++x) {
            const int square = (x - 16) * (x - 16) + (y - 16) * (y - 16);
            ring.push_back(static_cast<std::uint8_t>(square > 100 && square < 150 ? 1 + (x + y) % 5 : 0));
        }
    }
    CHECK(std::ranges::equal(runtime::pixels(image, image.pictures[0]), ring));
    CHECK(std::to_array(image.palettes[0].rgba[40]) == std::array<std::uint8_t, 4>{40, 215, 0, 255});
    CHECK(image.remaps[0].tables[18][3] == 5);
}

TEST_CASE("The page on the tables lists those of the format 1 pack, with their sizes") {
    const Workspace workspace;
    std::set<std::pair<int, int>> in_pack;
    LaterPack(workspace).edit_tables([&](const pack::TableEntry& table) { in_pack.emplace(table.id, table.row_size); });
    std::set<std::pair<int, int>> on_page;
    std::istringstream page(workspace.read(ANIMC_SOURCE_DIR "/docs/pack-tables.md"));
    for (std::string line; std::getline(page, line);) {
        if (int id = 0, size = 0; std::sscanf(line.c_str(), "| %d | `%*[a-z_]` | %d |", &id, &size) == 2) {
            on_page.emplace(id, size);
        }
    }
    CHECK(on_page == in_pack);
    CHECK(animpack_id_of("kandria/fencer/stand") == 0xC58603FEA96F14CFU);
}

TEST_CASE("A pack of a later version is refused as such") {
    const Workspace workspace;
    LaterPack later(workspace);
    later.edit_header([](pack::Header& header) { header.version = pack::format_version + 1; });
    CHECK(later.save_and_open(workspace).status == ANIMPACK_UNSUPPORTED_VERSION);
    const Run run = workspace.animc({"list", "later.animpack"});
    CHECK(run.err == "animc: error: `later.animpack`: the pack has a newer format than this reader knows\n");
    CHECK(run.status == 1);
}

TEST_CASE("Assets that need a later reader are refused as such, and the others open") {
    const Workspace workspace;
    LaterPack later(workspace);
    const bool has_new_filter = GENERATE(false, true);
    later.edit_tables([&](pack::TableEntry& table) {
        if (table.id == pack::tables::combat_frames.id) {
            (has_new_filter ? table.filter.lane_size : table.id) = has_new_filter ? 8 : pack::required_table + 100;
        }
    });
    const runtime::Pack pack = must(later.save_and_open(workspace));
    CHECK(pack.clip(pack.find("knight/cut")).status == ANIMPACK_UNSUPPORTED_VERSION);
    CHECK(pack.clip(pack.find("robot/15")).status == ANIMPACK_OK);
    CHECK(pack.verify() == ANIMPACK_UNSUPPORTED_VERSION);
}

TEST_CASE("A reader passes over sections, tables and kinds that it does not know") {
    const Workspace workspace;
    LaterPack later(workspace);
    later.add_section(std::string("NEWS\x08\0\0\0", 8) + "anything");
    later.edit_tables([](pack::TableEntry& table) {
        if (table.id == pack::tables::labels.id) {
            table.id = 999;
            table.filter.lane_size = 8;
        }
    });
    later.edit_rows(pack::tables::summary,
                    [](pack::Summary& row) { row.kind = row.kind == ANIMPACK_MOVESET ? 99 : row.kind; });
    const runtime::Pack pack = must(later.save_and_open(workspace));
    CHECK(pack.verify() == ANIMPACK_OK);
    CHECK(must(pack.describe(pack.find("monk/master"))).kind == 99);
    const animpack_image image = must(pack.image(pack.find("knight/colours")));
    CHECK(image.picture_count == 1);
    CHECK(image.label_count == 0);
    for (const char* command : {"verify", "list", "dump", "frames", "report -o report.html"}) {
        const Run run = workspace.shell(fmt::format("animc {} later.animpack", command));
        INFO(command << ": " << run.err);
        CHECK(run.status == 0);
    }
}

} // namespace
} // namespace animc::test
