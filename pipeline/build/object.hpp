// Compiled sources in a file, for build systems that compile and link in separate steps.
#pragma once

#include "compiler/model/unit.hpp"

namespace animc {

void write_object(const std::string& path, const std::vector<Unit>& units);

/// The units of all the objects, as one build of their sources would have them.
std::vector<Unit> read_objects(std::span<const std::string> paths);

} // namespace animc
