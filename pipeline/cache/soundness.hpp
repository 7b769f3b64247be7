// A checksum finds accidents, but objects and caches also travel between machines. So what is read back from them is
// checked for all that linking and emitting take on trust.
#pragma once

#include "compiler/model/unit.hpp"

namespace animc {

bool is_sound(const Diagnostics& diagnostics);
bool is_sound(const Unit& unit);

} // namespace animc
