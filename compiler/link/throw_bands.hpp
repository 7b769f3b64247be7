// The throw trap: where a moveset's throws and its ancestors' meet. All ranking is the runtime's own.
#pragma once

#include "compiler/link/catalog.hpp"
#include "compiler/model/settings.hpp"

namespace animc {

/// A moveset with its inheritance flattened, in the pack's order.
struct FlatMoveset {
    animpack_asset self = ANIMPACK_NONE;
    std::vector<animpack_entry> entries;
    std::vector<animpack_throw_entry> throws;
};

struct ThrowSource {
    std::string file;
    ThrowPlaces places;
};

using ThrowSources = std::unordered_map<animpack_asset, ThrowSource>;

/// Reports how the moveset's own throws fare, and under `raise` closes the bands that ancestors own beyond them.
void check_throws(FlatMoveset& moveset, ThrowPolicy policy, const Catalog& catalog, const ThrowSources& sources,
                  Diagnostics& diagnostics);

} // namespace animc
