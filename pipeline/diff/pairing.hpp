#pragma once

#include "pipeline/diff/diff.hpp"

namespace animc::diff {

/// Which asset of the old pack each of the new pack is.
struct Pairing {
    std::vector<animpack_info> before, after; // by asset
    std::vector<animpack_asset> old_of;       // by new asset; ANIMPACK_NONE if it was added
    std::vector<animpack_asset> new_of;       // by old asset; ANIMPACK_NONE if it was removed

    /// By old asset: the name that it has now, so that a reference to a renamed asset is no change.
    [[nodiscard]] std::vector<std::string_view> current_names() const;
    [[nodiscard]] std::vector<std::string_view> new_names() const;
};

/// Pairs assets by name, then by equal content, and then by the renamed folders that those show.
Pairing pair_assets(const PackFile& before, const PackFile& after, const Workers& workers);

} // namespace animc::diff
