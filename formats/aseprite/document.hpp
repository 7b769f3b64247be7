// An .ase file. Its pixels stay compressed, as views of the file's bytes, until a frame is drawn.
#pragma once

#include "formats/aseprite/blend.hpp"
#include "formats/aseprite/sheet.hpp"

#include <map>

namespace animc::aseprite {

/// Rows of pixels, or of tiles' numbers.
struct Bitmap {
    std::uint32_t width = 0, height = 0;
    std::uint32_t item_size = 0;
    bool is_compressed = true;
    std::string_view data;
    Span at;
    bool is_linked = false; // so several cels show it

    [[nodiscard]] std::uint64_t area() const { return std::uint64_t{width} * height; }
};

struct Tileset {
    std::uint32_t tile_count = 0;
    std::uint16_t tile_width = 0, tile_height = 0;
    bool first_is_empty = true;
    std::optional<Bitmap> tiles; // one below another; none if they are in another file
};

/// Which bits of a tilemap's items mean what.
struct TileMasks {
    std::uint32_t number = 0, flip_x = 0, flip_y = 0, flip_diagonal = 0;
};

struct Layer {
    std::string_view name;
    bool is_shown = false; // with all the groups above it
    bool is_background = false;
    BlendMode mode = BlendMode::normal;
    std::uint8_t opacity = 255;
    std::optional<std::uint32_t> tileset;
    std::optional<std::size_t> group; // the one that it is drawn into, where groups are drawn on their own
    std::int32_t order = 0;           // among all that is drawn into the same
};

struct Cel {
    std::uint16_t layer = 0;
    std::int16_t x = 0, y = 0, z_index = 0;
    std::uint8_t opacity = 255;
    Bitmap bitmap;
    TileMasks masks;
    std::string_view text;
};

using Palette = std::array<Rgba, 256>;

struct Document {
    struct Moment {
        std::vector<Cel> cels; // of the layers that show, by layer
        std::size_t palette = 0;
    };

    /// As an export would have it, but each frame's rectangle is the whole canvas.
    Sheet sheet;
    Rect canvas;
    std::uint32_t pixel_size = 0; // 4 for RGBA, 2 for grey and alpha, 1 for an index
    std::uint8_t transparent_index = 0;
    std::vector<Layer> layers;
    std::vector<Moment> timeline;
    std::vector<Palette> palettes; // each differs from the one before
    std::map<std::uint32_t, Tileset> tilesets;
};

/// `bytes` must outlive the result.
Document parse_document(std::string_view bytes, FormatErrors& errors);

} // namespace animc::aseprite
