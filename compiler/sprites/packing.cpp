#include "compiler/sprites/packing.hpp"

#include "formats/aseprite/bitmaps.hpp"

#include <stb_rect_pack.h>
#include <xxhash.h>

#include <cmath>
#include <cstring>

namespace animc::sprites {
namespace {

using aseprite::Picture;
using aseprite::Rect;

/// Keeps filtered textures from bleeding into their neighbours.
constexpr int gap = 1;
constexpr int longest_side = UINT16_MAX;

FormatError too_large() {
    return {Fault::over_limit,
            {},
            "the frames do not fit in an atlas within the limit of {} pixels",
            aseprite::most_pixels};
}

} // namespace

std::size_t AtlasPacker::add(Picture picture) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(picture.pixels));
    const std::uint64_t hash =
        XXH3_64bits_withSeed(bytes.data(), bytes.size(), static_cast<std::uint64_t>(picture.bounds.width));
    for (auto [entry, end] = by_hash_.equal_range(hash); entry != end; ++entry) {
        const Picture& known = pictures_[entry->second];
        if (known.bounds.width == picture.bounds.width && known.bounds.height == picture.bounds.height &&
            std::memcmp(known.pixels.data(), bytes.data(), bytes.size()) == 0) {
            return entry->second;
        }
    }
    area_ += Picture::area_of({0, 0, picture.bounds.width + gap, picture.bounds.height + gap});
    if (!pictures_.empty() && area_ > aseprite::most_pixels) {
        throw too_large();
    }
    picture.pixels.shrink_to_fit();
    pictures_.push_back(std::move(picture));
    return by_hash_.emplace(hash, pictures_.size() - 1)->second;
}

Rect AtlasPacker::arrange() {
    std::vector<Rect*> places;
    auto width = static_cast<int>(std::ceil(std::sqrt(static_cast<double>(area_))));
    for (Picture& picture : pictures_) {
        places.push_back(&picture.bounds);
        width = std::max(width, picture.bounds.width + gap);
    }
    // stb would sort them with qsort, whose order for equal sizes depends on the C library.
    std::ranges::stable_sort(places, std::greater(),
                             [](const Rect* place) { return std::pair(place->height, place->width); });
    std::vector<stbrp_node> skyline(static_cast<std::size_t>(width));
    stbrp_context context;
    stbrp_init_target(&context, width, longest_side + gap, skyline.data(), width);
    Rect whole;
    for (Rect* place : places) {
        stbrp_rect padded{.w = place->width + gap, .h = place->height + gap};
        if (stbrp_pack_rects(&context, &padded, 1) == 0) {
            throw too_large();
        }
        place->x = padded.x;
        place->y = padded.y;
        whole = aseprite::enclosing(whole, *place);
    }
    if (Picture::area_of(whole) > aseprite::most_pixels) {
        throw too_large();
    }
    return whole;
}

Content AtlasPacker::pack() {
    const Rect whole = arrange();
    Content image;
    image.add_row(tables::pictures, {static_cast<std::uint32_t>(whole.width), static_cast<std::uint32_t>(whole.height),
                                     ANIMPACK_RGBA8, 0});
    constexpr std::size_t pixel_size = sizeof(aseprite::Rgba);
    const std::span<std::uint8_t> bytes = image.extend(tables::pixels, Picture::area_of(whole) * pixel_size);
    for (Picture& picture : pictures_) {
        const auto [x, top, width, height] = picture.bounds;
        for (std::int32_t y = top; y < top + height; ++y) {
            std::memcpy(&bytes[static_cast<std::size_t>(y * whole.width + x) * pixel_size], picture.at(x, y),
                        static_cast<std::size_t>(width) * pixel_size);
        }
        picture.pixels = std::vector<aseprite::Rgba>();
    }
    return image;
}

} // namespace animc::sprites
