#pragma once

#include "compiler/link/throw_bands.hpp"

namespace animc {

/// Fills each moveset with its own and its ancestors' moves and throws.
void resolve_movesets(std::span<const Unit> units, const Catalog& catalog, const ThrowSources& throw_sources,
                      ThrowPolicy policy, Diagnostics& diagnostics);

} // namespace animc
