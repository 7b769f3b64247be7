#pragma once

#include "compiler/compilation.hpp"
#include "formats/native/anim_yaml.hpp"

namespace animc::native {

/// Adds a document's fighter or scene, strings, clips and images. They must be the source's first assets.
void add_sprites(const Document& document, Compilation& compilation);

} // namespace animc::native
