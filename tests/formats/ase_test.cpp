#include "tests/support/ase_file.hpp"
#include "tests/support/expected.hpp"
#include "tests/support/sprite_files.hpp"

#include <animpack.h>

#include <memory>

namespace animc::test {
namespace {

using ase::cel;
using ase::Colors;
using ase::layer;
using ase::rgba;
using Json = nlohmann::json;
using Frames = std::vector<Colors>;
using namespace std::string_literals;

constexpr std::uint32_t red = 0xFF0000FF;
constexpr std::uint32_t green = 0x00FF00FF;
constexpr std::uint32_t blue = 0x0000FFFF;
constexpr std::uint32_t white = 0xFFFFFFFF;

std::string dot(ase::Place place, std::uint32_t color) {
    return cel(place, 1, 1, rgba({color}));
}

/// a.ase, as a test changes it.
class Drawing : public Workspace {
public:
    /// Each frame of a file without tags, as an engine would draw it on the canvas.
    [[nodiscard]] Frames painted(const ase::File& file) const {
        write("a.ase", file.bytes());
        build({"a.ase"});
        animpack* opened = nullptr;
        REQUIRE(animpack_open_file(path("out.animpack").c_str(), nullptr, &opened) == ANIMPACK_OK);
        const std::unique_ptr<animpack, decltype(&animpack_close)> pack(opened, animpack_close);
        animpack_clip clip;
        animpack_image image;
        REQUIRE(animpack_get_clip(opened, animpack_find(opened, "a/clip"), &clip) == ANIMPACK_OK);
        REQUIRE(animpack_get_image(opened, clip.image, &image) == ANIMPACK_OK);
        const auto* atlas = reinterpret_cast<const std::uint32_t*>(image.pixels);
        Frames frames;
        for (const animpack_sprite_frame& frame : std::span(clip.sprite.frames, clip.frame_count)) {
            Colors& canvas = frames.emplace_back(frame.canvas_width * frame.canvas_height);
            const auto corner = static_cast<unsigned>(frame.trim_y * frame.canvas_width + frame.trim_x);
            for (unsigned y = 0; y < frame.height; ++y) {
                for (unsigned x = 0; x < frame.width; ++x) {
                    canvas.at(corner + y * frame.canvas_width + x) =
                        __builtin_bswap32(atlas[(frame.y + y) * image.pictures->width + frame.x + x]);
                }
            }
        }
        return frames;
    }

