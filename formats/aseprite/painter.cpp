#include "formats/aseprite/painter.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace animc::aseprite {
namespace {

constexpr std::uint64_t most_pixels_drawn = std::uint64_t{1} << 32U;

bool shows_background(const Document& document) {
    return std::ranges::any_of(document.layers,
                               [](const Layer& layer) { return layer.is_background && layer.is_shown; });
}

/// One index replaces another. A clear colour replaces too, unless it is all zero, as the transparent index is.
void replace(std::span<const Rgba> source, Rgba* backdrop) {
    for (const Rgba above : source) {
        if (above != Rgba{}) {
            *backdrop = above.alpha != 0 ? above : Rgba{};
        }
        ++backdrop;
    }
}

} // namespace

Painter::Painter(const Document& document, std::span<const std::size_t> frames)
    : document_(document), has_backdrop_(document.pixel_size == 1 && shows_background(document)),
      blends_(document.pixel_size != 1 || document.palettes.size() > 1) {
    std::uint64_t total = 0;
    for (const std::size_t frame : frames) {
        const Stroke whole = plan(frame);
        const Span at = document.sheet.frames[frame].at;
        if (Picture::area_of(whole.bounds) > most_pixels) {
            throw FormatError(Fault::over_limit, at, "frame {} covers {} x {}, past the limit of {} pixels", frame,
                              whole.bounds.width, whole.bounds.height, most_pixels);
        }
        if (whole.pixels_held > 2 * most_pixels) {
            throw FormatError(Fault::over_limit, at, "frame {} and its nested groups are past the limit of {} pixels",
                              frame, 2 * most_pixels);
        }
        if ((total += whole.pixels_drawn) > most_pixels_drawn) {
            throw FormatError(Fault::over_limit, at, "the frames and their cels are past the limit of {} pixels in all",
                              most_pixels_drawn);
        }
    }
}

const Tileset* Painter::tileset_of(const Cel& cel) const {
    const std::optional<std::uint32_t> id = document_.layers[cel.layer].tileset;
    return id ? &document_.tilesets.at(*id) : nullptr;
}

Rect Painter::bounds_of(const Cel& cel) const {
    const Tileset* tileset = tileset_of(cel);
    const auto clipped = [](std::int32_t start, std::int64_t size, std::int32_t limit) {
        const std::int32_t first = std::clamp(start, 0, limit);
        return std::pair(first, static_cast<std::int32_t>(std::clamp<std::int64_t>(start + size, 0, limit)) - first);
    };
    const Bitmap& bitmap = cel.bitmap;
    const Rect& canvas = document_.canvas;
    const auto [x, width] =
        clipped(cel.x, std::int64_t{bitmap.width} * (tileset ? tileset->tile_width : 1), canvas.width);
    const auto [y, height] =
        clipped(cel.y, std::int64_t{bitmap.height} * (tileset ? tileset->tile_height : 1), canvas.height);
    return {x, y, width, height};
}

Painter::Stroke Painter::plan(std::size_t frame) const {
    Stroke whole = plan(document_.timeline[frame].cels, std::nullopt);
    if (has_backdrop_) {
        whole.bounds = document_.canvas;
        whole.pixels_drawn += Picture::area_of(whole.bounds);
    }
    return whole;
}

Painter::Stroke Painter::plan(std::span<const Cel> cels, std::optional<std::size_t> group) const {
    const auto member_holding = [&](const Cel& cel) {
        std::size_t layer = cel.layer;
        while (document_.layers[layer].group != group) {
            layer = *document_.layers[layer].group;
        }
        return layer;
    };
    Stroke whole;
    for (auto cel = cels.begin(); cel != cels.end();) {
        const std::size_t member = member_holding(*cel);
        Stroke part;
        if (member == cel->layer) {
            part = {.cel = &*cel, .bounds = bounds_of(*cel)};
            part.pixels_drawn = std::max<std::uint64_t>(cel->bitmap.area(), Picture::area_of(part.bounds));
            ++cel;
        } else {
            const auto first = cel;
            cel = std::find_if(cel, cels.end(), [&](const Cel& later) { return member_holding(later) != member; });
            part = plan({first, cel}, member);
        }
        part.layer = &document_.layers[member];
        if (Picture::area_of(part.bounds) > 0) {
            whole.bounds = enclosing(whole.bounds, part.bounds);
            whole.pixels_drawn += part.pixels_drawn;
            whole.pixels_held = std::max(whole.pixels_held, part.pixels_held);
            whole.parts.push_back(std::move(part));
        }
    }
    whole.pixels_drawn += Picture::area_of(whole.bounds);
    whole.pixels_held += Picture::area_of(whole.bounds);
    std::ranges::stable_sort(whole.parts, {}, [](const Stroke& part) {
        const int z_index = part.cel != nullptr ? part.cel->z_index : 0;
        return std::tuple(!part.layer->is_background, part.layer->order + z_index, z_index);
    });
    return whole;
}

