#include "compiler/omf/images.hpp"

#include <xxhash.h>

#include <cstring>

namespace animc::omf {

animpack_omf_sprite Pictures::add(const Sprite& sprite) {
    if (sprite.runs.empty()) {
        return {sprite.x, sprite.y, ANIMPACK_NO_PICTURE};
    }
    const std::uint64_t hash = XXH3_64bits(sprite.runs.data(), sprite.runs.size());
    for (auto [match, end] = by_hash_.equal_range(hash); match != end; ++match) {
        const Sprite& other = *sprites_[match->second];
        if (other.width == sprite.width && other.height == sprite.height && other.runs == sprite.runs) {
            return {sprite.x, sprite.y, match->second};
        }
    }
    const auto picture = static_cast<std::uint16_t>(sprites_.size());
    by_hash_.emplace(hash, picture);
    sprites_.push_back(&sprite);
    return {sprite.x, sprite.y, picture};
}

void Pictures::draw(Content& image, bool keeps_pixels) const {
    constexpr std::size_t most_pixels = std::size_t{1} << 28U;
    std::size_t total = 0;
    for (const Sprite* sprite : sprites_) {
        image.add_row(tables::pictures, {sprite->width, sprite->height, ANIMPACK_INDEXED8_KEYED, to_u32(total)});
        total += std::size_t{sprite->width} * sprite->height;
        if (total > most_pixels) {
            throw FormatError(Fault::over_limit, sprite->at, "the sprites hold more than the limit of {} pixels",
                              most_pixels);
        }
    }
    std::span<std::uint8_t> pixels = image.extend(tables::indexed_pixels, keeps_pixels ? total : 0);
    for (const Sprite* sprite : sprites_) {
        const std::size_t area = keeps_pixels ? std::size_t{sprite->width} * sprite->height : 0;
        draw_sprite(*sprite, pixels.first(area));
        pixels = pixels.subspan(area);
    }
}

void lower_backdrop(const Backdrop& backdrop, Content& image) {
    image.add_row(tables::pictures, {backdrop.width, backdrop.height, ANIMPACK_INDEXED8, 0});
    std::ranges::copy(backdrop.pixels, image.extend(tables::indexed_pixels, backdrop.pixels.size()).begin());
    for (const Palette& palette : backdrop.palettes) {
        const char* channel = palette.colors.data();
        for (auto& color : image.extend(tables::palettes, 1)[0].rgba) {
            std::generate_n(color, 3, [&channel] {
                const unsigned six_bits = static_cast<unsigned>(*channel++) & 63U;
                return static_cast<std::uint8_t>(six_bits << 2U | six_bits >> 4U);
            });
            color[3] = 255;
        }
    }
    for (const Palette& palette : backdrop.palettes) {
        std::memcpy(image.extend(tables::remaps, 1).data(), palette.remaps.data(), sizeof(animpack_remaps));
    }
}

} // namespace animc::omf
