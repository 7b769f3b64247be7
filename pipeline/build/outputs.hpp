// The files that a build writes.
#pragma once

#include "pipeline/build/build.hpp"

namespace animc {

/// Of any version, and even a damaged one.
bool is_pack(const std::string& path);

/// A file's bytes, if they have this size and hash.
std::optional<system::FileBytes> read_if_same(const std::string& path, std::uint64_t size, std::uint64_t hash);

/// Throws if the path could be a source, or is a file of the kind that sources refer to.
void refuse_source_as_output(const std::string& path);
/// Throws if anything but a pack or a header of ids is at the path. A manifest may come from a stranger.
void refuse_other_file_as_output(const std::string& path);
void refuse_to_overwrite_inputs(const Project& project, const BuildRequest& request, const Outcome& outcome);

void check_depfile_names(const Project& project, const BuildRequest& request, const Outcome& outcome,
                         Diagnostics& diagnostics);

/// The header and the depfile, where they are asked for. They go before the pack, because Make takes a new pack to mean
/// that the whole rule is done.
void write_side_outputs(const Project& project, const BuildRequest& request, const Outcome& outcome,
                        std::string_view pack);
void write_pack(const BuildRequest& request, std::string_view pack);
/// With a depfile, gives the pack a time that tells Make the truth.
void date_pack(const Project& project, const BuildRequest& request, const BuildResult& result);

} // namespace animc
