#include "tests/support/sprite_files.hpp"

#include <png.h>

#include <memory>

namespace animc::test {
namespace {

constexpr std::uint32_t side = 8;

} // namespace

std::string png_file(std::uint32_t width, std::uint32_t height, std::string_view rgba) {
    png_image image{.version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = PNG_FORMAT_RGBA};
    REQUIRE(rgba.size() == PNG_IMAGE_SIZE(image));
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    REQUIRE(png_image_write_to_memory(&image, bytes.data(), &size, 0, rgba.data(), 0, nullptr) != 0);
    return bytes.substr(0, size);
}

nlohmann::ordered_json Sheet::json(const std::string& image) const {
    using Json = nlohmann::ordered_json;
    const auto rect = [](std::size_t x) { return Json{{"x", x}, {"y", 0}, {"w", side}, {"h", side}}; };
    Json frames = Json::array();
    for (std::size_t index = 0; index < durations.size(); ++index) {
        frames.push_back(
            {{"filename", frame_names.empty() ? "sprite " + std::to_string(index) + ".ase" : frame_names.at(index)},
             {"frame", rect(index * side)},
             {"rotated", false},
             {"trimmed", false},
             {"spriteSourceSize", rect(0)},
             {"sourceSize", {{"w", side}, {"h", side}}},
             {"duration", durations[index]}});
    }
    Json frame_tags = Json::array();
    for (const SheetTag& tag : tags) {
        frame_tags.push_back({{"name", tag.name}, {"from", tag.from}, {"to", tag.to}, {"direction", tag.direction}});
        if (tag.repeat > 0) {
            frame_tags.back()["repeat"] = std::to_string(tag.repeat);
        }
    }
    return {{"frames", frames},
            {"meta",
             {{"image", image},
              {"format", "RGBA8888"},
              {"size", {{"w", durations.size() * side}, {"h", side}}},
              {"scale", "1"},
              {"frameTags", frame_tags}}}};
}

std::string Sheet::png() const {
    const auto width = static_cast<std::uint32_t>(durations.size() * side);
    std::string rgba;
    for (std::uint32_t pixel = 0; pixel < width * side; ++pixel) {
        rgba += {static_cast<char>(pixel % width), static_cast<char>(pixel / width), '\x40', '\xFF'};
    }
    return png_file(width, side, rgba);
}

void Sheet::write(const Workspace& workspace, const std::string& stem) const {
    workspace.write(stem + ".json", json(std::filesystem::path(stem + ".png").filename()).dump(1));
    workspace.write(stem + ".png", png());
}

} // namespace animc::test
