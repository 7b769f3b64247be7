#include "pipeline/diff/movesets.hpp"

#include "compiler/link/throw_bands.hpp"
#include "pipeline/inspect/spelling.hpp"

#include <animpack.hpp>

#include <set>

namespace animc::diff {
namespace {

using Names = std::vector<std::string_view>;
using Filing = std::pair<std::uint16_t, std::uint16_t>; // a type and a state

class Moveset {
public:
    Moveset(const Side& side, animpack_asset asset)
        : side_(side), self_(asset), view_(side.pack.get(animpack_get_moveset, asset)) {
        for (const Throws rivals : rival_throws({view_.throws, view_.throw_count})) {
            throws[{rivals[0].type, rivals[0].state}] = rivals;
        }
        for (const animpack_throw_entry& entry : std::span(view_.throws, view_.throw_count)) {
            if (is_raised(entry)) {
                raised[side.name_of(entry.motion)] += fmt::format("{} ", entry.reach);
            }
        }
        for (const animpack_entry& entry : runtime::entries(view_)) {
            if (entry.table == 0) {
                weights[side.name_of(entry.motion)] += fmt::format("{} ", entry.weight);
            }
            if (entry.table <= 1) {
                orders[{{entry.type, entry.state}, entry.table}].push_back(side.name_of(entry.motion));
            }
        }
    }

    // By motion. A motion may be listed more than once, so each number ends in a space.
    std::map<std::string_view, std::string> weights, raised;
    std::map<std::pair<Filing, std::uint16_t>, Names> orders; // which settle ties
    std::map<Filing, Throws> throws;

    [[nodiscard]] std::string parent() const { return std::string(side_.name_of(view_.parent)); }

    [[nodiscard]] std::vector<animpack_throw_query> situations(const Filing& filing) const {
        const auto rivals = throws.find(filing);
        return rivals == throws.end() ? std::vector<animpack_throw_query>() : throw_situations(view_, rivals->second);
    }

    [[nodiscard]] std::vector<animpack_throw_band> bands(const animpack_throw_query& query) const {
        return throw_bands(view_, query);
    }

    [[nodiscard]] std::string text_of(std::span<const animpack_throw_band> bands, bool with_victims) const {
        std::string text;
        for (const animpack_throw_band& band : bands) {
            text += fmt::format("{}{}", text.empty() ? "" : " then ", side_.name_of(band.entry->motion));
            text += band.entry->owner == self_ ? "" : fmt::format(" (of {})", side_.name_of(band.entry->owner));
            text += with_victims ? fmt::format(" against {}", side_.name_of(band.victim_motion)) : "";
            text += fmt::format(" to {}", band.to);
        }
        return text;
    }

private:
    const Side& side_;
    animpack_asset self_;
    animpack_moveset view_;
};

template <typename Map, typename Visit> void for_each_key(const Map& before, const Map& after, Visit visit) {
    const typename Map::mapped_type none{};
    for (const auto& [key, now] : after) {
        const auto was = before.find(key);
        visit(key, was == before.end() ? none : was->second, now);
    }
    for (const auto& [key, was] : before) {
        if (!after.contains(key)) {
            visit(key, was, none);
        }
    }
}

std::string filing_text(const Filing& filing) {
    return fmt::format("{} from {}", oni::move_types.spell(filing.first), oni::states.spell(filing.second));
}

/// Without what the other lacks.
Names shared_part(Names names, const Names& other) {
    const std::set<std::string_view> known(other.begin(), other.end());
    std::erase_if(names, [&known](std::string_view name) { return !known.contains(name); });
    return names;
}

void compare_moves(const Moveset& before, const Moveset& after, Changes& changes) {
    const auto numbers = [](const std::string& text) { return text.substr(0, text.size() - 1); };
    for_each_key(before.weights, after.weights, [&](std::string_view name, const auto& was, const auto& now) {
        const std::string place = fmt::format("move {}", name);
        if (was.empty() || now.empty()) {
            changes.push_back({.place = place, .text = place + (was.empty() ? ": added" : ": removed")});
        } else if (was != now) {
            changes.push_back(changed(place, "weight", numbers(was), numbers(now)));
        }
    });
    for_each_key(before.orders, after.orders, [&](const auto& key, const Names& all_was, const Names& all_now) {
        const Names was = shared_part(all_was, all_now);
        if (const Names now = shared_part(all_now, all_was); was != now && was.size() == now.size()) {
            changes.push_back(changed(filing_text(key.first), "order", fmt::to_string(fmt::join(was, " then ")),
                                      fmt::to_string(fmt::join(now, " then "))));
        }
    });
    for_each_key(before.raised, after.raised, [&](std::string_view name, const auto& was, const auto& now) {
        if (was != now) {
            changes.push_back(changed(fmt::format("throw {}", name), "raised reach", numbers(was), numbers(now)));
        }
    });
}

void compare_bands(const Moveset& before, const Moveset& after, const Filing& filing, Changes& changes) {
    // The plainest come first, and a change that they show is not repeated for the others.
    std::map<std::pair<std::size_t, std::string>, animpack_throw_query> queries;
    for (const Moveset* moveset : {&before, &after}) {
        for (const animpack_throw_query& query : moveset->situations(filing)) {
            std::string text;
            for (const std::string& condition : throw_conditions(query)) {
                text += ", " + condition;
            }
            queries.emplace(std::pair(text.size(), text), query);
        }
    }
    std::set<std::pair<std::string, std::string>> shown;
    for (const auto& [key, query] : queries) {
        const std::vector<animpack_throw_band> old_bands = before.bands(query);
        const std::vector<animpack_throw_band> new_bands = after.bands(query);
        const bool with_victims = before.text_of(old_bands, false) == after.text_of(new_bands, false);
        std::string was = before.text_of(old_bands, with_victims);
        std::string now = after.text_of(new_bands, with_victims);
        if (was != now && shown.emplace(was, now).second) {
            changes.push_back(changed(filing_text(filing) + key.second, "plays", std::move(was), std::move(now)));
        }
    }
}

} // namespace

void compare_movesets(const Side& before, animpack_asset was, const Side& after, animpack_asset now, Changes& changes) {
    const Moveset old_set(before, was);
    const Moveset new_set(after, now);
    if (old_set.parent() != new_set.parent()) {
        changes.push_back(changed("", "parent", old_set.parent(), new_set.parent()));
    }
    compare_moves(old_set, new_set, changes);
    for_each_key(old_set.throws, new_set.throws, [&](const Filing& filing, const auto&, const auto&) {
        compare_bands(old_set, new_set, filing, changes);
    });
}

std::uint64_t moveset_digest(const Side& side, animpack_asset asset) {
    Description description;
    for (const auto& [name, weight] : Moveset(side, asset).weights) {
        description.whole.add("motion", name).add("weight", weight);
    }
    return digest_of(description);
}

} // namespace animc::diff
