#include "compiler/link/catalog.hpp"

namespace animc {
namespace {

struct Claim {
    const Unit* unit;
    const Asset* asset;
};

bool hold_the_same(const Claim& a, const Claim& b) {
    const auto names_in = [](const Claim& claim) {
        std::vector<std::pair<std::string_view, int>> names; // with their weights
        const auto asset = static_cast<std::size_t>(claim.asset - claim.unit->assets.data());
        const auto roster = std::ranges::lower_bound(claim.unit->rosters, asset, {}, &Roster::asset);
        if (roster != claim.unit->rosters.end()) {
            names.emplace_back(roster->parent.value, 0);
            for (const Roster::Entry& entry : roster->entries) {
                names.emplace_back(entry.motion.value, entry.weight);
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

constexpr std::hash<std::string_view> hash_of{};

} // namespace

Catalog::Catalog(std::span<Unit> units, Diagnostics& diagnostics) {
    std::size_t total = 0;
    for (const Unit& unit : units) {
        total += unit.assets.size();
    }
    by_name_ = HashIndex(total);
    assets_.reserve(total);
    std::vector<const Unit*> owners;
    owners.reserve(total);
    for (Unit& unit : units) {
        for (Asset& asset : unit.assets) {
            const std::uint64_t hash = hash_of(asset.name);
            if (const std::optional<animpack_asset> number = named(asset.name, hash); !number) {
                by_name_.add(hash, assets_.size());
                assets_.push_back(&asset);
                owners.push_back(&unit);
            } else if (settle({owners[*number], assets_[*number]}, {&unit, &asset}, diagnostics)) {
                assets_[*number] = &asset;
                owners[*number] = &unit;
            }
        }
    }
}

std::optional<animpack_asset> Catalog::named(std::string_view name, std::uint64_t hash) const {
    return by_name_.find(hash, [&](animpack_asset number) { return assets_[number]->name == name; });
}

animpack_asset Catalog::number_of(const Asset& asset) const {
    const animpack_asset number = named(asset.name, hash_of(asset.name)).value();
    return assets_[number] == &asset ? number : ANIMPACK_NONE;
}

animpack_asset Catalog::find(std::string_view name, animpack_kind kind) const {
    const std::optional<animpack_asset> number = named(name, hash_of(name));
    return number && assets_[*number]->kind == kind ? *number : ANIMPACK_NONE;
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
