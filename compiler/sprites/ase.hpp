#pragma once

#include "compiler/compilation.hpp"
#include "formats/aseprite/sheet.hpp"

namespace animc::sprites {

struct SheetWithAtlas {
    aseprite::Sheet sheet;
    std::optional<Content> atlas;
};

/// Does what Aseprite's export would, or reports why it cannot.
std::optional<SheetWithAtlas> load_ase(std::string_view bytes, const Settings& settings, const Reporter& report);

bool is_ase(std::string_view path);

} // namespace animc::sprites
