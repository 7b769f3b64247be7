#include "pipeline/report/throws.hpp"

#include "compiler/link/throw_bands.hpp"
#include "formats/oni/enums.hpp"
#include "pipeline/inspect/spelling.hpp"

#include <animpack.hpp>

#include <set>

namespace animc::report {
namespace {

using Situation = ThrowCharts::Situation;

int generation(const animpack_throw_band& band) {
    return band.entry->table / 2;
}

/// The trap: stepping back from a throw gives an ancestor's, rather than none.
std::vector<bool> traps_in(std::span<const animpack_throw_band> bands) {
    std::vector<bool> traps;
    int youngest = INT_MAX;
    for (const animpack_throw_band& band : bands) {
        traps.push_back(generation(band) > youngest);
        youngest = std::min(youngest, generation(band));
    }
    return traps;
}

/// Of the situations that give the same bands, it keeps the plainest.
std::vector<Situation> chart(const animpack_moveset& moveset) {
    std::vector<Situation> situations;
    for (const Throws rivals : rival_throws({moveset.throws, moveset.throw_count})) {
        std::multimap<std::size_t, animpack_throw_query> plainest_first;
        for (const animpack_throw_query& query : throw_situations(moveset, rivals)) {
            plainest_first.emplace(throw_conditions(query).size(), query);
        }
        std::set<std::vector<const animpack_throw_entry*>> seen;
        for (const auto& [condition_count, query] : plainest_first) {
            std::vector<animpack_throw_band> bands = throw_bands(moveset, query);
            std::vector<const animpack_throw_entry*> throws(bands.size());
            std::ranges::transform(bands, throws.begin(), &animpack_throw_band::entry);
            if (!bands.empty() && seen.insert(throws).second) {
                situations.push_back({query, std::move(bands)});
            }
        }
    }
    return situations;
}

void write_situation(const Situation& situation, Json& json) {
    const std::vector<bool> traps = traps_in(situation.bands);
    std::vector<std::string> conditions = throw_conditions(situation.query);
    if (const std::uint16_t state = situation.query.thrower.state; state != ANIMPACK_STATE_STANDING) {
        conditions.insert(conditions.begin(), "from " + oni::states.spell(state));
    }
    json.field("type", oni::move_types.spell(situation.query.type)).field("conditions", conditions);
    json.objects_field("bands", situation.bands, [&](const animpack_throw_band& band) {
        json.field("from", band.from).field("to", band.to).field("motion", band.entry->motion);
        json.field("victim", band.victim_motion).field("owner", band.entry->owner);
        json.field("trap", traps[static_cast<std::size_t>(&band - situation.bands.data())]);
    });
}

} // namespace

ThrowCharts::ThrowCharts(const PackFile& pack, const Workers& workers) : pack_(pack), charts_(pack.asset_count()) {
    workers.for_each(charts_.size(), [&](std::size_t index) {
        if (const auto asset = static_cast<animpack_asset>(index); pack.describe(asset).kind == ANIMPACK_MOVESET) {
            charts_[index] = chart(pack.get(animpack_get_moveset, asset));
        }
    });
    for (const std::vector<Situation>& situations : charts_) {
        for (const Situation& situation : situations) {
            for (const animpack_throw_band& band : situation.bands) {
                animpack_throw_band& pair = pairs_.try_emplace(band.entry->motion, band).first->second;
                pair = generation(band) < generation(pair) ? band : pair;
            }
        }
    }
}

animpack_asset ThrowCharts::victim_of(animpack_asset motion) const {
    return pairs_.contains(motion) ? pairs_.at(motion).victim_motion : ANIMPACK_NONE;
}

void ThrowCharts::write_counts(animpack_asset moveset, Json& json) const {
    json.field("throws", charts_[moveset].size());
    json.field("traps", std::ranges::count_if(charts_[moveset], [](const Situation& situation) {
                   const std::vector<bool> traps = traps_in(situation.bands);
                   return std::find(traps.begin(), traps.end(), true) != traps.end();
               }));
}

void ThrowCharts::write_moveset(animpack_asset moveset, Json& json) const {
    json.objects_field("situations", charts_[moveset], [&](const Situation& one) { write_situation(one, json); });
    json.objects_field("entries", runtime::entries(pack_.get(animpack_get_moveset, moveset)),
                       [&](const animpack_entry& entry) {
                           json.field("motion", entry.motion).field("type", oni::move_types.spell(entry.type));
                           json.field("state", oni::states.spell(entry.state)).field("weight", entry.weight);
                           json.field("variant", oni::variants.spell(entry.variant));
                           json.field("generation", entry.table / 2);
                       });
}

void ThrowCharts::write_victim(animpack_asset motion, Json& json) const {
    if (!pairs_.contains(motion)) {
        return;
    }
    const animpack_throw_band& band = pairs_.at(motion);
    animpack_placement thrower{};
    animpack_placement victim{{0, 0, 1}, 0};
    animpack_place_victim(&band.entry->data, &thrower, &victim);
    json.object_field("victim", [&] {
        json.field("motion", band.victim_motion).field("position", victim.position).field("facing", victim.facing);
    });
}

} // namespace animc::report
