#include "tests/bench/shapes.hpp"

#include "tests/bench/made.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <png.h>

#include <array>
#include <cmath>

namespace animc::bench {
namespace {

using nlohmann::json;

void write_huge_source(const fs::path& folder, int moves) {
    std::mt19937 random(1);
    write(folder / "moves.omf", random_source(random, moves));
}

void write_long_string(const fs::path& folder, int frames) {
    std::mt19937 random(1);
    write(folder / "long.omf", "long: " + random_move(random, static_cast<std::size_t>(frames)) + "\n");
}

/// Each generation replaces its parent's throw with one of longer reach.
void write_inheritance(const fs::path& folder, int generations) {
    std::string motions = "motions:\n  thrown: {duration: 1, move: {type: Thrown1}}\n";
    std::string movesets = "movesets:\n";
    for (int generation = 0; generation < generations; ++generation) {
        motions += fmt::format("  jab{0}: {{duration: 1, move: {{type: Punch}}}}\n"
                               "  toss{0}: {{duration: 1, move: {{type: ThrowForwardPunch}}, "
                               "throw: {{distance: {1}, target_type: Thrown1}}}}\n",
                               generation, 5 + generation / 16.0);
        movesets += fmt::format("  set{0}: {{{1}moves: [jab{0}, toss{0}, thrown]}}\n", generation,
                                generation == 0 ? "" : fmt::format("parent: set{}, ", generation - 1));
    }
    write(folder / "family.anim.yaml", motions + movesets);
}

/// Limbs of ten bones that all sway, for ten seconds.
void write_many_bones(const fs::path& folder, int bones) {
    constexpr int keys = 301;
    json gltf{{"asset", {{"version", "2.0"}}}, {"scenes", {{{"nodes", {0}}}}}};
    std::vector<float> floats(keys);
    for (int key = 0; key < keys; ++key) {
        floats[static_cast<std::size_t>(key)] = static_cast<float>(key) / 30;
    }
    const auto add_accessor = [&](std::size_t first, std::string_view type) {
        gltf["accessors"].push_back(
            {{"bufferView", 0}, {"byteOffset", first * 4}, {"componentType", 5126}, {"count", keys}, {"type", type}});
    };
    add_accessor(0, "SCALAR");
    json animation{{"name", "sway"}};
    for (int bone = 0; bone < bones; ++bone) {
        gltf["nodes"].push_back({{"name", fmt::format("bone{}", bone)}, {"translation", {0, 0.1, 0}}});
        if (bone > 0) {
            gltf["nodes"][bone % 10 == 1 ? 0 : static_cast<std::size_t>(bone - 1)]["children"].push_back(bone);
        }
        add_accessor(floats.size(), "VEC4");
        for (int key = 0; key < keys; ++key) {
            const float half =
                0.3F * std::sin(static_cast<float>(key * (bone % 7 + 2)) / 40 + static_cast<float>(bone));
            floats.insert(floats.end(), {0.6F * std::sin(half), 0, 0.8F * std::sin(half), std::cos(half)});
        }
        animation["samplers"].push_back({{"input", 0}, {"output", bone + 1}});
        animation["channels"].push_back({{"sampler", bone}, {"target", {{"node", bone}, {"path", "rotation"}}}});
    }
    gltf["animations"].push_back(animation);
    gltf["buffers"].push_back({{"uri", "rig.bin"}, {"byteLength", floats.size() * 4}});
    gltf["bufferViews"].push_back({{"buffer", 0}, {"byteLength", floats.size() * 4}});
    write(folder / "rig.gltf", gltf.dump());
    write(folder / "rig.bin", {reinterpret_cast<const char*>(floats.data()), floats.size() * 4});
}

/// Frames of 64 x 64, each a speckled disc, in rows that are a tag each.
void write_atlas(const fs::path& folder, int height) {
    constexpr int width = 4096;
    constexpr int side = 64;
    json sheet{{"meta", {{"image", "atlas.png"}, {"size", {{"w", width}, {"h", height}}}}}};
    for (int row = 0; row < height / side; ++row) {
        for (int column = 0; column < width / side; ++column) {
            sheet["frames"].push_back({{"filename", fmt::format("atlas {}.ase", row * side + column)},
                                       {"frame", {{"x", column * side}, {"y", row * side}, {"w", side}, {"h", side}}},
                                       {"duration", 100}});
        }
        sheet["meta"]["frameTags"].push_back(
            {{"name", fmt::format("row{}", row)}, {"from", row * side}, {"to", row * side + side - 1}});
    }
    write(folder / "atlas.json", sheet.dump(1));
    std::minstd_rand random(1);
    std::vector<std::uint32_t> pixels;
    for (int pixel = 0; pixel < width * height; ++pixel) {
        const int x = pixel % side - side / 2;
        const int y = pixel / width % side - side / 2;
        const auto shade = static_cast<std::uint32_t>(y / 8 + (random() % 16 == 0 ? 12 : 4));
        pixels.push_back(x * x + y * y < 400 ? 0xFF000000U + shade * 0x0F0B07U : 0);
    }
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = width,
                    .height = static_cast<png_uint_32>(height),
                    .format = PNG_FORMAT_RGBA,
                    .flags = PNG_IMAGE_FLAG_FAST};
    png_image_write_to_file(&image, (folder / "atlas.png").c_str(), 0, pixels.data(), 0, nullptr);
}

void write_warnings(const fs::path& folder, int count) {
    std::mt19937 random(1);
    std::string text;
    for (int move = 0; move < count; ++move) {
        text += fmt::format("move{}: zcA1-{}\n", move, random_move(random, 4));
    }
    write(folder / "careless.omf", text);
}

constexpr auto shapes = std::to_array<Shape>({
    {"100,000 moves in one file", 100'000, write_huge_source},
    {"A string of 200,000 frames", 200'000, write_long_string},
    {"256 generations", 256, write_inheritance},
    {"250 bones", 250, write_many_bones},
    {"4096 x 4096 atlas", 4096, write_atlas},
    {"10,000 warnings", 10'000, write_warnings},
});

} // namespace

std::span<const Shape> odd_shapes() {
    return shapes;
}

} // namespace animc::bench
