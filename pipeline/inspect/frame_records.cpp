#include "pipeline/inspect/frame_records.hpp"

#include "pipeline/inspect/frame_notation.hpp"
#include "pipeline/output/escapes.hpp"

#include <algorithm>
#include <array>

namespace animc {
namespace {

template <typename Value> std::optional<Value> or_null(Value value, Value none = {}) {
    return value == none ? std::nullopt : std::optional(value);
}

void write_windows(std::string_view key, std::span<const StateWindow> windows, Json& json) {
    json.objects_field(key, windows, [&](const StateWindow& window) {
        json.field("ticks", std::array{window.ticks.start, window.ticks.end});
        json.field("categories", category_names(window.categories)).field("id", or_null(window.number, -1));
    });
}

} // namespace

std::string frames_as_csv(std::span<const FrameData> moves) {
    std::string text = "name,input,type,unit,tick_s,startup,active,recovery,total,loops,hits,damage,stun,block_stun,"
                       "on_hit,on_block,knockdown,throw,invulnerable,cancel,next,partial\r\n";
    for (const FrameData& move : moves) {
        // A spreadsheet would take a bare 1-2 for a date.
        const auto windows = [&move](std::span<const StateWindow> list) {
            return list.empty() ? "" : csv_text(fmt::format("[{}]", windows_text(list, move.unit)));
        };
        text += fmt::format("{},{},{},{},{:.6g},", csv_text(move.name), csv_text(move.input), csv_text(move.type),
                            unit_name(move.unit), move.tick_seconds);
        text += fmt::format("{},{},{},{},{},", number_text(move.startup), number_text(move.active),
                            number_text(move.recovery), move.total, move.loops);
        text += fmt::format("{},{},{},{},", std::ranges::count(move.hits, false, &HitWindow::is_late),
                            move.damage ? amount_text(*move.damage) : "", number_text(move.stun),
                            number_text(move.block_stun));
        text += fmt::format("{},{},{},{},{},{},{},{}\r\n", number_text(move.on_hit), number_text(move.on_block),
                            move.knocks_down, move.is_throw, windows(move.invulnerable), windows(move.cancel),
                            csv_text(move.next), move.is_partial);
    }
    return text;
}

void frames_as_json(const FrameData& move, Json& json) {
    json.field("name", move.name).field("input", or_null(move.input));
    json.field("type", or_null<std::string_view>(move.type)).field("next", or_null(move.next));
    json.field("unit", unit_name(move.unit)).field("tick_s", move.tick_seconds);
    json.field("startup", move.startup).field("active", move.active).field("recovery", move.recovery);
    json.field("total", move.total).field("loops", move.loops).field("partial", move.is_partial);
    json.field("damage", move.damage).field("stun", move.stun).field("block_stun", move.block_stun);
    json.field("on_hit", move.on_hit).field("on_block", move.on_block);
    json.field("knockdown", move.knocks_down).field("throw", move.is_throw);
    json.objects_field("hits", move.hits, [&](const HitWindow& hit) {
        json.field("ticks", std::array{hit.ticks.start, hit.ticks.end}).field("damage", hit.damage);
        json.field("stun", or_null(hit.stun)).field("block_stun", or_null(hit.block_stun)).field("late", hit.is_late);
    });
    write_windows("invulnerable", move.invulnerable, json);
    write_windows("cancel", move.cancel, json);
}

} // namespace animc
