#include "pipeline/inspect/pictures.hpp"

#include <algorithm>
#include <array>

namespace animc {
namespace {

using Color = std::array<std::size_t, 3>;

/// One Must Fall lays out its palettes as ramps of 16 shades.
void fill_ramp(animpack_palette& palette, std::size_t ramp, const Color& brightest) {
    for (std::size_t shade = 0; shade < 16; ++shade) {
        auto& entry = palette.rgba[ramp * 16 + shade];
        std::ranges::transform(brightest, entry, [shade](std::size_t channel) { return channel * (shade + 2) / 17; });
        entry[3] = 255;
    }
}

} // namespace

Palettes::Palettes(const PackFile& pack) : stand_in_() {
    const animpack_palette* arena = nullptr;
    for (const animpack_asset asset : pack.select({})) {
        if (pack.describe(asset).kind != ANIMPACK_SCENE) {
            continue;
        }
        const animpack_omf_bank bank = pack.get(animpack_get_omf_bank, asset);
        if (bank.background == ANIMPACK_NONE) {
            continue;
        }
        if (const animpack_image background = pack.get(animpack_get_image, bank.background);
            background.palette_count > 0) {
            own_[bank.background] = own_[bank.sprites] = background.palettes;
            arena = arena == nullptr ? background.palettes : arena;
        }
    }
    own_.erase(ANIMPACK_NONE);
    for (std::size_t ramp = 0; ramp < 16; ++ramp) {
        fill_ramp(stand_in_, ramp, {235, 235, 235});
    }
    stand_in_ = arena == nullptr ? stand_in_ : *arena;
    fill_ramp(stand_in_, 0, {255, 200, 90});
    fill_ramp(stand_in_, 1, {235, 240, 250});
    fill_ramp(stand_in_, 2, {110, 165, 255});
}

const animpack_palette& Palettes::of(animpack_asset image) const {
    return has_own(image) ? *own_.at(image) : stand_in_;
}

} // namespace animc
