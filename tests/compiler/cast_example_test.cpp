#include "formats/png/png.hpp"
#include "tests/support/sprite_files.hpp"

#include <cstdlib>
#include <map>

namespace animc::test {
namespace {

std::string fencer_pixels() {
    // Bars part the frames.
    constexpr std::string_view drawing = ".oo..=|.....=|=oo...|..oo......|.oo...|oo....|"
                                         ".oo..=|.oo..=|=oo...|..oo......|.oo...|oo...=|"
                                         "####.=|.oo..=|=###..|.###......|####..|.###=.|"
                                         "###oo.|####o.|o###..|.###o=====|###o..|.##o..|"
                                         ".##...|###...|.##...|.##.......|.##.=.|..##..|"
                                         ".##...|.##...|.##...|.###......|.##..=|..##..|"
                                         "#..#..|#..#..|#..#..|#...#.....|#..#..|..#.#.|"
                                         "#..#..|#..#..|#...##|#...#.....|#..#..|.#...#|";
    const std::map<char, std::string> colours{{'|', ""},
                                              {'.', std::string(4, '\0')},
                                              {'o', "\xF0\xC0\x90\xFF"},
                                              {'#', "\x30\x50\xB0\xFF"},
                                              {'=', "\xD8\xD8\xE0\xFF"}};
    std::string rgba;
    for (const char pixel : drawing) {
        rgba += colours.at(pixel);
    }
    return rgba;
}

TEST_CASE("The fencer's atlas is its drawing; ANIMC_UPDATE_EXAMPLES rewrites it") {
    const Workspace workspace;
    const std::string path = ANIMC_SOURCE_DIR "/examples/cast/kandria/fencer.png";
    if (std::getenv("ANIMC_UPDATE_EXAMPLES") != nullptr) {
        workspace.write(path, png_file(40, 8, fencer_pixels()));
    }
    const std::string file = workspace.read(path);
    std::vector<std::uint8_t> rgba(png::read_size(file).rgba_bytes());
    png::decode(file, rgba);
    CHECK(std::string(rgba.begin(), rgba.end()) == fencer_pixels());
}

TEST_CASE("The Oni and Kandria examples are clean") {
    const Workspace workspace;
    workspace.copy_in("examples/cast/oni", "oni");
    workspace.copy_in("examples/cast/kandria", "kandria");
    CHECK(workspace.findings({"."}) == Words{});
    const nlohmann::json assets = workspace.assets({"."});
    CHECK(assets.at("TRACcaptain").at("bands").at(0).at("victim") == "TRAMcaptain_thrown");
    CHECK(assets.at("kandria/fencer/light-attack").at("frames").at(1).at("damage") == 5);
}

} // namespace
} // namespace animc::test
