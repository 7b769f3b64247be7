#include "pipeline/inspect/frame_table.hpp"

#include "formats/common/text.hpp"
#include "pipeline/output/escapes.hpp"
#include "pipeline/output/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace animc {
namespace {

template <typename Number> std::string number_text(const std::optional<Number>& number) {
    return number ? fmt::to_string(*number) : "";
}

std::string signed_text(std::optional<std::int64_t> number) {
    return number > 0 ? fmt::format("{:+}", *number) : number_text(number);
}

/// Scaled damage would otherwise show its rounding.
std::string amount_text(float amount) {
    return fmt::format("{:.6g}", amount);
}

struct Column {
    std::string_view title;
    bool is_number;
    std::string (*cell)(const FrameData&);
};

using Move = const FrameData&;

constexpr std::array<Column, 15> columns{{
    {"Move", false, [](Move move) { return std::string(move.name); }},
    {"Input", false, [](Move move) { return std::string(move.input); }},
    {"Type", false, [](Move move) { return move.type; }},
    {"Startup", true, [](Move move) { return number_text(move.startup); }},
    {"Active", true, active_text},
    {"Recovery", true, [](Move move) { return number_text(move.recovery); }},
    {"Total", true, [](Move move) { return fmt::format("{}{}", move.loops ? "loop " : "", move.total); }},
    {"Damage", true, damage_text},
    {"Stun", true, [](Move move) { return number_text(move.stun); }},
    {"On hit", true, on_hit_text},
    {"On block", true, on_block_text},
    {"Invulnerable", false, [](Move move) { return windows_text(move.invulnerable, move.unit); }},
    {"Cancel", false, [](Move move) { return windows_text(move.cancel, move.unit); }},
    {"Next", false, [](Move move) { return std::string(file_name(move.next)); }},
    {"Note", false, [](Move move) { return std::string(move.is_partial ? "first passes only" : ""); }},
}};

using Row = std::array<std::string, columns.size()>;

/// The moves that share a length of tick, so that their numbers compare.
struct Table {
    std::string title;
    std::vector<const FrameData*> moves;
    std::vector<Row> rows;
    std::array<bool, columns.size()> is_used{};
};

std::string title_for(const FrameData& move) {
    const double ms = move.tick_seconds * 1000;
    if (move.unit == TimeUnit::ms) {
        return "In milliseconds";
    }
    return std::abs(ms - std::round(ms)) < 1e-9 ? fmt::format("In ticks of {:.0f} ms", ms)
                                                : fmt::format("In ticks of 1/{:.0f} s", 1 / move.tick_seconds);
}

std::vector<Table> tables_of(std::span<const FrameData> moves, std::string (*escaped)(std::string_view)) {
    std::vector<Table> tables;
    for (const FrameData& move : moves) {
        const auto found = std::ranges::find(tables, move.tick_seconds,
                                             [](const Table& table) { return table.moves[0]->tick_seconds; });
        Table& table = found != tables.end() ? *found : tables.emplace_back(Table{title_for(move)});
        table.moves.push_back(&move);
        Row& row = table.rows.emplace_back();
        for (std::size_t column = 0; column < columns.size(); ++column) {
            row[column] = columns[column].cell(move);
            if (!row[column].empty()) {
                table.is_used[column] = true;
                row[column] = columns[column].is_number ? row[column] : escaped(row[column]);
            }
        }
    }
    return tables;
}

constexpr std::uint64_t bar_width = 24;
constexpr std::string_view plain = "\x1b[0m";
constexpr std::string_view bold = "\x1b[1m";

// The shapes differ too, for those who cannot tell the colours apart.
struct Paint {
    std::string_view color, shape, meaning;
};
constexpr Paint idle{"\x1b[90m", "─", ""};
constexpr std::array<Paint, 5> paints{{{"\x1b[32m", "▄", "startup"},
                                       {"\x1b[31m", "█", "active"},
                                       {"\x1b[34m", "▂", "recovery"},
                                       {"\x1b[36m", "▒", "invulnerable"},
                                       {"\x1b[33m", "▪", "cancel"}}};

/// A cell is a tick where they fit. Whatever touches a cell shows in it, so that a short hit is never lost.
std::string bar(const FrameData& move) {
    const auto& [startup, active, recovery, invulnerable, cancel] = paints;
    std::vector<const Paint*> cells(std::min(move.total, bar_width), &idle);
    const auto fill = [&](TickRange ticks, const Paint& paint) {
        for (std::uint64_t cell = ticks.start * cells.size() / move.total;
             cell * move.total < ticks.end * cells.size() && ticks.length() > 0; ++cell) {
            cells[cell] = &paint;
        }
    };
    if (move.recovery) {
        fill({0, *move.startup}, startup);
        fill({move.total - *move.recovery, move.total}, recovery);
    }
    for (const StateWindow& window : move.cancel) {
        fill(window.ticks, cancel);
    }
    for (const StateWindow& window : move.invulnerable) {
        fill(window.ticks, invulnerable);
    }
    for (const HitWindow& hit : move.hits) {
        fill(hit.ticks, active);
    }
    std::string text;
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        text += cell > 0 && cells[cell] == cells[cell - 1] ? "" : cells[cell]->color;
        text += cells[cell]->shape;
    }
    return text.append(plain).append(bar_width - cells.size(), ' ');
}

