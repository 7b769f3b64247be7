#include "compiler/link/movesets.hpp"

#include "compiler/model/tree.hpp"

#include <cmath>

namespace animc {
namespace {

// Each moveset holds all its ancestors' moves, so a build grows with the product of its moves and its heirs.
constexpr std::size_t most_generations = 256;
constexpr std::size_t most_moves = std::size_t{1} << 22U;
constexpr std::uint64_t most_throw_steps = 1'000'000'000;

struct Pending {
    const Roster* roster;
    Reporter report;
    animpack_asset number;
};

/// Files a motion under its own state in the first table, and under each shortcut's in the second.
void add_motion(animpack_asset motion, const Content& content, std::uint16_t weight, FlatMoveset& moveset) {
    const animpack_move move = content.rows(tables::move)[0];
    const auto file_under = [&](std::uint16_t state, std::uint16_t table, std::uint16_t its_weight) {
        moveset.entries.push_back({move.type, state, move.variant, table, move.first_level, its_weight, motion});
        for (const animpack_throw& data : content.rows(tables::throw_data)) {
            const float reach = std::min(std::abs(data.distance), ANIMPACK_THROW_RANGE);
            moveset.throws.push_back({move.type, state, move.variant, table, motion, moveset.self, reach, data});
        }
    };
    file_under(move.from_state, 0, weight);
    for (const animpack_shortcut& shortcut : content.rows(tables::shortcuts)) {
        constexpr std::uint16_t shortcut_weight = 100;
        file_under(shortcut.from_state, 1, shortcut_weight);
    }
}

/// Stops once it has more than `room`.
FlatMoveset own_moves(const Pending& pending, const Catalog& catalog, std::size_t room) {
    FlatMoveset moveset{pending.number, {}, {}};
    const std::string& name = catalog[pending.number].name;
    const bool tolerant = pending.roster->tolerates_missing;
    for (const auto& [reference, weight] : pending.roster->entries) {
        const animpack_asset motion = catalog.find(reference.value, ANIMPACK_MOTION);
        if (motion == ANIMPACK_NONE) {
            pending.report(tolerant ? Rule::oni_missing_animation : Rule::unknown_reference, reference.at,
                           "{} lists {}, which is not among the sources{}{}", name, reference.value,
                           tolerant ? ", so the entry is dropped" : "",
                           catalog.suggest(reference.value, ANIMPACK_MOTION));
        } else if (catalog[motion].content.rows(tables::move).empty()) {
            pending.report(Rule::unknown_reference, reference.at, "{} lists {}, which has no `move` to be filed under",
                           name, reference.value);
        } else if (moveset.entries.size() <= room) {
            add_motion(motion, catalog[motion].content, weight, moveset);
        }
    }
    return moveset;
}

template <typename Entry> void inherit(std::span<const Entry> inherited, std::vector<Entry>& entries) {
    const auto in_order = [](const Entry& a, const Entry& b) {
        return std::tie(a.type, a.state, a.table) < std::tie(b.type, b.state, b.table);
    };
    std::ranges::stable_sort(entries, in_order);
    const auto own_count = std::ssize(entries);
    for (Entry entry : inherited) {
        entry.table = static_cast<std::uint16_t>(entry.table + 2);
        entries.push_back(entry);
    }
    std::ranges::inplace_merge(entries, entries.begin() + own_count, in_order);
}

std::vector<Parent> find_parents(std::span<const Pending> movesets, const Catalog& catalog) {
    std::unordered_map<animpack_asset, std::size_t> place_of;
    for (const Pending& pending : movesets) {
        place_of.emplace(pending.number, place_of.size());
    }
    std::vector<Parent> parents;
    for (const Pending& pending : movesets) {
        const Reference& reference = pending.roster->parent;
        const auto parent = place_of.find(catalog.find(reference.value, ANIMPACK_MOVESET));
        parents.push_back(parent == place_of.end() ? Parent() : parent->second);
        if (parent == place_of.end() && !reference.value.empty()) {
            pending.report(pending.roster->tolerates_missing ? Rule::oni_missing_parent : Rule::unknown_reference,
                           reference.at, "{} inherits from {}, which is not among the sources{}",
                           catalog[pending.number].name, reference.value,
                           catalog.suggest(reference.value, ANIMPACK_MOVESET));
        }
    }
    return parents;
}

} // namespace

void resolve_movesets(std::span<const Unit> units, const Catalog& catalog, const ThrowSources& throw_sources,
                      ThrowPolicy policy, Diagnostics& diagnostics) {
    std::vector<Pending> movesets;
    for (const Unit& unit : units) {
        for (const Roster& roster : unit.rosters) {
            if (const animpack_asset number = catalog.number_of(unit.assets[roster.asset]); number != ANIMPACK_NONE) {
                movesets.push_back({&roster, Reporter(diagnostics, unit.path), number});
            }
        }
    }
    std::vector<Parent> parents = find_parents(movesets, catalog);
    const TreeOrder order = parents_first(parents);
    for (const std::vector<std::size_t>& cycle : order.cycles) {
        const Pending& first = movesets[cycle[0]];
        first.report(Rule::cycle, first.roster->parent.at, "a moveset is its own ancestor: {}",
                     spell_cycle(cycle, [&](std::size_t place) { return catalog[movesets[place].number].name; }));
        parents[cycle.back()].reset();
    }
    std::vector<std::size_t> generations(movesets.size());
    std::size_t moves_left = most_moves;
    std::uint64_t steps_left = most_throw_steps;
    for (const std::size_t place : order.nodes) {
        const Pending& pending = movesets[place];
        generations[place] = parents[place] ? generations[*parents[place]] + 1 : 1;
        if (generations[place] == most_generations + 1) {
            pending.report(Rule::over_limit, pending.roster->parent.at,
                           "{} is past the limit of {} generations of movesets", catalog[pending.number].name,
                           most_generations);
        }
        if (generations[place] > most_generations) {
            continue;
        }
        const animpack_asset parent = parents[place] ? movesets[*parents[place]].number : ANIMPACK_NONE;
        const Content none;
        const Content& inherited = parent == ANIMPACK_NONE ? none : catalog[parent].content;
        FlatMoveset moveset = own_moves(pending, catalog, moves_left);
        inherit(inherited.rows(tables::entries), moveset.entries);
        inherit(inherited.rows(tables::throw_entries), moveset.throws);
        const Asset& asset = catalog[pending.number];
        if (moveset.entries.size() > moves_left) {
            pending.report(Rule::over_limit, asset.at, "with {}, the movesets hold more than the limit of {} moves",
                           asset.name, most_moves);
            return;
        }
        moves_left -= moveset.entries.size();
        if (!check_throws(moveset, policy, catalog, throw_sources, steps_left, diagnostics)) {
            pending.report(Rule::over_limit, asset.at,
                           "with {}, comparing throws takes more than the limit of {} steps", asset.name,
                           most_throw_steps);
            return;
        }
        Content& content = catalog[pending.number].content;
        content.add_row(tables::moveset, {parent});
        content.add(tables::entries, moveset.entries);
        content.add(tables::throw_entries, moveset.throws);
    }
}

} // namespace animc
