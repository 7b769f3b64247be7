#pragma once

#include "compiler/omf/script.hpp"

namespace animc::omf {

/// Checks all that a normalised string shows by itself.
void validate(const Script& script, bool wiki_semantics);

/// Beside mrx or mry, mm is a margin and selects nothing.
bool has_random_spawn(std::span<const Tag> tags);

} // namespace animc::omf
