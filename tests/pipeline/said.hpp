#pragma once

#include "tests/support/workspace.hpp"

#include <ostream>

namespace animc::test {

/// All that a run says, less the size and time in a build's summary, which vary with zstd and the machine.
struct Said {
    int status = 0;
    std::string out, err;

    bool operator==(const Said&) const = default;
};

std::ostream& operator<<(std::ostream& stream, const Said& said);

Said said(const Workspace& work, const std::string& command);

/// Status 2, with this one error.
Said refusal(const std::string& message);

Words asset_names(const Workspace& work, const std::string& pack = "out.animpack");

/// The ways in which editors save the same text.
std::vector<std::pair<std::string, std::string>> saved_forms(const std::string& ascii);

} // namespace animc::test
