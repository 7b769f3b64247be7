// One pack from its sources: discover, compile, link, emit, write.
#pragma once

#include "pipeline/build/compile_sources.hpp"
#include "pipeline/build/object.hpp"
#include "pipeline/diagnostics/render.hpp"

namespace animc {

/// A build that ends the process need not free its memory.
enum class Afterwards : bool { go_on, exit };

/// Paths are from the working folder.
struct BuildRequest {
    PackSpec pack;
    Settings settings;
    EmitOptions emit;
    std::string output, depfile, header, baseline;
    std::optional<std::string> cache_folder;
    TextStyle style;
    bool explains = false;
    bool denies_warnings = false;
    Afterwards afterwards = Afterwards::go_on;
};

struct BuildResult {
    bool succeeded = false;
    bool was_current = false;
    Outcome outcome;
};

/// Shows the diagnostics and a summary. The output is touched only if there are no errors.
BuildResult build_pack(const Project& project, const BuildRequest& request, Monitor& monitor);

/// The second half of a build, from units that were compiled elsewhere.
BuildResult link_pack(const Project& project, const BuildRequest& request, Object object, Monitor& monitor);

/// Of the manifest as it was parsed, so that an edit since then counts.
Stamp manifest_stamp(const Project& project);

/// "2 errors, 1 warning", or nothing.
std::string tally(std::size_t errors, std::size_t warnings, std::size_t notes = 0);

/// Throws unless something was found to compile, or to complain of.
std::size_t count_sources(std::span<const Unit> units, const Diagnostics& diagnostics);

} // namespace animc
