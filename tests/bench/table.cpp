#include "tests/bench/table.hpp"

#include <fmt/core.h>

namespace animc::bench {
namespace {

Words heading_in_hand;

std::string verdict(double ratio, Target target) {
    const auto part = [ratio](std::string_view label, double most) {
        return most == 0 ? "" : fmt::format("{}{:.3g}{}", label, most, ratio <= most ? "" : " missed");
    };
    return part("", target.must) + part(target.must == 0 ? "aim " : ", aim ", target.aim);
}

} // namespace

std::string amount(double value, Unit unit) {
    if (unit == Unit::bytes) {
        return value < 1e6 ? fmt::format("{:.1f} KB", value / 1e3) : fmt::format("{:.2f} MB", value / 1e6);
    }
    if (unit == Unit::metres) {
        return fmt::format("{:.2f} mm", value * 1e3);
    }
    for (const auto& [size, name] : {std::pair(1.0, "s"), std::pair(1e-3, "ms"), std::pair(1e-6, "us")}) {
        if (value >= size * 0.9995) {
            return fmt::format("{:.3g} {}", value / size, name);
        }
    }
    return fmt::format("{:.3g} ns", value * 1e9);
}

void begin_table(const Words& heading, std::string_view sides) {
    if (heading != heading_in_hand) {
        fmt::print("{}", heading_in_hand.empty() ? "" : "\n");
        row(heading_in_hand = heading);
        for (const char side : sides) {
            fmt::print("|--{}", side == 'l' ? '-' : ':');
        }
        fmt::print("|\n");
    }
}

void row(const Words& cells) {
    for (const std::string& cell : cells) {
        fmt::print("| {}{}", cell, cell.empty() ? "" : " ");
    }
    fmt::print("|\n");
    std::fflush(stdout);
}

void row(std::string_view work, std::string_view beside, Pair result, Target target, Unit unit) {
    const double ratio = result.ours / result.theirs;
    row({std::string(work), amount(result.ours, unit), std::string(beside), amount(result.theirs, unit),
         fmt::format("{:.3g}", ratio), verdict(ratio, target)});
}

void skip(std::string_view work, std::string_view why) {
    Words cells{std::string(work), fmt::format("skipped: {}", why)};
    cells.resize(std::max(cells.size(), heading_in_hand.size()));
    row(cells);
}

} // namespace animc::bench
