// The files that a build writes.
#pragma once

#include "pipeline/build/build.hpp"

namespace animc {

/// Of any version, and even a damaged one.
bool is_pack(const std::string& path);

/// Whether a file has this size and hash.
bool holds(const std::string& path, std::uint64_t size, std::uint64_t hash);

/// Leaves a file that already has these bytes alone, which spares whatever depends on it.
void write_if_changed(const std::string& path, std::string_view bytes);

/// Throws if the path could be a source, or is a file of the kind that sources refer to.
void refuse_source_as_output(const std::string& path);
/// Throws if the path holds anything but a pack or a header of ids. A manifest may come from a stranger.
void refuse_other_file_as_output(const std::string& path);
void refuse_to_overwrite_inputs(const Project& project, const BuildRequest& request, const Outcome& outcome);

void check_depfile_names(const Project& project, const BuildRequest& request, const Outcome& outcome,
                         Diagnostics& diagnostics);

/// The header and the depfile, where they are asked for.
void write_side_outputs(const Project& project, const BuildRequest& request, const Outcome& outcome);

} // namespace animc
