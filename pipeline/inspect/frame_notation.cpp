#include "pipeline/inspect/frame_notation.hpp"

namespace animc {
namespace {

std::string signed_text(std::optional<std::int64_t> number) {
    return number > 0 ? fmt::format("{:+}", *number) : number_text(number);
}

} // namespace

std::string amount_text(float amount) {
    return fmt::format("{:.6g}", amount);
}

std::string range_text(TickRange range, TimeUnit unit) {
    const std::uint64_t first = range.start + (unit == TimeUnit::ticks ? 1 : 0);
    return first == range.end ? fmt::to_string(first) : fmt::format("{}-{}", first, range.end);
}

std::string windows_text(std::span<const StateWindow> windows, TimeUnit unit) {
    std::string text;
    for (const StateWindow& window : windows) {
        text += (text.empty() ? "" : ", ") + range_text(window.ticks, unit);
        if (window.categories != ANIMPACK_ALL_CATEGORIES) {
            std::vector<std::string> names = category_names(window.categories);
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

} // namespace animc
