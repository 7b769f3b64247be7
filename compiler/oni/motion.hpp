#pragma once

#include "compiler/compilation.hpp"
#include "formats/oni/instances.hpp"

namespace animc::oni {

/// The animation must be valid and normalised.
void lower_motion(const Animation& animation, Compilation& compilation);

animpack_throw lower_throw(const Throw& thrown);

/// Adds what only a TRAM has.
void add_fields(const Animation& from, Content& motion);

} // namespace animc::oni
