#include "compiler/link/throw_bands.hpp"

#include "formats/oni/enums.hpp"

#include <set>

namespace animc {
namespace {

using Bands = std::vector<animpack_throw_band>;

constexpr std::uint16_t combat = ANIMPACK_VARIANT_COMBAT;

int generation(std::uint16_t table) {
    return table / 2;
}

bool is_own(const animpack_throw_entry& entry) {
    return generation(entry.table) == 0;
}

std::span<const animpack_entry> entries_of_type(const animpack_moveset& moveset, std::uint32_t type) {
    const std::span entries(moveset.entries, moveset.entry_count);
    return {std::ranges::lower_bound(entries, type, {}, &animpack_entry::type),
            std::ranges::upper_bound(entries, type, {}, &animpack_entry::type)};
}

/// What can change the ranking of some rival throws.
struct Situations {
    std::set<std::uint16_t> variants;               // the thrower's
    std::set<std::array<std::uint16_t, 3>> victims; // level, state and variant
    std::size_t victim_moves = 0;
};

Situations situations_of(const animpack_moveset& moveset, Throws rivals) {
    Situations situations;
    std::set<std::uint16_t> own_variants{0};
    std::set<std::uint32_t> victim_types;
    for (const animpack_throw_entry& entry : rivals) {
        if (is_own(entry)) {
            own_variants.insert(entry.variant);
        }
        victim_types.insert(entry.data.victim_type);
    }
    for (const animpack_throw_entry& entry : rivals) {
        for (const std::uint16_t own : own_variants) {
            situations.variants.insert(
                {static_cast<std::uint16_t>(own | combat), static_cast<std::uint16_t>(own | entry.variant | combat)});
        }
    }
    situations.victims.insert({ANIMPACK_ANY_LEVEL, ANIMPACK_STATE_STANDING, combat});
    for (const std::uint32_t type : victim_types) {
        for (const animpack_entry& entry : entries_of_type(moveset, type)) {
            ++situations.victim_moves;
            const std::uint16_t state =
                entry.state == ANIMPACK_STATE_ANYTHING ? std::uint16_t{ANIMPACK_STATE_STANDING} : entry.state;
            const auto variant = static_cast<std::uint16_t>(entry.variant | combat);
            situations.victims.insert({ANIMPACK_ANY_LEVEL, state, variant});
            if (entry.first_level > 0) {
                situations.victims.insert({static_cast<std::uint16_t>(entry.first_level - 1), state, variant});
            }
        }
    }
    return situations;
}

std::vector<animpack_throw_query> queries_for(const Situations& situations, const animpack_throw_entry& rival) {
    std::vector<animpack_throw_query> queries;
    for (const std::uint16_t variant : situations.variants) {
        for (const auto& [level, state, victim_variant] : situations.victims) {
            queries.push_back({rival.type, {rival.state, variant}, {state, victim_variant}, level, 0});
        }
    }
    std::ranges::stable_sort(queries, std::greater(), &animpack_throw_query::level);
    return queries;
}

class ThrowChecker {
public:
    ThrowChecker(FlatMoveset& moveset, const Catalog& catalog, const ThrowSources& sources, Diagnostics& diagnostics)
        : moveset_(moveset), catalog_(catalog), sources_(sources),
          diagnostics_(diagnostics), view_{ANIMPACK_NONE, moveset.entries.data(), moveset.throws.data(),
                                           to_u32(moveset.entries.size()), to_u32(moveset.throws.size())} {}

    /// Returns false, and checks nothing, if that could take more than `steps_left`.
    [[nodiscard]] bool try_check(Throws rivals, ThrowPolicy policy, std::uint64_t& steps_left) {
        // Listing the situations takes a set's insertion for each pair of rivals.
        if (constexpr std::uint64_t insertion = 64; rivals.size() > steps_left / insertion / rivals.size()) {
            return false;
        }
        // In each situation, each rival may own a band, be ranked against the others and look for its victim's move.
        const Situations situations = situations_of(view_, rivals);
        const std::uint64_t count = situations.variants.size() * situations.victims.size();
        const std::uint64_t steps_each = rivals.size() * (rivals.size() + situations.victim_moves);
        if (count > steps_left / steps_each) {
            return false;
        }
        steps_left -= count * steps_each;
        check(rivals, queries_for(situations, rivals[0]), policy);
        return true;
    }

