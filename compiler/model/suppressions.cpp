#include "compiler/model/suppressions.hpp"

#include "formats/common/text.hpp"

namespace animc {
namespace {

constexpr std::string_view marker = "animc:";

struct Comment {
    std::vector<std::string_view> rules;
    bool covers_file = false;
    bool stands_alone = false;
};

/// The names end where a reason starts, at `--` or any other punctuation.
std::vector<std::string_view> names_in(std::string_view list) {
    const auto is_listed = [](char c) {
        return is_digit(c) || is_letter(c) || is_blank(c) || c == '-' || c == '_' || c == ',';
    };
    list = list.substr(0, std::min(list.find("--"), list.find(" - ")));
    list = {list.begin(), std::ranges::find_if_not(list, is_listed)};
    std::vector<std::string_view> names;
    while (!list.empty()) {
        const std::string_view name = list.substr(0, list.find_first_of(", \t"));
        if (!name.empty()) {
            names.push_back(name);
        }
        list.remove_prefix(std::min(name.size() + 1, list.size()));
    }
    return names;
}

Comment comment_in(std::string_view line) {
    const std::size_t start = line.rfind(marker);
    const std::string_view before = trim(line.substr(0, start));
    if (start == std::string_view::npos ||
        !(before.ends_with('#') || before.ends_with(';') || before.ends_with("<!--"))) {
        return {};
    }
    std::string_view rest = line.substr(start + marker.size());
    const std::string_view verb = take_word(rest);
    if (verb != "allow" && verb != "allow-file") {
        return {};
    }
    return {names_in(rest), verb == "allow-file",
            before == "<!--" || before.find_first_not_of("#;") == std::string_view::npos};
}

/// Every text source is searched, and in the large ones, which are XML, a colon is far rarer than an `a`.
bool has_marker(std::string_view text) {
    for (std::size_t colon = 0; (colon = text.find(':', colon + 1)) != std::string_view::npos;) {
        if (text.substr(0, colon + 1).ends_with(marker)) {
            return true;
        }
    }
    return false;
}

} // namespace

Suppressions::Suppressions(std::string_view text) : text_(text) {
    if (!has_marker(text)) {
        return;
    }
    std::vector<std::string_view> waiting; // Comments that stand alone may be stacked above one line.
    for (std::size_t number = 1; !text.empty() || !waiting.empty(); ++number) {
        const Comment comment = comment_in(take_line(text));
        for (const std::string_view rule : comment.rules) {
            if (comment.covers_file) {
                rules_by_line_.emplace(every_line, rule);
            } else {
                waiting.push_back(rule);
            }
        }
        if (!comment.stands_alone) {
            for (const std::string_view rule : waiting) {
                rules_by_line_.emplace(number, rule);
            }
            waiting.clear();
        }
    }
}

bool Suppressions::allows(std::string_view rule, std::size_t line) const {
    return std::ranges::any_of(std::array{line, every_line}, [&](std::size_t covered) {
        const auto [first, last] = rules_by_line_.equal_range(covered);
        return std::any_of(first, last, [rule](const auto& allowed) { return allowed.second == rule; });
    });
}

void Suppressions::report_unknown_rules(const Reporter& report) const {
    for (const auto& [line, rule] : rules_by_line_) {
        if (!find_rule(rule)) {
            report(Rule::unknown_rule, span_in(text_, rule), "{}", no_such_rule(rule));
        }
    }
}

} // namespace animc
