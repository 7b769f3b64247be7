// The rules of configs/rules.yaml.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace animc {

enum class Rule : std::uint8_t {
#include "configs/rule_ids.inc"
};

enum class Level : std::uint8_t { off, note, warning, error };
inline constexpr std::array<std::string_view, 4> level_names{"off", "note", "warning", "error"};

struct RuleInfo {
    std::string_view name;
    Level level;
    bool fixed;
    std::string_view summary, reason, bad, good;
};

std::span<const RuleInfo> all_rules();
const RuleInfo& info(Rule rule);
std::optional<Rule> find_rule(std::string_view name);

/// Says that there is no such rule, and which is nearest.
std::string no_such_rule(std::string_view name);

inline std::string_view name_of(Level level) {
    return level_names[static_cast<std::size_t>(level)];
}

} // namespace animc
