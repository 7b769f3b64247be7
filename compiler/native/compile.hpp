#pragma once

#include "compiler/compilation.hpp"

namespace animc {

void compile_native(Compilation& compilation);

} // namespace animc
