#pragma once

#include "compiler/model/diagnostic.hpp"

namespace animc {

/// Checks what a throw's own numbers show. How it fares among its moveset's ancestors is for linking to find.
void validate_throw(Located<float> distance, Located<float> angle, bool editable, const Reporter& report);

} // namespace animc
