#include "formats/common/length.hpp"

#include "formats/common/yaml.hpp"

namespace animc {

std::optional<double> parse_metres(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, double>, 6> units{
        {{"mm", 0.001}, {"cm", 0.01}, {"dm", 0.1}, {"m", 1}, {"in", 0.0254}, {"ft", 0.3048}}};
    text = trim(text);
    for (const auto& [unit, metres] : units) {
        if (ends_ignoring_case(text, unit)) {
            const std::string_view number = trim(text.substr(0, text.size() - unit.size()));
            const std::optional<double> count = number.empty() ? 1 : parse_number<double>(number);
            const bool is_sane = count && (*count == 0 || (*count * metres >= 1e-9 && *count * metres <= 1e6));
            return is_sane ? std::optional(*count * metres) : std::nullopt;
        }
    }
    return parse_number<double>(text) == 0 ? std::optional(0.0) : std::nullopt;
}

double read_unit(const Yaml& node) {
    const double metres = parse_metres(node.text()).value_or(0);
    if (metres == 0) {
        throw malformed(node.at(), "expected a unit, such as {}", length_units);
    }
    return metres;
}

double read_tolerance(const Yaml& node) {
    const std::optional<double> metres = parse_metres(node.text());
    if (!metres) {
        throw malformed(node.at(), "expected 0, or a length in {}", length_units);
    }
    return *metres;
}

} // namespace animc
