// The chunks of an .ase file that hold pixels or tiles.
#pragma once

#include "formats/aseprite/document.hpp"
#include "formats/common/byte_reader.hpp"

namespace animc::aseprite {

/// Adds a cel to the last frame, unless it is empty or hidden. Returns whether it did.
bool read_cel(ByteReader& in, Document& file, FormatErrors& errors);
void read_tileset(ByteReader& in, Document& file);

} // namespace animc::aseprite
