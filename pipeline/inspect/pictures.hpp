// The colours of a pack's pictures.
#pragma once

#include "pipeline/inspect/pack_file.hpp"

#include <unordered_map>

namespace animc {

/// Says which palette shows each indexed image. A scene has its own. A fighter has none, because the game takes most
/// of its colours from the arena and the first 48 from the pilot, so it gets a stand-in.
class Palettes {
public:
    explicit Palettes(const PackFile& pack);

    [[nodiscard]] const animpack_palette& of(animpack_asset image) const;
    [[nodiscard]] bool has_own(animpack_asset image) const { return own_.contains(image); }

private:
    std::unordered_map<animpack_asset, const animpack_palette*> own_;
    animpack_palette stand_in_;
};

} // namespace animc