    [[nodiscard]] Words findings_of(const std::string& bytes) const {
        write("a.ase", bytes);
        return findings({"."});
    }
};

TEST_CASE_METHOD(Drawing, "An .ase gives its tags, durations, slices and user data") {
    ase::File file{
        .frames = {{{layer({}), ase::chunk(0x7777, "unknown"), ase::tags({{"Cut", 1, 2, 2, 3}, {"idle", 0, 0}}),
                     ase::user_data("two\nlines", blue), dot({}, red),
                     ase::slice("grip", {{0, 1, 2, 3, 4, 1, 1, 1, 2, -5, 6}, {2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}}, 3),
                     ase::user_data("left", green)},
                    20},
                   {{dot({}, blue), ase::user_data("step")}, 0},
                   {{ase::link({}, 1)}, 400}}};
    file.has_old_counts = GENERATE(false, true);
    write("hero.ASEPRITE", file.bytes());
    const Json all = assets({"."});
    const Json& cut = all.at("hero/Cut");
    CHECK(cut.at("direction") == "pingpong");
    CHECK(cut.at("repeat") == 3);
    CHECK(cut.at("color") == "#0000ffff");
    CHECK(cut.at("user_data") == "two\nlines");
    CHECK(cut.at("frames").at(0).at("duration_ms") == 70);
    CHECK(cut.at("frames").at(1).at("duration_ms") == 400);
    CHECK(cut.at("slices") == Json::parse(R"([{"name": "grip", "frames": [0, 0], "bounds": [1, 2, 3, 4],
        "color": "#00ff00ff", "user_data": "left", "center": [1, 1, 1, 2], "pivot": [-5, 6]}])"));
    CHECK(cut.at("events") == Json::parse(R"([{"type": "user_data", "frame": 0, "name": "step", "layer": "body"},
        {"type": "user_data", "frame": 1, "name": "step", "layer": "body"}])"));
    CHECK(all.at("hero/idle").at("color") == "#102030ff");
}

TEST_CASE_METHOD(Drawing, "Frames are clipped, trimmed and stored once") {
    const std::string corner = rgba({green, green, green, green, red, 0xFFFFFF00, green, 0, 0});
    const ase::File file{.frames = {{{layer({}), cel({.x = -1, .y = -1}, 3, 3, corner)}},
                                    {{cel({.x = 1, .y = 1}, 2, 1, rgba({red, green}), false)}},
                                    {{dot({.x = 9}, blue)}},
                                    {{ase::link({}, 0)}}}};
    CHECK(painted(file) == Frames{{red, 0, 0, 0}, {0, 0, 0, red}, {0, 0, 0, 0}, {green, green, green, red}});
    const Json frames = assets({"a.ase"}).at("a/clip").at("frames");
    CHECK(frames.at(1).at("trim") == Json{1, 1, 1, 1});
    CHECK(frames.at(1).at("rect") == frames.at(0).at("rect"));
    CHECK(frames.at(2).at("rect") != frames.at(0).at("rect"));
}

TEST_CASE_METHOD(Drawing, "Many frames of many sizes each keep their pixels in the atlas") {
    ase::File file{.width = 12, .height = 9};
    Frames expected;
    for (std::uint32_t index = 0; index < 200; ++index) {
        const auto width = static_cast<std::uint16_t>(1 + index * 7 % 12);
        const auto height = static_cast<std::uint16_t>(1 + index * 5 % 9);
        const std::uint32_t color = index << 8U | 0xFFU;
        file.frames.push_back({{cel({}, width, height, rgba(Colors(width * height, color)))}});
        Colors& canvas = expected.emplace_back(12 * 9);
        for (int row = 0; row < height; ++row) {
            std::fill_n(canvas.begin() + row * 12, width, color);
        }
    }
    file.frames[0].chunks.insert(file.frames[0].chunks.begin(), layer({}));
    CHECK(painted(file) == expected);
}

TEST_CASE_METHOD(Drawing, "Grey and indexed pixels become RGBA") {
    CHECK(painted({.depth = 16, .frames = {{{layer({}), cel({}, 2, 1, "\x40\xFF\x90\x80")}}}}) ==
          Frames{{0x404040FF, 0x90909080, 0, 0}});

    // Since 1.3.5, an opaque palette is written in the old chunk alone.
    const std::string pixels = cel({}, 2, 2, "\1\2\0\1"s);
    const std::string old_palette = ase::chunk(4, "\1\0\0\3\0\0\0\xC8\x1E\x1E\x14\x3C\xDC"s);
    CHECK(painted({.depth = 8, .frames = {{{old_palette, layer({}), pixels}, 120}}}) ==
          Frames{{0xC81E1EFF, 0x143CDCFF, 0, 0xC81E1EFF}});
    CHECK(assets({"a.ase"}).at("a/clip").at("frames").at(0).at("duration_ms") == 120);
    CHECK(painted({.depth = 8, .frames = {{{ase::chunk(0x11, "\1\0\1\2\x3F\0\0\0\x20\0"s), layer({}), pixels}}}}) ==
          Frames{{red, 0x008200FF, 0, red}});

    const std::string colors = ase::palette({red, green, 0x0000FF80});
    CHECK(painted({.depth = 8, .transparent_index = 1, .frames = {{{colors, old_palette, layer({}), pixels}}}}) ==
          Frames{{0, 0x0000FF80, red, 0}});
    CHECK(painted({.depth = 8, .frames = {{{colors, layer({.flags = 9}), cel({}, 2, 1, "\0\1"s)}}}}) ==
          Frames{{red, green, red, red}});
}

TEST_CASE_METHOD(Drawing, "Indexed layers blend only if the palette changes, as in an export") {
    ase::File file{.width = 1, .height = 1, .depth = 8};
    file.frames = {
        {{ase::palette({0, red, blue}), layer({}), layer({.opacity = 51}), cel({}, 1, 1, "\1"), cel({1}, 1, 1, "\2")}}};
    CHECK(painted(file) == Frames{{blue}});
    file.frames.push_back({{ase::palette({0, green, blue}), ase::link({}, 0)}});
    CHECK(painted(file) == Frames{{0xCC0033FF}, {green}});
}

TEST_CASE_METHOD(Drawing, "Layers are drawn by their order, z-index, opacity and visibility") {
    const ase::Chunks layers{layer({}), layer({.flags = 0, .kind = 1}), layer({.level = 1}), layer({.flags = 65}),
                             layer({.opacity = 102})};
    ase::File file{.width = 1, .height = 1};
    file.frames = {{layers},
                   {{dot({0}, red), dot({2}, green), dot({3}, green)}},
                   {{dot({.layer = 4, .opacity = 128}, blue), dot({0}, red)}},
                   {{dot({.z_index = 3}, red), dot({4}, blue)}},
                   {{dot({.z_index = 4}, red), dot({4}, blue)}}};
    CHECK(painted(file) == Frames{{0}, {red}, {0xCC0033FF}, {0x990066FF}, {red}});
    file.flags = 0;
    CHECK(painted(file).at(3) == Colors{blue});
}

TEST_CASE_METHOD(Drawing, "A group blends as one picture if the file says so") {
    ase::File file{.width = 2, .height = 1};
    file.frames = {{{layer({}), layer({.kind = 1, .opacity = 51}), layer({.level = 1}),
                     layer({.kind = 1, .level = 1, .mode = 1}), layer({.level = 2}), layer({}),
                     cel({}, 2, 1, rgba({red, red})), dot({2}, 0x00FFFFFF), dot({4}, 0xFF00FFFF), dot({5, 1}, green)}}};
    CHECK(painted(file) == Frames{{0xFF00FFFF, green}});
    file.flags = 3;
    CHECK(painted(file) == Frames{{0xCC0033FF, green}});
}

TEST_CASE_METHOD(Drawing, "Every blend mode gives Aseprite's pixels") {
    // What Aseprite's own blenders give, where all is opaque and where nothing is.
    const Frames expected{
        {0x5AA0DCFF, 0x7E8CA2D0}, {0x473F23FF, 0x745D47D0}, {0xDBC5E1FF, 0xBC9EA4D0}, {0xB87D45FF, 0xAC7B57D0},
        {0x5A6428FF, 0x7E6F4AD0}, {0xC8A0DCFF, 0xB48CA2D0}, {0xFFFFFFFF, 0xCEBBB3D0}, {0x630806FF, 0x834239D0},
        {0x8D8CC4FF, 0x988296D0}, {0xBB7354FF, 0xAE765FD0}, {0x6E3CB4FF, 0x885C8ED0}, {0x9486BEFF, 0x9A8093D0},
        {0x368DD6FF, 0x6D829ED0}, {0xB96837FF, 0xAC7151D0}, {0x4389C5FF, 0x738197D0}, {0xDE7A3EFF, 0xBE7954D0},
        {0xFFFFFFFF, 0xCEBBB3D0}, {0x6E0000FF, 0x883F36D0}, {0xFF9F2EFF, 0xCE8B4DD0}};
    for (std::size_t index = 0; index < expected.size(); ++index) {
        const auto mode = static_cast<std::uint16_t>(index);
        INFO(mode);
        const ase::File file{
            .width = 3,
            .height = 1,
            .frames = {{{layer({}), layer({.mode = mode}), layer({.mode = mode, .opacity = 180}),
                         cel({}, 2, 1, rgba({0xC86428FF, 0xC8642896})),
                         cel({1}, 3, 1, rgba({0x5AA0DCFF, 0, 0x5AA0DCFF})), dot({2, 1}, 0x5AA0DCC8)}}}};
        CHECK(painted(file) == Frames{{expected[mode][0], expected[mode][1], 0x5AA0DCFF}});
    }
}

TEST_CASE_METHOD(Drawing, "Tiles are placed and flipped") {
    constexpr std::uint32_t x = 1U << 31U;
    constexpr std::uint32_t y = 1U << 30U;
    constexpr std::uint32_t diagonal = 1U << 29U;
    ase::File file{.frames = {{{ase::tileset(2, {red, red, red, red, red, green, blue, white}), layer({.kind = 2}),
                                ase::tilemap({.x = -1, .y = -1}, 2, {1, 0, 7, 1})}}}};
    for (const std::uint32_t flips : {x, y, diagonal, x | diagonal}) {
        file.frames.push_back({{ase::tilemap({}, 1, {1 | flips})}});
    }
    CHECK(painted(file) == Frames{{white, 0, 0, red},
                                  {green, red, white, blue},
                                  {blue, white, red, green},
                                  {red, blue, green, white},
                                  {blue, red, white, green}});
}

TEST_CASE_METHOD(Drawing, "A faulty .ase is reported with its place") {
    // The first chunk's body lies at 150, and after a layer the second's at 178.
    const auto with = [](const ase::Chunks& chunks) { return ase::File{.frames = {{chunks}}}.bytes(); };
    const std::string good = with({layer({}), dot({}, red)});
    std::string damaged = good;
    damaged.back() ^= 1;
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "0: error: the data ends inside the header [malformed]"},
        {std::string(128, 'x'), "4: error: the file does not start as Aseprite's do [malformed]"},
        {good.substr(0, good.size() - 1), "132: error: the data ends inside a frame [malformed]"},
        {damaged, "178: error: the picture's compressed data is damaged [malformed]"},
        {with({dot({}, red)}), "150: error: the cel is on layer 0, which does not exist [malformed]"},
        {with({layer({.level = 1})}), "150: error: the layer `body` is indented, but lies in no group [malformed]"},
        {with({layer({.mode = 19})}), "150: error: the layer `body` has the unknown blend mode 19 [unsupported]"},
        {with({layer({}), cel({}, 9000, 9000, "")}),
         "178: error: the picture has too little data for 9000 x 9000 [malformed]"},
        {with({layer({}), ase::link({}, 0)}),
         "178: warning: the cel links to frame 0, which has none before it, so it is empty [irregular]"},
        {with({ase::tags({{"run", 0, 4}})}),
         "160: warning: `run` runs from frame 0 to 4 and the last is 0, so it is cut short [irregular]"},
        {ase::File{.width = 20000,
                   .height = 20000,
                   .frames = {{{layer({}), layer({}), dot({}, red), dot({1, 19999, 19999}, red)}}}}
             .bytes(),
         "128: error: frame 0 covers 20000 x 20000, past the limit of 134217728 pixels [over-limit]"}};
    for (const auto& [bytes, finding] : cases) {
        CHECK(findings_of(bytes) == Words{"a.ase@" + finding});
    }
    write("b.ase", good);
    CHECK(findings_of("ASEF\0\1\0\0"s) == Words{});
    std::filesystem::remove(path("b.ase"));

    write("a.ase", damaged);
    CHECK(animc({"build", ".", "-o", "out.animpack"}).status == 1);
    const Json without_pixels = assets({".", "--no-images"});
    CHECK(without_pixels.size() == 1);
    CHECK(without_pixels.at("a/clip").at("frames").at(0).at("rect") == Json{0, 0, 2, 2});
}

