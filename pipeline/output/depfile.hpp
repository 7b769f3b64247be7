#pragma once

#include <span>
#include <string>

namespace animc {

/// A file that never exists, so a rule that depends on it runs every time.
inline constexpr std::string_view always_run = "animc-always-run";

/// Whether Make, CMake and Ninja all read a path rightly.
bool fits_depfile(std::string_view path);

/// A rule for `target`, and an empty rule for each input, so that deleting one does not stop Make. An input that does
/// not fit is replaced by `always_run`.
std::string depfile_text(std::string_view target, std::span<const std::string> inputs);

} // namespace animc
