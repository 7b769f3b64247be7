#pragma once

#include "compiler/compilation.hpp"
#include "formats/native/anim_yaml.hpp"

namespace animc::native {

/// Reads the image's PNGs. Gives nothing, and reports why, if one cannot be used.
std::optional<Content> load_image(const Image& image, Compilation& compilation);

} // namespace animc::native
