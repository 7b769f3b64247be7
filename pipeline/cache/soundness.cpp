#include "pipeline/cache/soundness.hpp"

#include "runtime/format/filters.hpp"

namespace animc {
namespace {

/// Each table comes once, and they fill the bytes.
bool has_sound_layout(const Content& content) {
    const std::span<const Content::Part> parts = content.parts();
    std::size_t end = 0;
    for (const Content::Part& part : parts) {
        if (part.offset != end || part.row_size == 0 || !pack::is_valid(part.filter, part.row_size) ||
            &*std::ranges::find(parts, part.table, &Content::Part::table) != &part) {
            return false;
        }
        end += (std::size_t{part.row_count} * part.row_size + 3) / 4 * 4;
    }
    return end == content.bytes().size() &&
           (content.rows(tables::text).empty() || content.rows(tables::text).back() == '\0');
}

template <typename Row> bool has_sound_names(const Content& content, pack::Table<Row> table) {
    const std::size_t size = content.rows(tables::text).size();
    return std::ranges::all_of(content.rows(table),
                               [size](const Row& row) { return row.name == 0 || row.name < size; });
}

bool is_sound(const Asset& asset) {
    return has_sound_layout(asset.content) && has_sound_names(asset.content, tables::tracks) &&
           has_sound_names(asset.content, tables::bones) && asset.name.find('\0') == std::string::npos &&
           (asset.kind != ANIMPACK_MOTION || asset.content.rows(tables::motion).size() == 1) &&
           asset.content.rows(tables::bones).size() == asset.content.rows(tables::rest_pose).size() &&
           (asset.kind != ANIMPACK_MOVESET || asset.content.parts().empty());
}

/// Linking reports on any throw, and so needs its place.
bool has_places_of_throws(const Unit& unit) {
    std::vector<bool> has_place(unit.assets.size());
    for (const ThrowPlaces& places : unit.throws) {
        if (places.asset >= unit.assets.size() || unit.assets[places.asset].kind != ANIMPACK_MOTION) {
            return false;
        }
        has_place[places.asset] = true;
    }
    for (std::size_t asset = 0; asset < unit.assets.size(); ++asset) {
        if (!has_place[asset] && !unit.assets[asset].content.rows(tables::throw_data).empty()) {
            return false;
        }
    }
    return true;
}

} // namespace

bool is_sound(const Diagnostics& diagnostics) {
    return std::ranges::all_of(diagnostics, [](const Diagnostic& diagnostic) {
        return static_cast<std::size_t>(diagnostic.rule) < all_rules().size() &&
               diagnostic.quote.end() >= diagnostic.quote.offset;
    });
}

bool is_sound(const Unit& unit) {
    const auto is_of_a_moveset = [&unit](const Roster& roster) {
        return roster.asset < unit.assets.size() && unit.assets[roster.asset].kind == ANIMPACK_MOVESET;
    };
    return is_sound(unit.diagnostics) &&
           std::ranges::all_of(unit.assets, [](const Asset& asset) { return is_sound(asset); }) &&
           std::ranges::all_of(unit.rosters, is_of_a_moveset) &&
           std::ranges::adjacent_find(unit.rosters, std::greater_equal(), &Roster::asset) == unit.rosters.end() &&
           has_places_of_throws(unit);
}

} // namespace animc
