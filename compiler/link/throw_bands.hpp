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

using Throws = std::span<const animpack_throw_entry>;

/// Cuts a moveset's throws into those that compete: of one type, from one state.
std::vector<Throws> rival_throws(Throws throws);
/// One query for each thrower's variant, and each victim and level, that can change the rivals' ranking.
std::vector<animpack_throw_query> throw_situations(const animpack_moveset& moveset, Throws rivals);
std::vector<animpack_throw_band> throw_bands(const animpack_moveset& moveset, const animpack_throw_query& query);

/// Reports how the moveset's own throws fare, and under `raise` closes the bands that ancestors own beyond them.
/// Returns false, and stops, where that could take more than `steps_left`.
bool check_throws(FlatMoveset& moveset, ThrowPolicy policy, const Catalog& catalog, const ThrowSources& sources,
                  std::uint64_t& steps_left, Diagnostics& diagnostics);

} // namespace animc
