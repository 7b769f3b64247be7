#pragma once

#include "pipeline/diagnostics/finding.hpp"

namespace animc {

struct TextStyle {
    bool color = false;
    bool folds = true; // many warnings and notes into a few of each rule
};

/// GCC's form, with the source line and a caret.
std::string render_text(const Findings& findings, TextStyle style);
std::string render_msvc(const Findings& findings);
std::string render_json(const Findings& findings);

// These two give paths from the top of the repository, as GitHub wants them.
std::string render_github(const Findings& findings, const Project& project);
std::string render_sarif(const Findings& findings, const Project& project);

} // namespace animc
