// Compiled sources in a file, for build systems that compile and link in separate steps.
#pragma once

#include "compiler/model/unit.hpp"

namespace animc {

struct Object {
    std::vector<Unit> units;
    Diagnostics diagnostics; // for the link to judge, as a build would
    std::vector<std::string> skeleton_sources{};
};

void write_object(const std::string& path, const Object& object);

/// From what lies under the checksum. Nothing if it is not sound.
std::optional<Object> parse_object(std::string_view content);

/// All the objects as one, as a single compilation of their sources would have made it.
Object read_objects(std::span<const std::string> paths);

} // namespace animc
