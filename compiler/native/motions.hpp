#pragma once

#include "compiler/compilation.hpp"
#include "formats/native/anim_yaml.hpp"

namespace animc::native {

/// The document's skeletons must have been added.
void add_motions(const Document& document, Compilation& compilation);

} // namespace animc::native
