#pragma once

#include "compiler/compilation.hpp"
#include "formats/omf/game_file.hpp"

namespace animc {

void compile_omf_strings(Compilation& compilation);
void compile_omf_fighter(Compilation& compilation);
void compile_omf_scene(Compilation& compilation);

namespace omf {

/// The pictures of a fighter or scene.
struct Art {
    std::vector<std::vector<animpack_omf_sprite>> places; // by animation, then by sprite
    std::optional<Content> background, sprites;
};

// For other sources that hold the same. Their strings must point into the source's text.

/// Its assets must be the source's first. Without `tick_ms`, the kind of file and its name set the tick.
void add_game_file(const GameFile& file, Art art, std::optional<std::uint32_t> tick_ms, Compilation& compilation);
void add_string(const Reference& name, std::string_view text, Compilation& compilation);

} // namespace omf

} // namespace animc
