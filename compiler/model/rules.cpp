#include "compiler/model/rules.hpp"

#include "formats/common/text.hpp"

namespace animc {
namespace {

constexpr auto rule_table = std::to_array<RuleInfo>({
#include "configs/rules.inc"
});

} // namespace

std::span<const RuleInfo> all_rules() {
    return rule_table;
}

const RuleInfo& info(Rule rule) {
    return rule_table[static_cast<std::size_t>(rule)];
}

std::optional<Rule> find_rule(std::string_view name) {
    const auto* found = std::ranges::find(rule_table, name, &RuleInfo::name);
    return found == rule_table.end() ? std::nullopt : std::optional(static_cast<Rule>(found - rule_table.begin()));
}

std::string no_such_rule(std::string_view name) {
    std::array<std::string_view, rule_table.size()> names;
    std::ranges::transform(rule_table, names.begin(), &RuleInfo::name);
    return fmt::format("there is no rule `{}`{}", name, suggestion(name, names));
}

} // namespace animc
