#include "pipeline/inspect/frame_table.hpp"

#include "formats/common/text.hpp"
#include "pipeline/inspect/frame_bar.hpp"
#include "pipeline/inspect/frame_notation.hpp"
#include "pipeline/output/escapes.hpp"
#include "pipeline/output/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace animc {
namespace {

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
    {"Note", false, [](Move move) { return std::string(move.is_partial ? "only its start" : ""); }},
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
    std::map<double, std::size_t> by_tick;
    for (const FrameData& move : moves) {
        const auto [found, is_new] = by_tick.try_emplace(move.tick_seconds, tables.size());
        Table& table = is_new ? tables.emplace_back(Table{title_for(move)}) : tables[found->second];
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

constexpr std::string_view bold = "\x1b[1m";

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
        add_row(table.rows[index], color ? timeline_bar(*table.moves[index]) : "");
        text += '\n';
    }
}

} // namespace

std::string frames_as_text(std::span<const FrameData> moves, bool color) {
    std::string text;
    for (const Table& table : tables_of(moves, printable)) {
        add_text_table(table, color, text);
    }
    return color && !moves.empty() ? fmt::format("{}\n{}\n", text, bar_legend()) : text;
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

} // namespace animc
