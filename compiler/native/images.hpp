#pragma once

#include "compiler/compilation.hpp"
#include "formats/native/anim_yaml.hpp"

namespace animc::native {

/// For all the `images` of one source, as each may name the same small PNG.
inline constexpr std::size_t most_image_bytes = std::size_t{1} << 29U;

/// Reads the image's PNGs, and takes their bytes off `room`. Gives nothing, and reports why, if one cannot be used.
std::optional<Content> load_image(const Image& image, std::size_t& room, Compilation& compilation);

} // namespace animc::native
