#include "formats/aseprite/picture.hpp"

#include <algorithm>
#include <cstring>

namespace animc::aseprite {

void Picture::trim() {
    const auto shows = [](Rgba pixel) { return pixel.alpha != 0; };
    Rect kept;
    for (std::int32_t y = bounds.y; !pixels.empty() && y < bounds.y + bounds.height; ++y) {
        const std::span<const Rgba> row(at(bounds.x, y), static_cast<std::size_t>(bounds.width));
        if (const auto first = std::ranges::find_if(row, shows); first != row.end()) {
            const auto end = std::find_if(row.rbegin(), row.rend(), shows).base();
            kept = enclosing(kept, {bounds.x + static_cast<std::int32_t>(first - row.begin()), y,
                                    static_cast<std::int32_t>(end - first), 1});
        }
    }
    if (kept.width == 0) {
        *this = Picture({0, 0, 1, 1});
        return;
    }
    const auto width = static_cast<std::size_t>(kept.width);
    for (std::size_t row = 0; row < static_cast<std::size_t>(kept.height); ++row) {
        std::memmove(&pixels[row * width], at(kept.x, kept.y + static_cast<std::int32_t>(row)), width * sizeof(Rgba));
    }
    bounds = kept;
    pixels.resize(area_of(kept));
}

Rect enclosing(const Rect& a, const Rect& b) {
    if (Picture::area_of(a) == 0 || Picture::area_of(b) == 0) {
        return Picture::area_of(a) == 0 ? b : a;
    }
    const std::int32_t x = std::min(a.x, b.x);
    const std::int32_t y = std::min(a.y, b.y);
    return {x, y, std::max(a.x + a.width, b.x + b.width) - x, std::max(a.y + a.height, b.y + b.height) - y};
}

} // namespace animc::aseprite