TEST_CASE_METHOD(Drawing, "Tags and links cannot multiply a small .ase without bound") {
    const std::string text(60000, 'x');
    ase::File file{
        .frames = {{{layer({}), dot({}, red), ase::user_data(text), ase::tags(std::vector<ase::Tag>(3000, {"a"}))}}}};
    CHECK(findings_of(file.bytes()) == Words{"a.ase@0: error: the tags' slices and user data are past the limit of "
                                             "134217728 bytes in all [over-limit]"});
    file.frames.resize(300, {{ase::link({}, 0)}});
    CHECK(findings_of(file.bytes())
              .at(0)
              .ends_with("error: the cels' user data is past the limit of 16777216 bytes [over-limit]"));
}

TEST_CASE_METHOD(Drawing, "The manifest maps slices to boxes") {
    const ase::Chunks slices{ase::slice("Hit blade", {{1, 10, 2, 6, 2}}), ase::slice("hit tip", {{2, 14, 1, 4, 1}}),
                             ase::slice("hurt", {{0, 0, 0, 20, 10}})};
    write("a.ase", ase::File{.width = 20, .height = 10, .frames = {{slices}, {}, {}}}.bytes());
    CHECK(!assets({"."}).at("a/clip").at("frames").at(1).contains("hitbox"));
    write("animc.yaml", "hitbox_slices: ['hit*']");
    const Json frames = assets({"."}).at("a/clip").at("frames");
    CHECK(frames.at(0).at("hitbox") == nullptr);
    CHECK(frames.at(1).at("hitbox") == Json{3, 2, 3, 1});
    CHECK(frames.at(2).at("hitbox") == Json{4, 2.5, 4, 1.5});
    CHECK(findings({"."}) == Words{});

    write("a.lisp", "(:source \"a.ase\" :frames (() (:damage 5) (:damage 6 :hurtbox (1 1 2 3))))");
    const Json joined = assets({"."}).at("a/clip").at("frames");
    CHECK(joined.at(1).at("hitbox") == Json{3, 2, 3, 1});
    CHECK(joined.at(1).at("damage") == 5);
    CHECK(joined.at(2).at("hitbox") == Json{1, 1, 2, 3});
}