    void check(Throws rivals, const std::vector<animpack_throw_query>& queries, ThrowPolicy policy) {
        if (policy == ThrowPolicy::raise) {
            raise(rivals, queries);
        }
        for (const animpack_throw_query& query : queries) {
            const Bands bands = throw_bands(view_, query);
            report_shadows(bands);
            for (const animpack_throw_entry& entry : rivals) {
                if (is_own(entry) && (entry.variant & ~(query.thrower.variant | combat)) == 0) {
                    report_losses(entry, query, bands);
                }
            }
        }
    }

private:
    [[nodiscard]] const std::string& name(animpack_asset asset) const { return catalog_[asset].name; }

    /// Raising one throw for one victim can open a band for another, so this goes on until none is left.
    void raise(Throws rivals, std::span<const animpack_throw_query> queries) {
        const std::vector<animpack_throw_entry> before(rivals.begin(), rivals.end());
        for (bool changed = true; changed;) {
            changed = false;
            for (const animpack_throw_query& query : queries) {
                const Bands bands = throw_bands(view_, query);
                for (std::size_t index = bands.size(); index-- > 1;) {
                    const animpack_throw_entry& outer = *bands[index].entry;
                    animpack_throw_entry& inner =
                        moveset_.throws[static_cast<std::size_t>(bands[index - 1].entry - view_.throws)];
                    if (generation(inner.table) < generation(outer.table)) {
                        inner.reach = outer.reach;
                        changed = true;
                    }
                }
            }
        }
        for (std::size_t index = 0; index < rivals.size(); ++index) {
            if (const animpack_throw_entry& entry = rivals[index];
                is_own(entry) && entry.reach != before[index].reach) {
                report(Rule::throw_raised, entry, entry, &ThrowPlaces::distance,
                       "in {}, {} now reaches {} rather than {}", name(moveset_.self), name(entry.motion), entry.reach,
                       before[index].reach);
            }
        }
    }

    void report_shadows(const Bands& bands) {
        const animpack_throw_band* child = nullptr;
        const auto is_own_band = [](const animpack_throw_band& band) { return is_own(*band.entry); };
        for (auto band = bands.begin(); band != bands.end(); ++band) {
            if (is_own_band(*band)) {
                child = &*band;
            } else if (child != nullptr) {
                report_shadow(*child, *band, std::prev(std::find_if(band, bands.end(), is_own_band))->to);
            }
        }
    }

    void report_shadow(const animpack_throw_band& child, const animpack_throw_band& ancestor, float furthest) {
        const animpack_throw_entry& own = *child.entry;
        const animpack_throw_entry& other = *ancestor.entry;
        if (Diagnostic* diagnostic = report(Rule::throw_shadowed, own, other, &ThrowPlaces::distance,
                                            "beyond {} and up to {}, {} plays {} from its ancestor {} instead of {}; a "
                                            "distance of {} closes the gap",
                                            ancestor.from, ancestor.to, name(moveset_.self), name(other.motion),
                                            name(other.owner), name(own.motion), furthest)) {
            diagnostic->help =
                "raise the distance here, or build with --throws raise; either lets the throw start from further away";
            if (sources_.at(own.motion).places.editable) {
                diagnostic->gameplay_fix = Edit{diagnostic->at, fmt::format("{}", furthest)};
            }
        }
        const auto is_own_victim = [&](const animpack_entry& entry) {
            return entry.motion == ancestor.victim_motion && generation(entry.table) < generation(other.table);
        };
        const auto is_theirs = [&](const animpack_entry& entry) {
            return entry.motion == ancestor.victim_motion && generation(entry.table) >= generation(other.table);
        };
        const auto victims = entries_of_type(view_, other.data.victim_type);
        if (std::ranges::any_of(victims, is_own_victim) && std::ranges::none_of(victims, is_theirs)) {
            report(Rule::throw_mismatched_pair, own, other, &ThrowPlaces::target_type,
                   "beyond {} and up to {}, {} pairs the inherited throw {} with {}, which was not made for it",
                   ancestor.from, ancestor.to, name(moveset_.self), name(other.motion), name(ancestor.victim_motion));
        }
    }

