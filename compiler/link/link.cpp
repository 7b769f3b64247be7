#include "compiler/link/link.hpp"

#include "compiler/link/movesets.hpp"
#include "compiler/native/combat.hpp"
#include "runtime/format/hash.hpp"

namespace animc {
namespace {

class Skeletons {
public:
    explicit Skeletons(const Catalog& catalog) {
        for (const Asset* asset : catalog.assets()) {
            if (asset->kind == ANIMPACK_SKELETON) {
                by_id_.emplace(pack::hash_name(asset->name), &asset->content);
            }
        }
    }

    /// Null if the motion has none, or if it is not in the build.
    [[nodiscard]] const Content* of(const Content& motion) const {
        const std::span<const pack::AssetId> id = motion.rows(tables::motion_skeleton);
        const auto found = id.empty() ? by_id_.end() : by_id_.find(std::bit_cast<animpack_id>(id[0]));
        return found == by_id_.end() ? nullptr : found->second;
    }

private:
    std::unordered_map<animpack_id, const Content*> by_id_;
};

/// A motion was coded for one skeleton, which an object may lack or another source's may have replaced.
void require_skeletons(const Unit& unit, const Skeletons& skeletons, Diagnostics& diagnostics) {
    for (const Asset& asset : unit.assets) {
        if (asset.kind != ANIMPACK_MOTION || asset.content.rows(tables::motion_skeleton).empty()) {
            continue;
        }
        const Content* skeleton = skeletons.of(asset.content);
        const std::size_t bone_count = skeleton == nullptr ? 0 : skeleton->rows(tables::bones).size();
        const auto lacks_bone = [bone_count](const animpack_track& track) {
            return track.bone != ANIMPACK_NONE && track.bone >= bone_count;
        };
        if (skeleton == nullptr || std::ranges::any_of(asset.content.rows(tables::tracks), lacks_bone)) {
            Reporter(diagnostics, unit.path)(Rule::unknown_reference, asset.at,
                                             "the skeleton that `{}` was compiled for is not in the pack", asset.name);
            return;
        }
    }
}

void extend_motions(const Unit& unit, const Catalog& catalog, const Skeletons& skeletons, const Settings& settings,
                    ThrowSources& throw_sources, Diagnostics& diagnostics) {
    for (const native::Combat& combat : unit.extensions) {
        const Reporter report(diagnostics, unit.path);
        const auto& [name, at] = combat.motion;
        const animpack_asset motion = catalog.find(name, ANIMPACK_MOTION);
        if (catalog.find(name, ANIMPACK_CLIP) != ANIMPACK_NONE) {
            report(Rule::unknown_reference, at, "`{}` is a clip, and only motions can be extended", name).help =
                "give a sheet its combat data in a .lisp, or with `hitbox_slices` in the manifest";
            continue;
        }
        if (motion == ANIMPACK_NONE) {
            report(Rule::unknown_reference, at, "there is no motion `{}` to extend{}", name,
                   catalog.suggest(name, ANIMPACK_MOTION));
            continue;
        }
        native::add_combat(combat, settings, report, skeletons.of(catalog[motion].content), catalog[motion].content);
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
    const Skeletons skeletons(catalog);
    for (const Unit& unit : units) {
        require_skeletons(unit, skeletons, diagnostics);
        extend_motions(unit, catalog, skeletons, settings, throw_sources, diagnostics);
    }
    resolve_movesets(units, catalog, throw_sources, settings.throws, diagnostics);
    return {catalog.assets().begin(), catalog.assets().end()};
}

} // namespace animc
