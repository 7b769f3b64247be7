// Writes Aseprite's own files, chunk by chunk.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace animc::test::ase {

using Chunks = std::vector<std::string>;
/// Each as 0xRRGGBBAA.
using Colors = std::vector<std::uint32_t>;

struct Frame {
    Chunks chunks;
    std::uint16_t duration = 100;
};

struct File {
    std::uint16_t width = 2, height = 2, depth = 32;
    std::uint32_t flags = 1;
    std::uint8_t transparent_index = 0;
    bool has_old_counts = false;
    std::vector<Frame> frames;

    [[nodiscard]] std::string bytes() const;
};

struct Layer {
    std::string name = "body";
    std::uint16_t flags = 1, kind = 0, level = 0, mode = 0;
    std::uint8_t opacity = 255;
};

struct Place {
    std::uint16_t layer = 0;
    std::int16_t x = 0, y = 0, z_index = 0;
    std::uint8_t opacity = 255;
};

struct Tag {
    std::string name;
    std::uint16_t from = 0, to = 0;
    std::uint8_t direction = 0;
    std::uint16_t repeat = 0;
};

std::string rgba(const Colors& colors);

std::string chunk(std::uint16_t type, const std::string& body);
std::string layer(const Layer& layer);
std::string cel(Place place, std::uint16_t width, std::uint16_t height, const std::string& pixels,
                bool compressed = true);
std::string link(Place place, std::uint16_t frame);
/// Bits 31, 30 and 29 of a tile flip it in x, in y and diagonally.
std::string tilemap(Place place, std::uint16_t width, const std::vector<std::uint32_t>& tiles);
/// Of square RGBA tiles.
std::string tileset(std::uint16_t side, const Colors& pixels);
std::string palette(const Colors& colors);
std::string tags(const std::vector<Tag>& list);
std::string user_data(const std::string& text, std::uint32_t color = 0);
/// Each key is its frame and its bounds, then the centre and the pivot if the flags have them.
std::string slice(const std::string& name, const std::vector<std::vector<std::int32_t>>& keys, std::uint32_t flags = 0);

} // namespace animc::test::ase
