#pragma once

#include "pipeline/project/project.hpp"
#include "pipeline/system/workers.hpp"

namespace animc {

/// Both count from 1, and columns count characters.
struct Position {
    std::size_t line = 0, column = 0;
};

/// The piece of a line that is shown under a message, cut at the place.
struct Snippet {
    std::string before, marked, after;
};

/// A diagnostic as the project sees it.
struct Finding {
    Diagnostic diagnostic;
    Level level = Level::off;
    std::string shown_path;
    std::optional<Position> position; // in a text file
    std::size_t end_column = 0;
    std::size_t display_column = 0; // as GCC counts: cells, with tab stops every 8
    std::optional<Snippet> snippet;
    std::uint64_t fingerprint = 0; // stays the same when lines move

    [[nodiscard]] std::string_view rule_name() const { return info(diagnostic.rule).name; }
};

using Findings = std::vector<Finding>;

/// Orders diagnostics, gives them their levels and places, and drops those that are off or allowed by a comment.
Findings to_findings(Diagnostics diagnostics, const Project& project, const Workers& workers = Workers(1));

std::size_t count_at(const Findings& findings, Level level);

} // namespace animc
