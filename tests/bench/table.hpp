// The Markdown tables that the benchmarks print, ready for docs/performance.md.
#pragma once

#include "tests/bench/bench.hpp"

namespace animc::bench {

enum class Unit { seconds, bytes, metres };

/// The highest ratio of animc's figure to the other's that must hold, and the one that is hoped for. 0 is none.
struct Target {
    double must = 0, aim = 0;
};

std::string amount(double value, Unit unit);

/// `sides` has an l or an r for each column. It prints nothing if this is the table in hand.
void begin_table(const Words& heading, std::string_view sides);
void row(const Words& cells);
/// A row of the table of ratios.
void row(std::string_view work, std::string_view beside, Pair result, Target target = {}, Unit unit = Unit::seconds);
/// A row that says why it has no figures.
void skip(std::string_view work, std::string_view why);

} // namespace animc::bench