void add_text_table(const Table& table, bool color, std::string& text) {
    // A rare long cell pushes its own row along, rather than widening all.
    constexpr std::size_t widest_name = 60;
    constexpr std::size_t widest_cell = 20;
    Row titles;
    std::array<std::size_t, columns.size()> widths{};
    for (std::size_t column = 0; column < columns.size(); ++column) {
        titles[column] = columns[column].title;
        widths[column] = titles[column].size();
        for (const Row& row : table.rows) {
            const std::size_t width = row[column].size() > widths[column] ? display_width(row[column]) : 0;
            widths[column] = std::max(widths[column], width <= (column == 0 ? widest_name : widest_cell) ? width : 0);
        }
    }
    const auto add_row = [&](const Row& row, std::string_view timeline) {
        for (std::size_t column = 0; column < columns.size(); ++column) {
            if (table.is_used[column]) {
                const std::size_t padding = widths[column] - std::min(widths[column], display_width(row[column]));
                const std::size_t before = columns[column].is_number ? padding : 0;
                text.append(before, ' ').append(row[column]).append(padding - before + 2, ' ');
            }
            if (column == 0 && color) {
                text.append(timeline).append("  ");
            }
        }
        text.erase(text.find_last_not_of(' ') + 1);
    };
    text += fmt::format("{}{}\n{}", text.empty() ? "" : "\n", table.title, color ? bold : "");
    add_row(titles, fmt::format("{:{}}", "Timeline", bar_width));
    text.append(color ? plain : "") += '\n';
    for (std::size_t index = 0; index < table.rows.size(); ++index) {
        add_row(table.rows[index], color ? bar(*table.moves[index]) : "");
        text += '\n';
    }
}

void write_windows(std::string_view key, std::span<const StateWindow> windows, Json& json) {
    json.objects_field(key, windows, [&](const StateWindow& window) {
        json.field("ticks", std::array{window.ticks.start, window.ticks.end});
        json.field("categories", category_names(window.categories));
        if (window.number >= 0) {
            json.field("animation", window.number);
        }
    });
}

} // namespace

std::string range_text(TickRange range, TimeUnit unit) {
    const std::uint64_t first = range.start + (unit == TimeUnit::ticks ? 1 : 0);
    return first == range.end ? fmt::to_string(first) : fmt::format("{}-{}", first, range.end);
}

std::string windows_text(std::span<const StateWindow> windows, TimeUnit unit) {
    std::string text;
    for (const StateWindow& window : windows) {
        text += (text.empty() ? "" : ", ") + range_text(window.ticks, unit);
        std::vector<std::string> names;
        if (window.categories != ANIMPACK_ALL_CATEGORIES) {
            names = category_names(window.categories);
            if (window.number >= 0) {
                names.push_back(fmt::format("#{}", window.number));
            }
            text += fmt::format(" {}", fmt::join(names, "/"));
        }
    }
    return text;
}

std::string active_text(const FrameData& move) {
    if (!move.active) {
        return "";
    }
    std::string text;
    TickRange run = move.hits.front().ticks;
    for (const HitWindow& hit : move.hits) {
        if (hit.ticks.start > run.end) {
            text += fmt::format("{}({})", run.length(), hit.ticks.start - run.end);
            run = hit.ticks;
        }
        run.end = std::max(run.end, hit.ticks.end);
    }
    return text + fmt::to_string(run.length());
}

