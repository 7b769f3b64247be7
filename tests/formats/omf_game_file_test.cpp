// What fighters and scenes bring into a pack.
#include "tests/support/in_process.hpp"
#include "tests/support/omf_files.hpp"
#include "tests/support/workspace.hpp"

#include <fmt/core.h>

namespace animc::test {
namespace {

using nlohmann::json;

OmfFighter fighter() {
    const Words arrow{".#.", "...", "a.b"};
    return {.animations = {{.number = 11,
                            .main = "s2A2-B3",
                            .extras = {"", "B1", "!", "A4"},
                            .footer = "x-3X5",
                            .sprites = {{-7, 9, arrow, 4}, {1, 2, {}}},
                            .hit_points = {{511, -512, 1}, {-1, 0, 0}, {5, 6, 1}},
                            .x = -20,
                            .y = 300,
                            .damage = 12,
                            .on_hit = 69,
                            .category = 8,
                            .block_damage = 2,
                            .block_stun = 3,
                            .successor = 11,
                            .throw_duration = 4,
                            .extra_selector = 1,
                            .points = 5,
                            .ai_flags = 0x102,
                            .position_conditions = 0x304,
                            .input = "P632"},
                           {.number = 69, .sprites = {{3, 4, arrow, 4, true}, {0, 0, {"xy"}, 5}, {0, 0, {"xy"}, 6}}}},
            .id = 7,
            .input_window = 15,
            .endurance = 70000,
            .jump_limit = 3,
            .health = 400,
            .speeds = {1280, 384, -3456, 64}};
}

OmfScene scene() {
    return {.animations = {{.number = 0,
                            .main = "A7",
                            .footer = "B2",
                            .damage = 9,
                            .on_hit = 49,
                            .on_miss = 49,
                            .repeat = 1,
                            .probability = 600},
                           {.number = 49, .extras = {"A2"}}},
            .id = 128,
            .background = {"abc", "d.f"},
            .palettes = {{"\x3F\x20\x01", "first"}, {std::string(765, '\0') + "\x10\x0F\x30", "second"}}};
}

json assets_of(const std::string& file, const std::string& bytes, Words options = {}) {
    const Workspace workspace;
    workspace.write(file, bytes);
    options.push_back(file);
    return workspace.assets(options);
}

Words names_in(const json& assets) {
    Words names;
    for (const auto& asset : assets.items()) {
        names.push_back(asset.key());
    }
    return names;
}

void check_fields(const json& asset, const char* expected) {
    const json fields = json::parse(expected);
    for (const auto& field : fields.items()) {
        INFO(field.key());
        CHECK(asset.at(field.key()) == field.value());
    }
}

json picture(int width, int height, const std::string& format, std::string_view pixels) {
    std::uint32_t hash = 2166136261;
    for (const char pixel : pixels) {
        hash = (hash ^ static_cast<unsigned char>(pixel)) * 16777619;
    }
    return {{"width", width}, {"height", height}, {"format", format}, {"pixels_fnv1a32", fmt::format("{:08x}", hash)}};
}

} // namespace

TEST_CASE("a fighter keeps its header, moves and strings", "[omf]") {
    const json assets = assets_of("F.AF", af_file(fighter()));
    CHECK(names_in(assets) ==
          Words{"F/11", "F/11/extra-1", "F/11/extra-3", "F/11/footer", "F/69", "F/fighter", "F/sprites"});
    check_fields(assets.at("F/fighter"), R"({"id": 7, "input_window": 15, "endurance": 70000, "jump_limit": 3,
        "health": 400, "speeds": [5, 1.5, -13.5, 0.25], "sprites": "F/sprites", "background": null,
        "animations": {"11": "F/11", "69": "F/69"}})");
    CHECK(assets.at("F/fighter").at("sounds") == json(full_sound_table()));
    check_fields(assets.at("F/11"), R"({"id": 11, "role": "main", "tick_s": 0.028, "image": "F/sprites",
        "start": [-20, 300], "damage": 12, "on_hit": 69, "category": 8, "block_damage": 2, "block_stun": 3,
        "successor": 11, "throw_duration": 4, "extra_selector": 1, "points": 5, "ai_flags": 258,
        "position_conditions": 772, "input": "P632", "hit_points": [[-1, 0, 0], [511, -512, 1], [5, 6, 1]],
        "frames": [{"sprite": 0, "ticks": 2, "tags": [["s", 2]]}, {"sprite": 1, "ticks": 3, "tags": []}]})");
    check_fields(assets.at("F/11/extra-3"), R"({"id": 11, "role": "extra", "extra": 3, "image": "F/sprites",
        "frames": [{"sprite": 0, "ticks": 4, "tags": []}]})");
    check_fields(assets.at("F/11/footer"), R"({"id": 11, "role": "footer", "image": null,
        "frames": [{"sprite": 23, "ticks": 5, "tags": [["x-", 3]]}]})");
}

