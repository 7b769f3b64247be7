#pragma once

#include "compiler/compile.hpp"
#include "pipeline/cache/stamp.hpp"
#include "pipeline/project/project.hpp"

namespace animc {

struct Source {
    std::string path; // from the root
    Origin origin = Origin::found;
    bool is_outside = false; // a search reached it through a link that leaves the project
};

struct Discovery {
    std::vector<Source> sources; // in name order, each once
    std::vector<Stamp> folders;
    Diagnostics diagnostics;
};

/// Finds the files that may be sources of a pack, by their extensions.
Discovery discover(const Project& project, const PackSpec& pack, const Stamper& stamper, const Workers& workers);

} // namespace animc
