#include "pipeline/diagnostics/finding.hpp"

#include "compiler/compile.hpp"
#include "compiler/model/suppressions.hpp"
#include "formats/common/encoding.hpp"
#include "pipeline/cache/stamp.hpp"
#include "pipeline/diagnostics/locator.hpp"

namespace animc {
namespace {

auto sort_key(const Diagnostic& diagnostic) {
    return std::tie(diagnostic.file, diagnostic.at.offset, diagnostic.rule, diagnostic.message);
}

std::uint64_t fingerprint_of(const Finding& finding, std::string_view line_start) {
    return hash_of(fmt::format("{}\n{}\n{}", finding.rule_name(), finding.diagnostic.message, line_start));
}

void place_in_text(std::string_view text, std::span<Finding> findings) {
    Locator locator(text);
    const Suppressions suppressions(text);
    for (Finding& finding : findings) {
        const std::string_view line_start = locator.place(finding);
        finding.fingerprint = fingerprint_of(finding, line_start);
        if (!info(finding.diagnostic.rule).fixed && suppressions.allows(finding.rule_name(), finding.position->line)) {
            finding.level = Level::off;
        }
    }
}

/// Units keep no text, so the file is read again. If that fails, its findings keep their offsets alone.
void place(const std::string& path, bool is_text, std::span<Finding> findings) {
    for (Finding& finding : findings) {
        finding.fingerprint = fingerprint_of(finding, "");
    }
    if (!is_text &&
        std::ranges::all_of(findings, [](const Finding& finding) { return finding.diagnostic.quote.length == 0; })) {
        return;
    }
    try {
        const system::FileBytes bytes = system::read_file(path);
        if (is_text) {
            place_in_text(DecodedText(bytes.view()).text(), findings);
            return;
        }
        for (Finding& finding : findings) {
            if (const Diagnostic& diagnostic = finding.diagnostic;
                diagnostic.quote.length > 0 && diagnostic.quote.end() <= bytes.size) {
                finding.snippet = snippet_of(bytes.view().substr(diagnostic.quote.offset, diagnostic.quote.length),
                                             {diagnostic.at.offset - diagnostic.quote.offset, diagnostic.at.length});
            }
        }
    } catch (const std::runtime_error&) {
        // Whatever keeps the file from being read has its own diagnostic.
    }
}

} // namespace

Findings to_findings(Diagnostics diagnostics, const Project& project) {
    std::ranges::sort(diagnostics, {}, sort_key);
    const auto are_the_same = [](const Diagnostic& a, const Diagnostic& b) { return sort_key(a) == sort_key(b); };
    diagnostics.erase(std::unique(diagnostics.begin(), diagnostics.end(), are_the_same), diagnostics.end());
    Findings findings;
    findings.reserve(diagnostics.size());
    for (auto next = diagnostics.begin(); next != diagnostics.end();) {
        const std::string file = next->file;
        const std::string shown = project.shown(file);
        std::map<Rule, Level> levels;
        const std::size_t first = findings.size();
        for (; next != diagnostics.end() && next->file == file; ++next) {
            auto level = levels.find(next->rule);
            level =
                level != levels.end() ? level : levels.emplace(next->rule, project.level_of(next->rule, file)).first;
            if (level->second != Level::off) {
                findings.push_back({.diagnostic = std::move(*next), .level = level->second, .shown_path = shown});
            }
        }
        if (findings.size() > first) {
            place(project.absolute(file), is_text_file(file), std::span(findings).subspan(first));
        }
    }
    std::erase_if(findings, [](const Finding& finding) { return finding.level == Level::off; });
    return findings;
}

std::size_t count_at(const Findings& findings, Level level) {
    return static_cast<std::size_t>(std::ranges::count(findings, level, &Finding::level));
}

} // namespace animc
