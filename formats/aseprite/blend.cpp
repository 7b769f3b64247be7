// The modes are those of the W3C's Compositing and Blending, and three more.
#include "formats/aseprite/blend.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace animc::aseprite {
namespace {

template <typename Mix> Rgba each_channel(Rgba below, Rgba above, int alpha, Mix mix) {
    return {static_cast<std::uint8_t>(mix(below.red, above.red)),
            static_cast<std::uint8_t>(mix(below.green, above.green)),
            static_cast<std::uint8_t>(mix(below.blue, above.blue)), static_cast<std::uint8_t>(alpha)};
}

int quotient(int dividend, int divisor) {
    if (dividend == 0) {
        return 0;
    }
    return dividend >= divisor ? 255 : (dividend * 255 + divisor / 2) / divisor;
}

int screen(int below, int above) {
    return below + above - scaled(below, above);
}

int hard_light(int base, int light) {
    return light < 128 ? scaled(base, 2 * light) : screen(base, 2 * light - 255);
}

int soft_light(int below, int above) {
    const double base = below / 255.0;
    const double light = 2.0 * (above / 255.0) - 1.0;
    const double brightest = base <= 0.25 ? ((16 * base - 12) * base + 4) * base : std::sqrt(base);
    const double change = light <= 0 ? light * base * (1.0 - base) : light * (brightest - base);
    return static_cast<int>(std::floor((base + change) * 255 + 0.5));
}

int mix_channel(BlendMode mode, int below, int above) {
    switch (mode) {
    case BlendMode::multiply: return scaled(below, above);
    case BlendMode::screen: return screen(below, above);
    case BlendMode::overlay: return hard_light(above, below);
    case BlendMode::darken: return std::min(below, above);
    case BlendMode::lighten: return std::max(below, above);
    case BlendMode::color_dodge: return quotient(below, 255 - above);
    case BlendMode::color_burn: return 255 - quotient(255 - below, above);
    case BlendMode::hard_light: return hard_light(below, above);
    case BlendMode::soft_light: return soft_light(below, above);
    case BlendMode::difference: return std::abs(below - above);
    case BlendMode::exclusion: return below + above - 2 * scaled(below, above);
    case BlendMode::addition: return std::min(below + above, 255);
    case BlendMode::subtract: return std::max(below - above, 0);
    case BlendMode::divide: return quotient(below, above);
    default: return above;
    }
}

/// A colour from 0 to 1, for the modes that take its channels together.
class Tone {
public:
    explicit Tone(Rgba pixel) : channels_{pixel.red / 255.0, pixel.green / 255.0, pixel.blue / 255.0} {}

    Tone& take_saturation(const Tone& other) {
        const double lowest = std::ranges::min(channels_);
        const double own = saturation();
        const double wanted = other.saturation();
        for (double& channel : channels_) {
            channel = own > 0 ? (channel - lowest) * wanted / own : 0;
        }
        return *this;
    }

    Tone& take_luminosity(const Tone& other) {
        const double shift = other.luminosity() - luminosity();
        for (double& channel : channels_) {
            channel += shift;
        }
        // Channels that have left their range are drawn in toward the grey of this luminosity.
        const double grey = luminosity();
        const auto [lowest, highest] = std::ranges::minmax(channels_);
        for (double& channel : channels_) {
            channel = lowest < 0 ? grey + (channel - grey) * grey / (grey - lowest) : channel;
            channel = highest > 1 ? grey + (channel - grey) * (1 - grey) / (highest - grey) : channel;
        }
        return *this;
    }

    [[nodiscard]] Rgba pixel() const {
        const auto byte = [](double channel) { return static_cast<std::uint8_t>(static_cast<int>(255.0 * channel)); };
        return {byte(channels_[0]), byte(channels_[1]), byte(channels_[2]), 255};
    }

private:
    [[nodiscard]] double luminosity() const { return 0.3 * channels_[0] + 0.59 * channels_[1] + 0.11 * channels_[2]; }
    [[nodiscard]] double saturation() const { return std::ranges::max(channels_) - std::ranges::min(channels_); }

    std::array<double, 3> channels_;
};

/// The colour that the mode gives where both pixels are opaque.
Rgba mix(BlendMode mode, Rgba below, Rgba above) {
    switch (mode) {
    case BlendMode::hue: return Tone(above).take_saturation(Tone(below)).take_luminosity(Tone(below)).pixel();
    case BlendMode::saturation: return Tone(below).take_saturation(Tone(above)).take_luminosity(Tone(below)).pixel();
    case BlendMode::color: return Tone(above).take_luminosity(Tone(below)).pixel();
    case BlendMode::luminosity: return Tone(below).take_luminosity(Tone(above)).pixel();
    default: return each_channel(below, above, 255, [mode](int b, int a) { return mix_channel(mode, b, a); });
    }
}

/// `cover` stands in for the alpha of `above`.
Rgba over(Rgba below, Rgba above, int cover) {
    const int alpha = cover + below.alpha - scaled(below.alpha, cover);
    return each_channel(below, above, alpha, [=](int b, int a) { return b + (a - b) * cover / alpha; });
}

Rgba toward(Rgba from, Rgba to, int share) {
    return each_channel(from, to, to.alpha, [share](int f, int t) { return f + scaled(t - f, share); });
}

} // namespace

void blend(std::span<const Rgba> source, BlendMode mode, int opacity, Rgba* backdrop) {
    for (const Rgba& above : source) {
        Rgba& below = *backdrop++;
        const int cover = opacity == 255 ? above.alpha : scaled(above.alpha, opacity);
        if (cover == 0) {
            continue;
        }
        if (below.alpha == 0 || (cover == 255 && mode == BlendMode::normal)) {
            below = above;
            below.alpha = static_cast<std::uint8_t>(cover);
        } else if (mode == BlendMode::normal) {
            below = over(below, above, cover);
        } else {
            // The mode fades to normal as the backdrop fades out.
            const Rgba mixed = over(below, mix(mode, below, above), cover);
            below = toward(toward(over(below, above, cover), mixed, below.alpha), mixed, scaled(below.alpha, cover));
        }
    }
}

} // namespace animc::aseprite