/// A sprite of two frames, and its export.
class Exporting : public Drawing {
public:
    Exporting() {
        write("a.ase", source.bytes());
        Colors atlas(16 * 8);
        atlas[0] = red;
        atlas[1] = 0xFF00FF00;
        atlas[16 + 8 + 2] = blue;
        write("a.png", png_file(16, 8, rgba(atlas)));
    }

    ase::File source{
        .width = 8,
        .height = 8,
        .frames = {{{layer({}), ase::tags({{"Run", 0, 1}}), dot({}, red)}, 50}, {{dot({0, 2, 1}, blue)}, 60}}};
    const std::string sheet = Sheet{{50, 60}, {{"Run", 0, 1}}}.json("a.png").dump(1);
};

TEST_CASE_METHOD(Exporting, "A folder compiles an export in place of its .ase") {
    const std::string stem = GENERATE("a", "a.sprite", "a.aseprite");
    write(stem + ".json", sheet);
    const Json all = assets({"."});
    CHECK(all.size() == 2);
    CHECK(all.at(stem + "/Run").at("frames").at(1).at("rect") == Json{8, 0, 8, 8});
    CHECK(findings({"."}) == Words{});
    CHECK(assets({"a.ase"}).at("a/Run").at("frames").at(1).at("trim") == Json{2, 1, 1, 1});

    write("a.ase", "version https://git-lfs.github.com/spec/v1\n");
    CHECK(findings({"."}) == Words{});
}

