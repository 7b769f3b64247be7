#pragma once

#include "compiler/model/settings.hpp"
#include "compiler/model/unit.hpp"

namespace animc::native {

/// Adds windows, attacks, events and a place in movesets to a motion, native or imported.
void add_combat(const Combat& combat, const Settings& settings, const Reporter& report, const Content* skeleton,
                Content& motion);

/// Where its throw is written, if it has one.
std::optional<ThrowPlaces> throw_places(const Combat& combat, std::size_t asset);

} // namespace animc::native
