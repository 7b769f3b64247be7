#pragma once

#include "compiler/compilation.hpp"

namespace animc {

void compile_omf_strings(Compilation& compilation);
void compile_omf_fighter(Compilation& compilation);
void compile_omf_scene(Compilation& compilation);

} // namespace animc