TEST_CASE("shared and equal sprites are one picture, each with its own place", "[omf]") {
    const json assets = assets_of("F.AF", af_file(fighter()));
    check_fields(assets.at("F/11"),
                 R"({"sprites": [{"x": -7, "y": 9, "picture": 0}, {"x": 1, "y": 2, "picture": null}]})");
    check_fields(assets.at("F/69"), R"({"sprites": [{"x": 3, "y": 4, "picture": 0}, {"x": 0, "y": 0, "picture": 1},
                                                    {"x": 0, "y": 0, "picture": 1}]})");
    CHECK(assets.at("F/sprites").at("pictures") ==
          json{picture(3, 3, "keyed", {"\0#\0\0\0\0a\0b", 9}), picture(2, 1, "keyed", "xy")});
}

TEST_CASE("the data of a sprite with no width is not drawn", "[omf]") {
    std::string bytes = bk_file({{{.sprites = {{.rows = {"palette"}}}}}});
    // Back over two words of pixel data, the two share bytes, the height and the width.
    bytes[bytes.find("palette") - 10] = 0;
    const json assets = assets_of("CREDITS.BK", bytes);
    check_fields(assets.at("CREDITS/0"), R"({"image": null, "sprites": [{"x": 0, "y": 0, "picture": null}]})");
}

TEST_CASE("a scene keeps its entries and background", "[omf]") {
    const json assets = assets_of("MENU.BK", bk_file(scene()));
    CHECK(names_in(assets) == Words{"MENU/0", "MENU/0/footer", "MENU/49", "MENU/49/extra-0", "MENU/background",
                                    "MENU/scene", "MENU/sprites"});
    check_fields(assets.at("MENU/scene"), R"({"id": 128, "background": "MENU/background", "sprites": "MENU/sprites",
        "animations": {"0": "MENU/0", "49": "MENU/49"}})");
    CHECK(assets.at("MENU/scene").at("sounds") == json(full_sound_table()));
    check_fields(assets.at("MENU/0"), R"({"damage": 9, "on_hit": 49, "on_miss": 49, "repeat": 1, "probability": 600,
        "tick_s": 0.01, "frames": [{"sprite": 0, "ticks": 7, "tags": []}]})");
    CHECK(assets.at("MENU/background").at("pictures") == json::array({picture(3, 2, "indexed", "abcd.f")}));
    CHECK(assets.at("MENU/background").at("palette_count") == 2);
    CHECK(assets_of("Arena2.bk", bk_file(scene())).at("Arena2/0").at("tick_s") == 0.028);
}

TEST_CASE("palettes are widened to 8 bits and keep their remap tables", "[omf]") {
    const Unit unit = compiled("S.BK", bk_file(scene()));
    REQUIRE(unit.assets.at(1).name == "S/background");
    const auto palettes = unit.assets[1].content.rows(tables::palettes);
    const auto remaps = unit.assets[1].content.rows(tables::remaps);
    REQUIRE(palettes.size() == 2);
    REQUIRE(remaps.size() == 2);
    using Color = std::array<std::uint8_t, 4>;
    CHECK(std::to_array(palettes[0].rgba[0]) == Color{255, 130, 4, 255});
    CHECK(std::to_array(palettes[1].rgba[255]) == Color{65, 60, 195, 255});
    CHECK(std::string(reinterpret_cast<const char*>(remaps.data())) == "first");
    CHECK(std::string(reinterpret_cast<const char*>(&remaps[1])) == "second");
}

