#pragma once

#include "compiler/model/settings.hpp"
#include "compiler/omf/script.hpp"

namespace animc::omf {

/// Applies the project's tag map, drops ignored letters, fills omitted values, and reports what the game skips.
void normalise(Script& script, const Settings& settings);

} // namespace animc::omf
