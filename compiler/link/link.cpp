#include "compiler/link/link.hpp"

#include "compiler/link/movesets.hpp"
#include "compiler/native/combat.hpp"

namespace animc {
namespace {

void extend_motions(const Unit& unit, const Catalog& catalog, const Settings& settings, ThrowSources& throw_sources,
                    Diagnostics& diagnostics) {
    for (const native::Combat& combat : unit.extensions) {
        const Reporter report(diagnostics, unit.path);
        const auto& [name, at] = combat.motion;
        const animpack_asset motion = catalog.find(name, ANIMPACK_MOTION);
        if (motion == ANIMPACK_NONE) {
            report(Rule::unknown_reference, at, "there is no motion `{}` to extend{}", name,
                   catalog.suggest(name, ANIMPACK_MOTION));
            continue;
        }
        native::add_combat(combat, settings, report, catalog[motion].content);
        if (const std::optional<ThrowPlaces> places = native::throw_places(combat, motion)) {
            throw_sources[motion] = {unit.path, *places};
        }
    }
}

} // namespace

std::vector<const Asset*> link(std::span<Unit> units, const Settings& settings, Diagnostics& diagnostics) {
    const Catalog catalog(units, diagnostics);
    ThrowSources throw_sources;
    for (const Unit& unit : units) {
        for (const ThrowPlaces& places : unit.throws) {
            throw_sources[catalog.number_of(unit.assets[places.asset])] = {unit.path, places};
        }
    }
    for (const Unit& unit : units) {
        extend_motions(unit, catalog, settings, throw_sources, diagnostics);
    }
    resolve_movesets(units, catalog, throw_sources, settings.throws, diagnostics);
    return {catalog.assets().begin(), catalog.assets().end()};
}

} // namespace animc
