// Aseprite's blend modes. Every rounding is the one that Aseprite makes, so that the pixels are the same.
#pragma once

#include <cstdint>
#include <span>

namespace animc::aseprite {

/// With straight alpha.
struct Rgba {
    std::uint8_t red, green, blue, alpha;

    bool operator==(const Rgba&) const = default;
};

/// In the order of the file's numbers.
enum class BlendMode : std::uint8_t {
    normal,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    color_dodge,
    color_burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
    hue,
    saturation,
    color,
    luminosity,
    addition,
    subtract,
    divide
};

/// The product, with 255 standing for 1.
constexpr int scaled(int value, int factor) {
    const int product = value * factor + 128;
    return (product + (product >> 8)) >> 8;
}

/// Draws `source` over as many pixels of `backdrop`. A pixel that is all zero stays so, unless it gains some alpha.
void blend(std::span<const Rgba> source, BlendMode mode, int opacity, Rgba* backdrop);

} // namespace animc::aseprite
