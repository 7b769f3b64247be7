#pragma once

#include "compiler/compilation.hpp"

namespace animc {

void compile_aseprite(Compilation& compilation);
void compile_kandria(Compilation& compilation);

} // namespace animc
