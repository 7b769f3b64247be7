#pragma once

#include "pipeline/diagnostics/finding.hpp"

#include <set>

namespace animc {

inline constexpr std::array rules_with_gameplay_fixes{Rule::omf_ignored_tag, Rule::throw_shadowed,
                                                      Rule::throw_angle_in_degrees};

struct FixedFile {
    std::string path; // from the root
    std::string before, after;
    std::size_t fix_count = 0;
};

/// Applies the findings' safe fixes, and the gameplay fixes of the rules in `also`, to copies of their files. Each
/// copy is compiled again, and dropped with a warning if a safe fix changed an asset or any fix broke the file.
std::vector<FixedFile> plan_fixes(const Findings& findings, const std::set<Rule>& also, const Project& project);

/// Throws if the file has changed since it was read.
void write_fix(const FixedFile& fix, const Project& project);

std::string unified_diff(const FixedFile& fix, const Project& project);

} // namespace animc