std::string damage_text(const FrameData& move) {
    if (!move.damage || move.hits.empty()) {
        return move.damage ? amount_text(*move.damage) : "";
    }
    std::string text = amount_text(move.hits[0].damage);
    for (std::size_t index = 1; index < move.hits.size(); ++index) {
        if (const HitWindow& hit = move.hits[index]; !hit.is_late || hit.damage != move.hits[index - 1].damage) {
            text += (hit.is_late ? '/' : '+') + amount_text(hit.damage);
        }
    }
    return text;
}

std::string on_hit_text(const FrameData& move) {
    return move.knocks_down ? "KD" : signed_text(move.on_hit);
}

std::string on_block_text(const FrameData& move) {
    return signed_text(move.on_block);
}

std::string frames_as_text(std::span<const FrameData> moves, bool color) {
    std::string text;
    for (const Table& table : tables_of(moves, printable)) {
        add_text_table(table, color, text);
    }
    if (color && !moves.empty()) {
        for (const Paint& paint : paints) {
            text += fmt::format("{}{}{}{} {}", &paint == paints.data() ? "\n" : "  ", paint.color, paint.shape, plain,
                                paint.meaning);
        }
        text += '\n';
    }
    return text;
}

std::string frames_as_markdown(std::span<const FrameData> moves) {
    std::string text;
    for (const Table& table : tables_of(moves, markdown_text)) {
        const auto add_row = [&](auto cell) {
            for (std::size_t column = 0; column < columns.size(); ++column) {
                text += table.is_used[column] ? fmt::format("| {} ", cell(column)) : "";
            }
            text += "|\n";
        };
        text += fmt::format("{}{}:\n\n", text.empty() ? "" : "\n", table.title);
        add_row([](std::size_t column) { return columns[column].title; });
        add_row([](std::size_t column) { return columns[column].is_number ? "--:" : "---"; });
        for (const Row& row : table.rows) {
            add_row([&row](std::size_t column) { return std::string_view(row[column]); });
        }
    }
    return text;
}

std::string frames_as_csv(std::span<const FrameData> moves) {
    std::string text = "move,input,type,unit,tick_ms,startup,active,recovery,total,loops,hits,damage,stun,block_stun,"
                       "on_hit,on_block,knockdown,invulnerable,cancel,next\r\n";
    for (const FrameData& move : moves) {
        // A spreadsheet would take a bare 1-2 for a date.
        const auto windows = [&move](std::span<const StateWindow> list) {
            return list.empty() ? "" : csv_text(fmt::format("[{}]", windows_text(list, move.unit)));
        };
        text += fmt::format("{},{},{},{},{:.6g},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}\r\n", csv_text(move.name),
                            csv_text(move.input), csv_text(move.type), unit_name(move.unit), move.tick_seconds * 1000,
                            number_text(move.startup), number_text(move.active), number_text(move.recovery), move.total,
                            move.loops, std::ranges::count(move.hits, false, &HitWindow::is_late),
                            move.damage ? amount_text(*move.damage) : "", number_text(move.stun),
                            number_text(move.block_stun), number_text(move.on_hit), number_text(move.on_block),
                            move.knocks_down, windows(move.invulnerable), windows(move.cancel), csv_text(move.next));
    }
    return text;
}

void frames_as_json(const FrameData& move, Json& json) {
    json.field("name", move.name).field("input", move.input).field("type", move.type).field("next", move.next);
    json.field("unit", unit_name(move.unit)).field("tick_s", move.tick_seconds);
    json.field("startup", move.startup).field("active", move.active).field("recovery", move.recovery);
    json.field("total", move.total).field("loops", move.loops).field("partial", move.is_partial);
    json.field("damage", move.damage).field("stun", move.stun).field("block_stun", move.block_stun);
    json.field("on_hit", move.on_hit).field("on_block", move.on_block);
    json.field("knockdown", move.knocks_down).field("throw", move.is_throw);
    json.objects_field("hits", move.hits, [&](const HitWindow& hit) {
        json.field("ticks", std::array{hit.ticks.start, hit.ticks.end}).field("damage", hit.damage);
        json.field("stun", hit.stun).field("block_stun", hit.block_stun).field("late", hit.is_late);
    });
    write_windows("invulnerable", move.invulnerable, json);
    write_windows("cancel", move.cancel, json);
}

} // namespace animc
