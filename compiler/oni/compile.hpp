#pragma once

#include "compiler/compilation.hpp"

namespace animc {

void compile_oni_xml(Compilation& compilation);
void compile_oni_collada(Compilation& compilation);
void compile_oni_binary(Compilation& compilation);

} // namespace animc
