#include "compiler/link/catalog.hpp"

namespace animc {
namespace {

struct Claim {
    const Unit* unit;
    const Asset* asset;
};

bool hold_the_same(const Claim& a, const Claim& b) {
    const auto names_in = [](const Claim& claim) {
        std::vector<std::string_view> names;
        for (const Roster& roster : claim.unit->rosters) {
            if (&claim.unit->assets[roster.asset] == claim.asset) {
                names.push_back(roster.parent.value);
                for (const Roster::Entry& entry : roster.entries) {
                    names.push_back(entry.motion.value);
                }
            }
        }
        return names;
    };
    return std::ranges::equal(a.asset->content.bytes(), b.asset->content.bytes()) &&
           (a.asset->kind != ANIMPACK_MOVESET || names_in(a) == names_in(b));
}

/// Oni's levels repeat one another's instances, and the lowest level's wins. Returns whether the new claim does.
bool settle(const Claim& old, const Claim& claim, Diagnostics& diagnostics) {
    if (!old.unit->level || !claim.unit->level) {
        Reporter(diagnostics, claim.unit->path)(Rule::duplicate_asset, claim.asset->at,
                                                "`{}` is also the name of an asset in `{}`", claim.asset->name,
                                                old.unit->path);
        return false;
    }
    const bool wins = *claim.unit->level < *old.unit->level;
    if (const auto [winner, loser] = wins ? std::pair(claim, old) : std::pair(old, claim);
        !hold_the_same(winner, loser)) {
        Reporter(diagnostics, loser.unit->path)(Rule::oni_level_copy, loser.asset->at,
                                                "`{}` differs from the one in `{}`, which is used", loser.asset->name,
                                                winner.unit->path);
    }
    return wins;
}

} // namespace

Catalog::Catalog(std::span<Unit> units, Diagnostics& diagnostics) {
    std::size_t total = 0;
    for (const Unit& unit : units) {
        total += unit.assets.size();
    }
    by_name_.reserve(total);
    assets_.reserve(total);
    std::vector<const Unit*> owners;
    owners.reserve(total);
    for (Unit& unit : units) {
        for (Asset& asset : unit.assets) {
            const auto [place, is_new] = by_name_.emplace(asset.name, assets_.size());
            if (is_new) {
                assets_.push_back(&asset);
                owners.push_back(&unit);
            } else if (const animpack_asset number = place->second;
                       settle({owners[number], assets_[number]}, {&unit, &asset}, diagnostics)) {
                assets_[number] = &asset;
                owners[number] = &unit;
            }
        }
    }
}

animpack_asset Catalog::number_of(const Asset& asset) const {
    const animpack_asset number = by_name_.at(asset.name);
    return assets_[number] == &asset ? number : ANIMPACK_NONE;
}

animpack_asset Catalog::find(std::string_view name, animpack_kind kind) const {
    const auto found = by_name_.find(name);
    return found != by_name_.end() && assets_[found->second]->kind == kind ? found->second : ANIMPACK_NONE;
}

std::string Catalog::suggest(std::string_view name, animpack_kind kind) const {
    if (names_by_kind_.empty()) {
        for (const Asset* asset : assets_) {
            names_by_kind_[asset->kind].push_back(asset->name);
        }
    }
    return speller_(name, names_by_kind_[kind]);
}

} // namespace animc
