#include "pipeline/diagnostics/render.hpp"
#include "pipeline/output/terminal.hpp"

#include <set>

namespace animc {
namespace {

constexpr std::size_t most_unfolded = 20;
constexpr std::size_t examples_per_rule = 2;

class TextWriter {
public:
    explicit TextWriter(bool color) : color_(color) {}

    void write(const Finding& finding) {
        const Diagnostic& diagnostic = finding.diagnostic;
        std::string place = printable(finding.shown_path);
        std::string message = printable(diagnostic.message);
        if (finding.position) {
            place += fmt::format(":{}:{}", finding.position->line, finding.display_column);
        } else if (diagnostic.at.offset > 0) {
            message += fmt::format(" (at byte {})", diagnostic.at.offset);
        }
        text_ += fmt::format("{} {} {} [{}]\n", paint(bold, place + ":"), label(finding.level), message,
                             finding.rule_name());
        if (const std::optional<Snippet>& snippet = finding.snippet) {
            const std::string number = finding.position ? std::to_string(finding.position->line) : "";
            const std::string caret =
                "^" + std::string(std::max<std::size_t>(display_width(snippet->marked), 1) - 1, '~');
            text_ += fmt::format("{:>5} | {}{}{}\n", number, snippet->before, snippet->marked, snippet->after);
            text_ +=
                fmt::format("{:>{}} | {}{}\n", "", std::max<std::size_t>(number.size(), 5),
                            std::string(display_width(snippet->before), ' '), paint(color_of(finding.level), caret));
        }
        if (!diagnostic.help.empty()) {
            text_ += fmt::format("      = {} {}\n", paint(bold, "help:"), printable(diagnostic.help));
        }
    }

    void write_folded(Rule rule, std::size_t count, std::size_t files) {
        text_ += fmt::format("{} {} {} more in {} [{}]\n", paint(bold, "animc:"), label(Level::note), count,
                             counted(files, "file"), info(rule).name);
    }

    std::string take() { return std::move(text_); }

private:
    static constexpr std::string_view bold = "1";

    static std::string_view color_of(Level level) {
        return level == Level::error ? "1;31" : level == Level::warning ? "1;35" : "1;36";
    }

    [[nodiscard]] std::string paint(std::string_view code, const std::string& text) const {
        return color_ ? fmt::format("\x1B[{}m{}\x1B[0m", code, text) : text;
    }

    [[nodiscard]] std::string label(Level level) const {
        return paint(color_of(level), fmt::format("{}:", name_of(level)));
    }

    bool color_;
    std::string text_;
};

} // namespace

std::string render_text(const Findings& findings, TextStyle style) {
    struct Tally {
        std::size_t seen = 0;
        std::set<std::string_view> folded_files;
    };
    const bool folds = style.folds && findings.size() - count_at(findings, Level::error) > most_unfolded;
    std::map<Rule, Tally> tallies;
    TextWriter writer(style.color);
    for (const Finding& finding : findings) {
        Tally& tally = tallies[finding.diagnostic.rule];
        if (folds && finding.level != Level::error && ++tally.seen > examples_per_rule) {
            tally.folded_files.insert(finding.diagnostic.file);
        } else {
            writer.write(finding);
        }
    }
    bool has_folded = false;
    for (const auto& [rule, tally] : tallies) {
        if (!tally.folded_files.empty()) {
            writer.write_folded(rule, tally.seen - examples_per_rule, tally.folded_files.size());
            has_folded = true;
        }
    }
    return writer.take() + (has_folded ? "      = help: `animc check --all` shows each one\n" : "");
}

} // namespace animc
