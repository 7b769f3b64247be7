#include "pipeline/inspect/frame_bar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace animc {
namespace {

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

} // namespace

std::string timeline_bar(const FrameData& move) {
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

std::string bar_legend() {
    std::string text;
    for (const Paint& paint : paints) {
        text += fmt::format("{}{}{}{} {}", text.empty() ? "" : "  ", paint.color, paint.shape, plain, paint.meaning);
    }
    return text;
}

} // namespace animc