TEST_CASE("a scene may have no animations", "[omf]") {
    CHECK(names_in(assets_of("logo.bk", bk_file({}))) == Words{"logo/background", "logo/scene"});
}

TEST_CASE("--no-images leaves out the pixels and nothing else", "[omf]") {
    json expected = assets_of("S.BK", bk_file(scene()));
    expected.erase("S/background");
    expected.erase("S/sprites");
    expected["S/scene"]["background"] = expected["S/scene"]["sprites"] = nullptr;
    for (const char* clip : {"S/0", "S/49", "S/49/extra-0"}) {
        expected[clip]["image"] = nullptr;
    }
    CHECK(assets_of("S.BK", bk_file(scene()), {"--no-images"}) == expected);
}

TEST_CASE("letter case and padding do not change a fighter", "[omf]") {
    const std::string bytes = af_file(fighter());
    const json clean = assets_of("FIGHTR0.AF", bytes);
    CHECK(assets_of("FIGHTR0.af", bytes) == clean);
    CHECK(assets_of("FIGHTR0.AF", bytes + std::string(500, '\0')) == clean);
    CHECK(assets_of("FIGHTR0.AF", bytes + "\r\n\x1A") == clean);
}

TEST_CASE("a damaged fighter is an error at the damaged byte", "[omf]") {
    const Workspace workspace;
    const auto check_error = [&workspace](const std::string& bytes, std::size_t offset, std::string_view message) {
        workspace.write("F.AF", bytes);
        CHECK(workspace.findings({"F.AF"}) == Words{fmt::format("F.AF@{}: error: {} [malformed]", offset, message)});
    };
    constexpr std::size_t main_string = 29 + 1 + 11 + 2;
    constexpr std::size_t sprite = main_string + 3 + 1;
    const std::string whole = af_file({{{.sprites = {{.rows = {"##"}}}}}});
    const auto with_byte = [&whole](std::size_t offset, char value) {
        return std::string(whole).replace(offset, 1, 1, value);
    };
    check_error(whole.substr(0, main_string + 1), main_string, "the data ends inside an animation string");
    check_error(whole + "more", whole.size(), "4 bytes follow the place where a One Must Fall file would end");
    check_error(with_byte(main_string - 2, 1), main_string + 1,
                "an animation string does not end where its length says");
    check_error(with_byte(sprite + 6, 1), sprite, "a run of pixels leaves its sprite of 1 x 1");
    check_error(af_file({{{.sprites = {{.share = 9, .borrows = true}}}}}), sprite,
                "a sprite borrows the pixels of share 9, which no earlier sprite has");
    check_error(af_file({{{.number = 5}, {.number = 5}}}), af_file({{{.number = 5}}}).size() - 31,
                "animation 5 is defined twice");
}

TEST_CASE("other programs' .af and .bk files are left out of a folder", "[omf]") {
    const Workspace workspace;
    workspace.write("menu.af", "begin = Begin nuwe spel 1 2 3 4 5 6\neinde = Verlaat\n");
    workspace.write("notes.bk", "A backup of some notes.\n");
    CHECK(workspace.findings({"."}) ==
          Words{"menu.af@0: warning: the file is left out: it is not a One Must Fall fighter [skipped-file]",
                "notes.bk@0: warning: the file is left out: it is not a One Must Fall scene [skipped-file]"});
}

TEST_CASE("every prefix of a fighter or scene is an error", "[omf]") {
    for (const auto& [name, bytes] : {std::pair("F.AF", af_file(fighter())), std::pair("S.BK", bk_file(scene()))}) {
        CHECK(shortest_sound_prefix(name, bytes) == bytes.size());
    }
}

} // namespace animc::test
