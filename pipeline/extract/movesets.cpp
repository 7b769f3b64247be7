#include "pipeline/extract/writers.hpp"

#include <animpack.hpp>

#include <map>
#include <set>

namespace animc::extract {
namespace {

/// A moveset's own entries, in an order that files them, and their shortcuts, as the pack has them.
std::vector<const animpack_entry*> own_entries(const PackFile& pack, const animpack_moveset& moveset) {
    std::vector<const animpack_entry*> own;
    std::map<animpack_asset, std::vector<std::size_t>> places; // in `own`, by motion
    std::map<std::array<std::uint16_t, 3>, std::vector<animpack_asset>> filings;
    for (const animpack_entry& entry : runtime::entries(moveset)) {
        if (entry.table == 0) {
            places[entry.motion].push_back(own.size());
            own.push_back(&entry);
        }
        if (entry.table <= 1) {
            filings[{entry.type, entry.state, entry.table}].push_back(entry.motion);
        }
    }
    // Each filing keeps the order of the source's list, so neighbours in one say which came first.
    std::vector<std::vector<std::size_t>> later(own.size());
    std::vector<std::size_t> waits_for(own.size());
    for (const auto& [key, motions] : filings) {
        std::map<animpack_asset, std::size_t> total;
        std::map<animpack_asset, std::size_t> seen;
        std::ranges::for_each(motions, [&total](animpack_asset motion) { ++total[motion]; });
        std::optional<std::size_t> previous;
        for (const animpack_asset motion : motions) {
            if (const std::vector<std::size_t>& listed = places[motion]; !listed.empty()) {
                const std::size_t place = listed[seen[motion]++ * listed.size() / total[motion]];
                if (previous && place != previous) {
                    later[*previous].push_back(place);
                    ++waits_for[place];
                }
                previous = place;
            }
        }
    }
    std::set<std::size_t> ready;
    for (std::size_t place = 0; place < own.size(); ++place) {
        if (waits_for[place] == 0) {
            ready.insert(place);
        }
    }
    std::vector<const animpack_entry*> ordered;
    while (!ready.empty()) {
        const std::size_t place = ready.extract(ready.begin()).value();
        ordered.push_back(own[place]);
        for (const std::size_t next : later[place]) {
            if (--waits_for[next] == 0) {
                ready.insert(next);
            }
        }
    }
    pack.require(ordered.size() == own.size());
    return ordered;
}

} // namespace

std::string moveset_yaml(const Source& source, animpack_asset asset) {
    const animpack_moveset moveset = source.pack.get(animpack_get_moveset, asset);
    YamlMap map;
    map.put("parent", moveset.parent == ANIMPACK_NONE ? "" : yaml(source.reference(moveset.parent)));
    map.put("moves", block_list(each_as(own_entries(source.pack, moveset), [&source](const animpack_entry* entry) {
                const std::string name = yaml(source.reference(entry->motion));
                return entry->weight == 100 && !name.starts_with('{')
                           ? name
                           : YamlMap().put("motion", name).add("weight", entry->weight).flow();
            })));
    return map.empty() ? "{}" : map.block();
}

} // namespace animc::extract
