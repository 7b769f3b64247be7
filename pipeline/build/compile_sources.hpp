#pragma once

#include "pipeline/build/monitor.hpp"
#include "pipeline/cache/cache.hpp"
#include "pipeline/project/discovery.hpp"

namespace animc {

/// How one source came to be compiled.
struct Provenance {
    std::string path;
    std::vector<Stamp> stamps;
    std::string reason;         // why it was compiled; empty if the cache had it
    std::string archived;       // for the cache, if that lacks it as it is now
    std::string_view unchanged; // or else what the cache has
};

struct CompiledSources {
    std::vector<Unit> units; // in name order
    std::vector<Provenance> provenance;
    std::vector<Stamp> folders;
    Diagnostics diagnostics;
    std::vector<std::string> skeleton_sources; // those among which an obvious skeleton was looked for
};

/// Finds and compiles a pack's sources in parallel, with whatever they import. `cache` may be null.
CompiledSources compile_sources(const Project& project, const PackSpec& pack, const Settings& settings,
                                const Stamper& stamper, const Cache* cache, Monitor& monitor);

/// An outcome that so far only lists what was read.
Outcome inputs_of(const CompiledSources& sources);

} // namespace animc
