#pragma once

#include "compiler/skeletal/skeleton.hpp"
#include "formats/renderware/dff.hpp"

namespace animc::renderware {

/// Resolves a clump's skeletons: one for each HAnim hierarchy, or else the bare tree of frames.
std::vector<std::vector<BoneDraft>> resolve_skeletons(const Clump& clump, const Reporter& report);

} // namespace animc::renderware
