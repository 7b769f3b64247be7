#pragma once

#include "pipeline/inspect/pictures.hpp"
#include "pipeline/output/json.hpp"
#include "pipeline/report/parts.hpp"
#include "pipeline/system/workers.hpp"

namespace animc::report {

/// Cuts every picture into squares, so that threads share a large atlas and the page inflates only what it shows.
/// Indexed pictures stay indexed, because a clip may change its palette on every tick.
class Tiles {
public:
    Tiles(const PackFile& pack, const Workers& workers, Parts& parts);

    void write_image(animpack_asset asset, const Palettes& palettes, Json& json) const;

private:
    struct Tile {
        std::uint32_t picture, x, y;
        std::string part;
    };

    const PackFile& pack_;
    std::unordered_map<animpack_asset, std::vector<Tile>> by_image_;
};

/// Six hexadecimal digits for each of these entries.
std::string palette_text(const animpack_palette& palette, std::size_t first, std::size_t count);

} // namespace animc::report
