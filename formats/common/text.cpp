#include "formats/common/text.hpp"

#include <numeric>
#include <vector>

namespace animc {
namespace {

/// Edits that turn `a` into `b`, where swapping two neighbours is one and case is free.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> before(b.size() + 1);
    std::vector<std::size_t> last = before;
    std::vector<std::size_t> row = before;
    std::iota(row.begin(), row.end(), 0);
    const auto same = [&](std::size_t i, std::size_t j) { return to_lower(a[i - 1]) == to_lower(b[j - 1]); };
    for (std::size_t i = 1; i <= a.size(); ++i) {
        std::swap(before, last);
        std::swap(last, row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (same(i, j) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) {
                row[j] = std::min(row[j], before[j - 2] + 1);
            }
        }
    }
    return row.back();
}

} // namespace

std::string lowered(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), to_lower);
    return result;
}

std::string_view take_line(std::string_view& text) {
    // In pieces, so that a file with only one kind of line end is not searched to its end for the other.
    constexpr std::size_t piece_size = 256;
    std::size_t length = 0;
    for (std::size_t found = piece_size; found == piece_size; length += found) {
        const std::string_view piece = text.substr(length, piece_size);
        found = std::min({piece.find('\n'), piece.find('\r'), piece.size()});
    }
    const std::string_view line = text.substr(0, length);
    text.remove_prefix(length);
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    return line;
}

std::string suggestion(std::string_view typed, std::span<const std::string_view> names) {
    constexpr std::size_t longest = 100;
    std::size_t best = std::min<std::size_t>((typed.size() + 2) / 3, 3) + 1;
    std::string_view nearest;
    for (const std::string_view name : names) {
        if (!typed.empty() && best > 0 && name != typed && file_name(name) == typed) {
            best = 0;
            nearest = name;
        }
        const auto [shorter, longer] = std::minmax({typed.size(), name.size()});
        if (name.empty() || longer > longest || longer - shorter >= best) {
            continue;
        }
        if (const std::size_t distance = edit_distance(typed, name); distance < best) {
            best = distance;
            nearest = name;
        }
    }
    return nearest.empty() ? "" : fmt::format("; did you mean `{}`?", nearest);
}

} // namespace animc