TEST_CASE_METHOD(Exporting, "An export that no longer matches its .ase gets a warning") {
    write("a.json", sheet);
    const auto check_difference = [&](const std::string& difference) {
        const Words found = findings_of(source.bytes());
        REQUIRE(found.size() == 1);
        CHECK(found[0].starts_with("a.json:"));
        CHECK(found[0].substr(found[0].find(' ')) ==
              " warning: the export no longer matches `a.ase`: " + difference + " [ase-stale-export]");
    };
    source.frames[1].chunks = {dot({0, 3, 1}, blue)};
    check_difference("frame 1 shows another picture in the source");
    source.frames[0].chunks[2] = dot({}, green);
    check_difference("frame 0 shows another picture in the source");
    CHECK(findings({".", "--no-images"}) == Words{});
    source.frames[1].duration = 61;
    check_difference("frame 1 lasts 60 ms, and 61 in the source");
    source.frames[0].chunks[1] = ase::tags({{"Run", 0, 1, 1}});
    check_difference("`Run` has another direction, repeat or user data in the source");
    source.frames[0].chunks[1] = ase::tags({{"Run", 1, 1}});
    check_difference("`Run` has 2 frames, and 1 in the source");
    source.frames[0].chunks[1] = ase::tags({{"Walk", 0, 1}});
    check_difference("it has the tag `Run`, and the source `Walk`");
}

TEST_CASE_METHOD(Exporting, "The cache and the depfile follow both an export and its .ase") {
    const auto warns = [&] {
        const Run run = animc({"build", ".", "-o", "out.animpack", "--depfile", "out.d"});
        REQUIRE(run.status == 0);
        return run.err.find("ase-stale-export") != std::string::npos;
    };
    std::filesystem::remove(path("a.ase"));
    write("a.json", sheet);
    CHECK(!warns());
    source.frames[1].duration = 61;
    write("a.ase", source.bytes());
    CHECK(warns());
    CHECK(read("out.d").find("/a.ase") != std::string::npos);
    CHECK(read("out.d").find("/a.json") != std::string::npos);
    source.frames[1].duration = 60;
    write("a.ase", source.bytes());
    CHECK(!warns());
    std::filesystem::remove(path("a.json"));
    CHECK(!warns());
    CHECK(json({"dump", "out.animpack", "a/Run"}).at("assets").at(0).at("frames").at(1).at("trim") == Json{2, 1, 1, 1});
}

TEST_CASE_METHOD(Exporting, "A Kandria sprite takes its .ase where there is no export") {
    const std::string names =
        GENERATE("", R"(:source "a.ase")", R"(:source "A.ase")", R"(:source "a.ase" :animation-data "a.json")");
    write("a.lisp", "(" + names + " :animations ((RUN :start 0 :end 2)) :frames (() (:damage 5 :hurtbox (1 1 2 3))))");
    const Json all = assets({"."});
    CHECK(all.size() == 2);
    CHECK(all.at("a/run").at("frames").at(1).at("damage") == 5);
    CHECK(all.at("a/run").at("frames").at(1).at("trim") == Json{2, 1, 1, 1});

    write("a.json", sheet);
    CHECK(assets({"."}).at("a/run").at("frames").at(1).at("rect") == Json{8, 0, 8, 8});
    CHECK(findings({"."}) == Words{});
    source.frames[1].duration = 61;
    CHECK(findings_of(source.bytes()).at(0).ends_with("frame 1 lasts 60 ms, and 61 in the source [ase-stale-export]"));
}

} // namespace
} // namespace animc::test
