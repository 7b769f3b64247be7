#include "pipeline/diff/description.hpp"

#include "formats/common/text.hpp"

#include <xxhash.h>

#include <algorithm>
#include <map>

namespace animc::diff {
namespace {

constexpr std::size_t absent = SIZE_MAX;

struct Pair {
    std::size_t before, after;
};

// Any edit costs less than a removal and an addition.
constexpr unsigned gap_cost = 2;
constexpr unsigned dearest_edit = 3;

unsigned edit_cost(const Item& before, const Item& after) {
    unsigned cost = before.name == after.name ? 0 : dearest_edit;
    for (std::size_t field = 0; field < before.fields.size() && cost < dearest_edit; ++field) {
        cost += before.fields[field] == after.fields[field] ? 0U : 1U;
    }
    return cost;
}

/// The cheapest edit that stays near the diagonal, last pair first. Past a budget, items pair by their places.
std::vector<Pair> align(std::span<const Item> before, std::span<const Item> after) {
    constexpr std::size_t slack = 32;
    constexpr std::size_t most_cells = std::size_t{1} << 24U;
    enum class Step : std::uint8_t { edit, removal, addition };
    const std::size_t below = before.size() - std::min(before.size(), after.size()) + slack;
    const std::size_t above = after.size() - std::min(before.size(), after.size()) + slack;
    const std::size_t width = below + above + 1;
    std::vector<Pair> pairs;
    if ((before.size() + 1) * width > most_cells) {
        for (std::size_t index = std::max(before.size(), after.size()); index-- > 0;) {
            pairs.push_back({index < before.size() ? index : absent, index < after.size() ? index : absent});
        }
        return pairs;
    }
    constexpr std::size_t unreached = SIZE_MAX / 2;
    std::vector<Step> steps((before.size() + 1) * width);
    std::vector<std::size_t> costs(width + 1, unreached); // by diagonal; each row overwrites the last
    for (std::size_t row = 0; row <= before.size(); ++row) {
        for (std::size_t column = row - std::min(row, below); column <= std::min(after.size(), row + above); ++column) {
            const std::size_t lane = column + below - row;
            const std::size_t edit =
                row > 0 && column > 0 ? costs[lane] + edit_cost(before[row - 1], after[column - 1]) : unreached;
            const std::size_t removal = row > 0 ? costs[lane + 1] + gap_cost : unreached;
            const std::size_t addition = column > 0 && lane > 0 ? costs[lane - 1] + gap_cost : unreached;
            costs[lane] = row == 0 && column == 0 ? 0 : std::min({edit, removal, addition});
            steps[row * width + lane] = costs[lane] == addition  ? Step::addition
                                        : costs[lane] == removal ? Step::removal
                                                                 : Step::edit;
        }
    }
    for (std::size_t row = before.size(), column = after.size(); row > 0 || column > 0;) {
        const Step step = steps[row * width + column + below - row];
        pairs.push_back({step == Step::addition ? absent : --row, step == Step::removal ? absent : --column});
    }
    return pairs;
}

/// Leaves out the equal items at both ends.
std::vector<Pair> differing_pairs(std::span<const Item> before, std::span<const Item> after) {
    const auto equal = [](const Item& a, const Item& b) { return a.fields == b.fields; };
    const std::size_t shorter = std::min(before.size(), after.size());
    std::size_t head = 0;
    while (head < shorter && equal(before[head], after[head])) {
        ++head;
    }
    std::size_t tail = 0;
    while (head + tail < shorter && equal(before[before.size() - 1 - tail], after[after.size() - 1 - tail])) {
        ++tail;
    }
    if (head + tail == std::max(before.size(), after.size())) {
        return {};
    }
    std::vector<Pair> pairs =
        align(before.subspan(head, before.size() - head - tail), after.subspan(head, after.size() - head - tail));
    std::ranges::reverse(pairs);
    for (Pair& pair : pairs) {
        pair = {pair.before == absent ? absent : pair.before + head, pair.after == absent ? absent : pair.after + head};
    }
    return pairs;
}

Change field_change(const Field& before, const Field& after) {
    Change change = changed("", after.label, before.value, after.value);
    if (after.is_flag) {
        change.text = fmt::format("{} {}", after.value.empty() ? "no longer" : "now", after.label);
    } else if (before.value == after.value) {
        change.text = fmt::format("{} changed", after.label);
    }
    return change;
}

/// Its first few values that are not plain defaults.
std::string summary_of(const Item& item) {
    constexpr std::size_t most = 5;
    std::vector<std::string> parts;
    for (const Field& field : item.fields) {
        const bool says_little = field.value.find_first_not_of("0[], ") == std::string::npos ||
                                 field.value.starts_with("0 ") || field.value.starts_with("[1, 1");
        if (!says_little && field.label != "name" && parts.size() < most) {
            parts.push_back(field.is_flag ? std::string(field.label) : fmt::format("{} {}", field.label, field.value));
        }
    }
    return fmt::to_string(fmt::join(parts, ", "));
}

std::string place_of(const List& list, std::size_t first, std::size_t last) {
    const auto name = [&list](std::size_t index) {
        if (const std::string_view given = trim(list.items[index].name); !given.empty()) {
            return std::string(given);
        }
        return list.first_letter != 0 && index < 26 ? std::string(1, static_cast<char>(list.first_letter + char(index)))
                                                    : fmt::to_string(index);
    };
    return first == last ? fmt::format("{} {}", list.noun, name(first))
                         : fmt::format("{}s {}-{}", list.noun, name(first), name(last));
}

void compare_lists(const List& before, const List& after, Changes& changes) {
    // Neighbours that change alike share a line.
    struct Run {
        Change change;
        const List* list;
        std::size_t first, last;
    };
    std::vector<Run> runs;
    std::map<std::string, std::size_t> latest; // by text
    const auto note = [&](const List& list, std::size_t index, Change change) {
        const auto [found, is_new] = latest.try_emplace(change.text);
        if (!is_new && runs[found->second].last + 1 == index && list.items[index].name.empty()) {
            runs[found->second].last = index;
        } else {
            found->second = runs.size();
            runs.push_back({std::move(change), &list, index, index});
        }
    };
    const auto with_summary = [](std::string_view verb, const std::string& summary) {
        return summary.empty() ? std::string(verb) : fmt::format("{} ({})", verb, summary);
    };
    for (const auto [was, now] : differing_pairs(before.items, after.items)) {
        if (was == absent) {
            const std::string summary = summary_of(after.items[now]);
            note(after, now, {.now = summary, .text = with_summary("added", summary)});
        } else if (now == absent) {
            const std::string summary = summary_of(before.items[was]);
            note(before, was, {.was = summary, .text = with_summary("removed", summary)});
        } else {
            for (std::size_t field = 0; field < after.items[now].fields.size(); ++field) {
                if (before.items[was].fields[field] != after.items[now].fields[field]) {
                    note(after, now, field_change(before.items[was].fields[field], after.items[now].fields[field]));
                }
            }
        }
    }
    for (Run& run : runs) {
        run.change.place = place_of(*run.list, run.first, run.last);
        run.change.text = fmt::format("{}: {}", run.change.place, run.change.text);
        changes.push_back(std::move(run.change));
    }
}

} // namespace

Change changed(std::string place, std::string_view field, std::string was, std::string now) {
    std::string text = fmt::format("{}{}{} {}, was {}", place, place.empty() ? "" : ": ", field,
                                   now.empty() ? "none" : now, was.empty() ? "none" : was);
    return {std::move(place), std::string(field), std::move(was), std::move(now), std::move(text)};
}

void compare_descriptions(const Description& before, const Description& after, Changes& changes) {
    for (std::size_t field = 0; field < after.whole.fields.size(); ++field) {
        if (before.whole.fields[field] != after.whole.fields[field]) {
            changes.push_back(field_change(before.whole.fields[field], after.whole.fields[field]));
        }
    }
    for (std::size_t list = 0; list < after.lists.size(); ++list) {
        compare_lists(before.lists[list], after.lists[list], changes);
    }
}

std::uint64_t digest_of(std::span<const std::byte> bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::uint64_t digest_of(const Description& description) {
    std::uint64_t digest = 0;
    const auto add = [&digest](const Item& item) {
        for (const Field& field : item.fields) {
            digest = digest_of(std::as_bytes(std::span(field.value)), digest + field.digest);
        }
    };
    add(description.whole);
    for (const List& list : description.lists) {
        digest += list.items.size();
        std::ranges::for_each(list.items, add);
    }
    return digest;
}

} // namespace animc::diff