std::string_view Painter::items_of(const Cel& cel) {
    constexpr std::size_t slot_for_one_use = SIZE_MAX;
    return bitmaps_.inflated(cel.bitmap, cel.bitmap.is_linked ? cel.layer : slot_for_one_use);
}

std::string_view Painter::tiles_of(const Cel& cel) {
    const Tileset* tileset = tileset_of(cel);
    if (tileset == nullptr) {
        return {};
    }
    const Layer& layer = document_.layers[cel.layer];
    if (!tileset->tiles) {
        throw FormatError(Fault::unsupported, cel.bitmap.at, "the tiles of the layer `{}` are in another file",
                          layer.name);
    }
    return bitmaps_.inflated(*tileset->tiles, document_.layers.size() + *layer.tileset);
}

void Painter::check(std::size_t frame) {
    for (const Cel& cel : document_.timeline[frame].cels) {
        if (Picture::area_of(bounds_of(cel)) > 0) {
            items_of(cel);
            tiles_of(cel);
        }
    }
}

Picture Painter::paint(std::size_t frame) {
    const Stroke whole = plan(frame);
    Picture picture(whole.bounds);
    palette_ = document_.palettes[document_.timeline[frame].palette];
    if (const Rgba backdrop = std::exchange(palette_[document_.transparent_index], {});
        has_backdrop_ && backdrop.alpha != 0) {
        std::ranges::fill(picture.pixels, backdrop);
    }
    draw_parts(whole, picture);
    picture.trim();
    return picture;
}

void Painter::draw_parts(const Stroke& group, Picture& picture) {
    for (const Stroke& part : group.parts) {
        if (part.cel != nullptr) {
            draw_cel(part, picture);
        } else if (!blends_) {
            draw_parts(part, picture);
        } else {
            Picture alone(part.bounds);
            draw_parts(part, alone);
            const auto [x, top, width, height] = part.bounds;
            for (std::int32_t y = top; y < top + height; ++y) {
                blend({alone.at(x, y), static_cast<std::size_t>(width)}, part.layer->mode, part.layer->opacity,
                      picture.at(x, y));
            }
        }
    }
}

void Painter::draw_cel(const Stroke& stroke, Picture& picture) {
    const Cel& cel = *stroke.cel;
    const std::string_view items = items_of(cel);
    const std::string_view tiles = tiles_of(cel);
    const Tileset* tileset = tileset_of(cel);
    const auto [left, top, width, height] = stroke.bounds;
    row_.resize(static_cast<std::size_t>(width));
    for (std::int32_t y = top; y < top + height; ++y) {
        auto column = static_cast<std::size_t>(left - cel.x);
        const auto line = static_cast<std::size_t>(y - cel.y);
        if (tileset != nullptr) {
            std::ranges::generate(row_, [&] { return tile_pixel(cel, *tileset, items, tiles, column++, line); });
        } else if (const char* pixel = &items[(line * cel.bitmap.width + column) * document_.pixel_size];
                   document_.pixel_size == sizeof(Rgba)) {
            std::memcpy(row_.data(), pixel, row_.size() * sizeof(Rgba));
        } else {
            std::ranges::generate(row_, [&] { return color_of(std::exchange(pixel, pixel + document_.pixel_size)); });
        }
        if (blends_) {
            blend(row_, stroke.layer->mode, scaled(cel.opacity, stroke.layer->opacity), picture.at(left, y));
        } else {
            replace(row_, picture.at(left, y));
        }
    }
}

Rgba Painter::color_of(const char* pixel) const {
    const auto byte = [pixel](std::size_t index) { return static_cast<std::uint8_t>(pixel[index]); };
    switch (document_.pixel_size) {
    case 1: return palette_[byte(0)];
    case 2: return {byte(0), byte(0), byte(0), byte(1)};
    default: return {byte(0), byte(1), byte(2), byte(3)};
    }
}

Rgba Painter::tile_pixel(const Cel& cel, const Tileset& tileset, std::string_view map, std::string_view tiles,
                         std::size_t x, std::size_t y) const {
    const std::size_t width = tileset.tile_width;
    const std::size_t height = tileset.tile_height;
    std::uint32_t item = 0;
    std::memcpy(&item, &map[(y / height * cel.bitmap.width + x / width) * cel.bitmap.item_size], cel.bitmap.item_size);
    const std::size_t number = std::uint64_t{item & cel.masks.number} >> std::countr_zero(cel.masks.number);
    x = (item & cel.masks.flip_x) != 0 ? width - 1 - x % width : x % width;
    y = (item & cel.masks.flip_y) != 0 ? height - 1 - y % height : y % height;
    if ((item & cel.masks.flip_diagonal) != 0) {
        std::swap(x, y);
    }
    if (number >= tileset.tile_count || (number == 0 && tileset.first_is_empty) || x >= width || y >= height) {
        return {};
    }
    return color_of(&tiles[((number * height + y) * width + x) * document_.pixel_size]);
}

} // namespace animc::aseprite
