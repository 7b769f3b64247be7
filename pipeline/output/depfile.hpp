#pragma once

#include <span>
#include <string>

namespace animc {

/// Whether Make, CMake and Ninja all read a path rightly.
bool fits_depfile(std::string_view path);

/// A rule for `target`, and an empty rule for each input, so that deleting one does not stop Make. An input that does
/// not fit is replaced by a file that never exists, which makes the rule run every time.
std::string depfile_text(std::string_view target, std::span<const std::string> inputs);

} // namespace animc
