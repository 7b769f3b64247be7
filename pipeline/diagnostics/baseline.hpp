// A list of the findings that a project has accepted for now. Each line is a path, a rule and a fingerprint.
#pragma once

#include "pipeline/diagnostics/finding.hpp"

namespace animc {

/// Findings that make a source impossible to compile are left out.
std::string to_baseline(const Findings& findings, const Project& project);

/// Each line of the baseline excuses one finding.
void drop_known(std::string_view baseline, const Project& project, Findings& findings);

} // namespace animc
