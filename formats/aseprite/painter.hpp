// Flattens the frames of an .ase file, as Aseprite does when it exports a sheet.
#pragma once

#include "formats/aseprite/bitmaps.hpp"
#include "formats/aseprite/picture.hpp"

namespace animc::aseprite {

/// All its calls throw FormatError.
class Painter {
public:
    /// Refuses frames that are past the limits before any is drawn.
    Painter(const Document& document, std::span<const std::size_t> frames);

    /// The frame, trimmed.
    Picture paint(std::size_t frame);
    /// Finds the damage that painting would, but only inflates.
    void check(std::size_t frame);

private:
    /// A cel, or a group that is drawn on its own.
    struct Stroke {
        const Layer* layer = nullptr;
        const Cel* cel = nullptr;
        std::vector<Stroke> parts; // from the back
        Rect bounds;               // within the canvas
        std::uint64_t pixels_drawn = 0;
        std::uint64_t pixels_held = 0; // at once, by it and the groups within it
    };

    [[nodiscard]] Stroke plan(std::size_t frame) const;
    [[nodiscard]] Stroke plan(std::span<const Cel> cels, std::optional<std::size_t> group) const;
    [[nodiscard]] Rect bounds_of(const Cel& cel) const;
    [[nodiscard]] const Tileset* tileset_of(const Cel& cel) const;
    std::string_view items_of(const Cel& cel);
    std::string_view tiles_of(const Cel& cel);

    void draw_parts(const Stroke& group, Picture& picture);
    void draw_cel(const Stroke& stroke, Picture& picture);
    [[nodiscard]] Rgba color_of(const char* pixel) const;
    [[nodiscard]] Rgba tile_pixel(const Cel& cel, const Tileset& tileset, std::string_view map, std::string_view tiles,
                                  std::size_t x, std::size_t y) const;

    const Document& document_;
    const bool has_backdrop_; // an indexed sprite's background shows the transparent index as its colour
    const bool blends_;       // an indexed sheet cannot, unless several palettes force it into RGBA
    Bitmaps bitmaps_;
    Palette palette_{};
    std::vector<Rgba> row_;
};

} // namespace animc::aseprite
