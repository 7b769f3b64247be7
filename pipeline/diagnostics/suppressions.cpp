#include "pipeline/diagnostics/suppressions.hpp"

#include "formats/common/text.hpp"

namespace animc {
namespace {

constexpr std::string_view marker = "animc:";

} // namespace

Suppressions::Suppressions(std::string_view text) {
    if (text.find(marker) == std::string_view::npos) {
        return;
    }
    for (std::size_t number = 1; !text.empty(); ++number) {
        read_line(take_line(text), number);
    }
}

void Suppressions::read_line(std::string_view line, std::size_t number) {
    const std::size_t start = line.rfind(marker);
    const std::string_view before = trim(line.substr(0, start));
    if (start == std::string_view::npos ||
        !(before.ends_with('#') || before.ends_with(';') || before.ends_with("<!--"))) {
        return;
    }
    std::string_view rest = line.substr(start + marker.size());
    rest = rest.substr(0, rest.find("-->"));
    const std::string_view verb = take_word(rest);
    if (verb != "allow" && verb != "allow-file") {
        return;
    }
    const bool stands_alone = before == "<!--" || before.find_first_not_of("#;") == std::string_view::npos;
    const std::size_t covered = verb == "allow-file" ? every_line : number + (stands_alone ? 1 : 0);
    while (!rest.empty()) {
        const std::string_view rule = rest.substr(0, rest.find_first_of(", \t"));
        allowed_.emplace(covered, rule);
        rest.remove_prefix(std::min(rule.size() + 1, rest.size()));
    }
}

bool Suppressions::allows(std::string_view rule, std::size_t line) const {
    return allowed_.contains({line, rule}) || allowed_.contains({every_line, rule});
}

} // namespace animc
