#pragma once

#include <optional>
#include <string_view>

namespace animc {

class Yaml;

/// A length as people write it, in metres: "1 mm", "2.54cm", or "dm" for one of them. 0 needs no unit.
std::optional<double> parse_metres(std::string_view text);

// Both give metres, and throw FormatError.
double read_unit(const Yaml& node);
double read_tolerance(const Yaml& node);

inline constexpr std::string_view length_units = "mm, cm, dm, m, in or ft";

} // namespace animc
