// What the commands that read sources have in common.
#pragma once

#include "pipeline/cli/command.hpp"
#include "pipeline/project/project.hpp"

namespace animc {

/// `own`, followed by the shared options.
std::vector<Option> with_source_options(std::vector<Option> own);

/// Shows the manifest's errors, if it has any, and ends the command.
void require_sound_manifest(const Project& project);

Settings settings_for(const PackSpec& pack, const Project& project, const Arguments& arguments);
Profile profile_for(const PackSpec& pack, const Project& project, const Arguments& arguments);
unsigned thread_count(const Arguments& arguments);
/// From the working folder; empty for none.
std::string baseline_path(const Project& project, const Arguments& arguments);
/// A path that the manifest gives, from the working folder.
std::string manifest_relative(const Project& project, const std::string& path);

} // namespace animc
