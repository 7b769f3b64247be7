#include "pipeline/diagnostics/finding.hpp"

#include "compiler/compile.hpp"
#include "compiler/model/suppressions.hpp"
#include "formats/common/encoding.hpp"
#include "pipeline/cache/stamp.hpp"
#include "pipeline/diagnostics/locator.hpp"

namespace animc {
namespace {

auto sort_key(const Diagnostic* diagnostic) {
    return std::tie(diagnostic->file, diagnostic->at.offset, diagnostic->rule, diagnostic->message);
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
void place(const std::string& file, const Project& project, std::span<Finding> findings) {
    const bool is_text = is_text_file(file);
    if (!is_text &&
        std::ranges::all_of(findings, [](const Finding& finding) { return finding.diagnostic.quote.length == 0; })) {
        return;
    }
    try {
        const system::FileBytes bytes = project.read(file);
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

std::vector<Diagnostic*> in_order_and_once(Diagnostics& diagnostics) {
    std::vector<Diagnostic*> ordered(diagnostics.size());
    std::ranges::transform(diagnostics, ordered.begin(), [](Diagnostic& diagnostic) { return &diagnostic; });
    if (!std::ranges::is_sorted(ordered, {}, sort_key)) {
        std::ranges::sort(ordered, {}, sort_key);
    }
    const auto are_the_same = [](const Diagnostic* a, const Diagnostic* b) { return sort_key(a) == sort_key(b); };
    ordered.erase(std::unique(ordered.begin(), ordered.end(), are_the_same), ordered.end());
    return ordered;
}

/// Moves one file's diagnostics into findings. Those that are off leave findings over, which stay off.
void fill_in(std::span<Diagnostic* const> diagnostics, const Project& project, std::span<Finding> findings) {
    const std::string file = diagnostics[0]->file;
    const std::string shown = project.shown(file);
    std::map<Rule, Level> levels;
    std::size_t count = 0;
    for (Diagnostic* diagnostic : diagnostics) {
        const auto [level, is_new] = levels.try_emplace(diagnostic->rule);
        level->second = is_new ? project.level_of(diagnostic->rule, file) : level->second;
        if (level->second != Level::off) {
            findings[count++] = {.diagnostic = std::move(*diagnostic), .level = level->second, .shown_path = shown};
        }
    }
    if (count > 0) {
        place(file, project, findings.first(count));
    }
    for (Finding& finding : findings.first(count)) {
        finding.fingerprint = finding.position ? finding.fingerprint : fingerprint_of(finding, "");
    }
}

} // namespace

Findings to_findings(Diagnostics diagnostics, const Project& project, const Workers& workers) {
    const std::vector<Diagnostic*> ordered = in_order_and_once(diagnostics);
    Findings findings(ordered.size());
    std::vector<std::size_t> starts; // of each file's
    for (std::size_t index = 0; index < ordered.size(); ++index) {
        if (index == 0 || ordered[index]->file != ordered[index - 1]->file) {
            starts.push_back(index);
        }
    }
    starts.push_back(ordered.size());
    workers.for_each(starts.size() - 1, [&](std::size_t file) {
        const std::size_t count = starts[file + 1] - starts[file];
        fill_in(std::span(ordered).subspan(starts[file], count), project,
                std::span(findings).subspan(starts[file], count));
    });
    std::erase_if(findings, [](const Finding& finding) { return finding.level == Level::off; });
    return findings;
}

std::size_t count_at(const Findings& findings, Level level) {
    return static_cast<std::size_t>(std::ranges::count(findings, level, &Finding::level));
}

} // namespace animc
