#pragma once

#include "compiler/skeletal/skeleton.hpp"
#include "formats/oni/instances.hpp"

namespace animc::oni {

/// Finds each part's parent from the child and sibling links, as the game does. Gives nothing if they form no tree.
std::optional<std::vector<BoneDraft>> resolve_body(const Body& body, const Reporter& report);

} // namespace animc::oni
