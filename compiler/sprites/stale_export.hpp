#pragma once

#include "compiler/sprites/sheet.hpp"

namespace animc::sprites {

/// The names that the source of an export may have beside it.
std::vector<std::string> ase_names_for(std::string_view export_path);

/// Looks for the source of an export, and makes it part of this unit, so that it is not compiled as well. There is no
/// result for a Git LFS pointer, as a checkout often fetches only the exports.
std::optional<File> claim_source(std::string_view from, std::span<const std::string> names, Compilation& compilation);

/// Warns of the first difference between an export and the .ase file that it came from. Pixels count if there is an
/// atlas, which must be decoded.
void compare_with_source(const ResolvedSheet& exported, const std::optional<Content>& atlas, const File& source,
                         const Reporter& report);

} // namespace animc::sprites
