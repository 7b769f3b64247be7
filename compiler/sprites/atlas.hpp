#pragma once

#include "compiler/compilation.hpp"
#include "formats/aseprite/sheet.hpp"

namespace animc::sprites {

inline constexpr std::string_view without_images_help = "--no-images builds without pixels";

/// Decodes a PNG into an image, or reports why it cannot. `needs_pixels` decodes it even where a check would do.
std::optional<Content> load_image(const File& png, Compilation& compilation, bool needs_pixels = false);

/// Finds and decodes the atlas of a sheet. `albedo` names one that is to be used in its place.
std::optional<Content> load_atlas(const aseprite::Sheet& sheet, const Reporter& sheet_report,
                                  const std::optional<Reference>& albedo, Compilation& compilation, bool needs_pixels);

aseprite::Rect size_of(const Content& image);

} // namespace animc::sprites