    /// Reports why one of the moveset's own throws does not play from the nearest distance, where that is a mistake.
    void report_losses(const animpack_throw_entry& own, const animpack_throw_query& query, const Bands& bands) {
        const auto victim_type = static_cast<std::uint16_t>(own.data.victim_type);
        const std::string type_name = oni::move_types.spell(victim_type);
        const animpack_throw_entry* winner = bands.empty() ? nullptr : bands[0].entry;
        const bool ancestor_wins = winner != nullptr && !is_own(*winner);
        const animpack_asset victim = animpack_find_move(&view_, victim_type, query.victim, query.level, 0);
        if (entries_of_type(view_, victim_type).empty()) {
            report(Rule::throw_no_victim, own, own, &ThrowPlaces::target_type,
                   "{} has no animation of type {} for the victim of {}, so that throw never plays",
                   name(moveset_.self), type_name, name(own.motion));
        } else if (victim == ANIMPACK_NONE) {
            // A throw whose victim needs a weapon is meant to give way for all others.
            const auto is_for_this_victim = [&](const animpack_entry& entry) {
                return (entry.variant & ~query.victim.variant) == 0;
            };
            if (ancestor_wins && std::ranges::any_of(entries_of_type(view_, victim_type), is_for_this_victim)) {
                report(Rule::throw_no_victim, own, own, &ThrowPlaces::target_type,
                       "{} has no {} for a victim in the state {}{}, so {} gives way to {}", name(moveset_.self),
                       type_name, oni::states.spell(query.victim.state),
                       query.level == ANIMPACK_ANY_LEVEL ? "" : fmt::format(" up to level {}", query.level),
                       name(own.motion), name(winner->motion));
            }
        } else if ((own.variant & combat) == 0 && ancestor_wins && winner->variant > own.variant &&
                   winner->variant <= (own.variant | combat)) {
            report(Rule::throw_lacks_combat, own, own, &ThrowPlaces::variant,
                   "{} lacks the Combat variant, so up to {}, {} plays {} from its ancestor {} instead",
                   name(own.motion), bands[0].to, name(moveset_.self), name(winner->motion), name(winner->owner));
        } else if (own.variant == 0 && catalog_[victim].content.rows(tables::move)[0].variant == 0) {
            report(Rule::throw_lacks_combat, own, own, &ThrowPlaces::variant,
                   "neither {} nor its victim's {} has a variant, so the game never picks it", name(own.motion),
                   name(victim));
        }
    }

    /// Reports at the source of `own`, once for each rule and pair. Null for a repeat.
    template <typename... Arguments>
    Diagnostic* report(Rule rule, const animpack_throw_entry& own, const animpack_throw_entry& other,
                       Span ThrowPlaces::*place, fmt::format_string<Arguments...> message, Arguments&&... arguments) {
        if (!reported_.emplace(rule, own.motion, other.motion).second) {
            return nullptr;
        }
        const ThrowSource& source = sources_.at(own.motion);
        return &Reporter(diagnostics_, source.file)(rule, source.places.*place, message,
                                                    std::forward<Arguments>(arguments)...);
    }

    FlatMoveset& moveset_;
    const Catalog& catalog_;
    const ThrowSources& sources_;
    Diagnostics& diagnostics_;
    animpack_moveset view_;
    std::set<std::tuple<Rule, animpack_asset, animpack_asset>> reported_;
};

} // namespace

std::vector<Throws> rival_throws(Throws throws) {
    std::vector<Throws> groups;
    for (; !throws.empty(); throws = throws.subspan(groups.back().size())) {
        groups.emplace_back(throws.begin(), std::ranges::find_if(throws, [&](const animpack_throw_entry& entry) {
                                return entry.type != throws[0].type || entry.state != throws[0].state;
                            }));
    }
    return groups;
}

std::vector<animpack_throw_query> throw_situations(const animpack_moveset& moveset, Throws rivals) {
    return queries_for(situations_of(moveset, rivals), rivals[0]);
}

Bands throw_bands(const animpack_moveset& moveset, const animpack_throw_query& query) {
    Bands bands(animpack_throw_bands(&moveset, &query, nullptr, 0));
    animpack_throw_bands(&moveset, &query, bands.data(), bands.size());
    return bands;
}

bool check_throws(FlatMoveset& moveset, ThrowPolicy policy, const Catalog& catalog, const ThrowSources& sources,
                  std::uint64_t& steps_left, Diagnostics& diagnostics) {
    ThrowChecker checker(moveset, catalog, sources, diagnostics);
    for (const Throws rivals : rival_throws(moveset.throws)) {
        if ((policy == ThrowPolicy::raise || is_own(rivals[0])) && !checker.try_check(rivals, policy, steps_left)) {
            return false;
        }
    }
    return true;
}

} // namespace animc
