#pragma once

#include "compiler/compilation.hpp"

namespace animc {

void compile_anm(Compilation& compilation);
void compile_dff(Compilation& compilation);
void compile_ifp(Compilation& compilation);

} // namespace animc
