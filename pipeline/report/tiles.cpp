#include "pipeline/report/tiles.hpp"

#include <animpack.hpp>

namespace animc::report {
namespace {

constexpr std::uint32_t tile_size = 256;

std::string cut(const animpack_image& image, const animpack_picture& picture, std::uint32_t x, std::uint32_t y) {
    const auto* pixels = reinterpret_cast<const char*>(runtime::pixels(image, picture).data());
    const std::size_t row_size = std::min(tile_size, picture.width - x) * pixel_size(picture);
    const std::size_t height = std::min(tile_size, picture.height - y);
    std::string bytes;
    bytes.reserve(row_size * height);
    for (std::size_t row = y; row < y + height; ++row) {
        bytes.append(pixels + (row * picture.width + x) * pixel_size(picture), row_size);
    }
    return bytes;
}

} // namespace

Tiles::Tiles(const PackFile& pack, const Workers& workers, Parts& parts) : pack_(pack) {
    std::vector<animpack_asset> images = pack.select({});
    std::erase_if(images, [&pack](animpack_asset asset) { return pack.describe(asset).kind != ANIMPACK_IMAGE; });
    workers.for_each(images.size(),
                     [&](std::size_t index) { pack.check(animpack_prefetch(pack.handle(), images[index])); });
    std::vector<std::pair<animpack_image, Tile*>> all;
    for (const animpack_asset asset : images) {
        const animpack_image image = pack.get(animpack_get_image, asset);
        std::vector<Tile>& tiles = by_image_[asset];
        for (std::uint32_t picture = 0; picture < image.picture_count; ++picture) {
            for (std::uint32_t y = 0; y < image.pictures[picture].height; y += tile_size) {
                for (std::uint32_t x = 0; x < image.pictures[picture].width; x += tile_size) {
                    tiles.push_back({picture, x, y});
                }
            }
        }
        for (Tile& tile : tiles) {
            all.emplace_back(image, &tile);
        }
    }
    workers.for_each(all.size(), [&](std::size_t index) {
        const animpack_image& image = all[index].first;
        Tile& tile = *all[index].second;
        tile.part = parts.add(cut(image, image.pictures[tile.picture], tile.x, tile.y));
    });
}

void Tiles::write_image(animpack_asset asset, const Palettes& palettes, Json& json) const {
    const animpack_image image = pack_.get(animpack_get_image, asset);
    const std::vector<Tile>& tiles = by_image_.at(asset);
    auto tile = tiles.begin();
    json.field("tileSize", tile_size);
    json.objects_field("pictures", runtime::pictures(image), [&](const animpack_picture& picture) {
        json.field("width", picture.width).field("height", picture.height);
        json.field("keyed", picture.format == ANIMPACK_INDEXED8_KEYED).field("tiles", [&] {
            json.array([&] {
                for (; tile != tiles.end() && image.pictures + tile->picture == &picture; ++tile) {
                    json.value(tile->part);
                }
            });
        });
    });
    if (image.pictures[0].format != ANIMPACK_RGBA8) {
        json.field("palette", palette_text(palettes.of(asset), 0, 256)).field("standIn", !palettes.has_own(asset));
    }
}

std::string palette_text(const animpack_palette& palette, std::size_t first, std::size_t count) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text;
    for (std::size_t entry = first; entry < std::min<std::size_t>(first + count, 256); ++entry) {
        for (const std::uint8_t channel : std::span(palette.rgba[entry]).first<3>()) {
            text += {digits[channel / 16], digits[channel % 16]};
        }
    }
    return text;
}

} // namespace animc::report
