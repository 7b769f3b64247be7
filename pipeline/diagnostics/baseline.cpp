#include "pipeline/diagnostics/baseline.hpp"

#include "formats/common/encoding.hpp"
#include "formats/common/text.hpp"
#include "pipeline/output/terminal.hpp"

#include <unordered_map>

namespace animc {
namespace {

std::string line_for(const Finding& finding, const Project& project) {
    return fmt::format("{}: {} {:016x}", printable(project.from_home(finding.diagnostic.file)), finding.rule_name(),
                       finding.fingerprint);
}

} // namespace

std::string to_baseline(const Findings& findings, const Project& project) {
    std::vector<std::string> lines;
    for (const Finding& finding : findings) {
        if (!info(finding.diagnostic.rule).fixed) {
            lines.push_back(line_for(finding, project));
        }
    }
    std::ranges::sort(lines);
    std::string text =
        "# Findings that `animc check --write-baseline` accepted. Delete a line to see its finding again.\n";
    for (const std::string& line : lines) {
        text.append(line).push_back('\n');
    }
    return text;
}

void drop_known(std::string_view baseline, const Project& project, Findings& findings) {
    const DecodedText decoded(baseline);
    std::unordered_map<std::string_view, std::size_t> excuses;
    for (std::string_view rest = decoded.text(); !rest.empty();) {
        ++excuses[trim(take_line(rest))];
    }
    std::erase_if(findings, [&](const Finding& finding) {
        const auto excuse = excuses.find(line_for(finding, project));
        return !info(finding.diagnostic.rule).fixed && excuse != excuses.end() && excuse->second > 0 &&
               excuse->second-- > 0;
    });
}

} // namespace animc
