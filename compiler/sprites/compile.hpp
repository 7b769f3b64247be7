#pragma once

#include "compiler/compilation.hpp"

namespace animc {

void compile_ase(Compilation& compilation);
void compile_sheet(Compilation& compilation);
void compile_kandria(Compilation& compilation);

} // namespace animc
