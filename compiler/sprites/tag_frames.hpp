#pragma once

#include "compiler/model/diagnostic.hpp"
#include "formats/aseprite/sheet.hpp"

namespace animc::sprites {

/// For each tag, its frames in the sheet. A tag whose frames cannot be found is reported, and has none.
std::vector<std::vector<std::size_t>> resolve_tag_frames(const aseprite::Sheet& sheet, const Reporter& report);

} // namespace animc::sprites
