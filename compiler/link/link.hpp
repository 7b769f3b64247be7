// Resolves what lies across sources.
#pragma once

#include "compiler/model/settings.hpp"
#include "compiler/model/unit.hpp"

namespace animc {

/// Completes the units' assets in place, and returns them in the pack's order. The units must be in name order.
std::vector<const Asset*> link(std::span<Unit> units, const Settings& settings, Diagnostics& diagnostics);

} // namespace animc
