#pragma once

#include "compiler/compilation.hpp"

namespace animc {

void compile_gltf(Compilation& compilation);

} // namespace animc
