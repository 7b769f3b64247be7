#pragma once

#include "formats/aseprite/blend.hpp"
#include "formats/aseprite/sheet.hpp"

namespace animc::aseprite {

/// A rectangle of a canvas, and its pixels.
struct Picture {
    Rect bounds;
    std::vector<Rgba> pixels;

    Picture() = default;
    /// Transparent all over.
    explicit Picture(Rect place) : bounds(place), pixels(area_of(place)) {}

    /// By its place on the canvas.
    [[nodiscard]] Rgba* at(std::int32_t x, std::int32_t y) {
        return &pixels[static_cast<std::size_t>(std::int64_t{y - bounds.y} * bounds.width + (x - bounds.x))];
    }

    /// Cuts off transparent edges. As in an export, nothing at all becomes one transparent pixel.
    void trim();

    static std::size_t area_of(const Rect& rect) {
        return static_cast<std::size_t>(std::int64_t{rect.width} * rect.height);
    }
};

/// The smallest rectangle around both, of which either may be empty.
Rect enclosing(const Rect& a, const Rect& b);

} // namespace animc::aseprite
