#include "compiler/link/link.hpp"
#include "formats/common/lists.hpp"
#include "pipeline/build/outputs.hpp"
#include "pipeline/cli/source_options.hpp"
#include "pipeline/diagnostics/baseline.hpp"
#include "pipeline/diagnostics/fix.hpp"
#include "pipeline/output/terminal.hpp"
#include "pipeline/project/unmatched_globs.hpp"

#include <fmt/format.h>

namespace animc {
namespace {

enum class Format : std::size_t { text, json, sarif, github, msvc };
constexpr std::array<std::string_view, 5> format_names{"text", "json", "sarif", "github", "msvc"};

class Check {
public:
    explicit Check(const Arguments& arguments)
        : arguments_(arguments), format_(static_cast<Format>(arguments.choice("format", format_names).value_or(0))),
          workers_(thread_count(arguments)), project_(arguments.operands, arguments.text("root")) {}

    ExitStatus run() {
        const std::set<Rule> also = gameplay_fixes();
        if (arguments_.has("diff") && format_ != Format::text) {
            throw usage_error("--diff and --format would both write to standard output");
        }
        examine();
        if (arguments_.has("diff")) {
            preview(also);
        } else if (arguments_.has("fix") || !also.empty()) {
            fix(also);
        }
        if (const std::optional<std::string> path = arguments_.text("write-baseline")) {
            refuse_source_as_output(*path);
            const std::string baseline = to_baseline(findings_, project_);
            system::replace_file(*path, baseline, system::Durability::precious);
            drop_known(baseline, project_, findings_);
        }
        show();
        const bool fails = count_at(findings_, Level::error) > 0 ||
                           (arguments_.has("deny-warnings") && count_at(findings_, Level::warning) > 0);
        return fails ? ExitStatus::bad_input : ExitStatus::success;
    }

private:
    [[nodiscard]] std::set<Rule> gameplay_fixes() const {
        std::set<Rule> rules;
        for (const std::string& name : arguments_.all("also-fix")) {
            const std::optional<Rule> rule = find_rule(name);
            if (!rule) {
                throw usage_error("{}", no_such_rule(name));
            }
            if (std::ranges::count(rules_with_gameplay_fixes, *rule) == 0) {
                std::array<std::string_view, rules_with_gameplay_fixes.size()> names;
                std::ranges::transform(rules_with_gameplay_fixes, names.begin(),
                                       [](Rule able) { return info(able).name; });
                throw usage_error("--also-fix takes one of {}, not `{}`", fmt::join(names, ", "), name);
            }
            rules.insert(*rule);
        }
        return rules;
    }

    void examine() {
        Diagnostics diagnostics = project_.manifest_errors;
        const Stamper stamper(project_, Stamper::Hashes::skipped);
        Monitor monitor(workers_, false);
        UnmatchedGlobs globs(project_);
        for (const PackSpec& pack :
             diagnostics.empty() ? project_.packs(arguments_.text("pack")) : std::vector<PackSpec>()) {
            Settings settings = settings_for(pack, project_, arguments_);
            settings.makes_pack = false;
            compiled_ = {};
            CompiledSources& sources = compiled_ = compile_sources(project_, pack, settings, stamper, nullptr, monitor);
            if (count_sources(sources.units, sources.diagnostics) > 0) {
                note_sources(sources.units);
            }
            globs.match(sources.units, sources.diagnostics);
            link(sources.units, settings, diagnostics);
            move_to_end(sources.diagnostics, diagnostics);
        }
        globs.report(diagnostics);
        findings_ = to_findings(std::move(diagnostics), project_, workers_);
        if (const std::string baseline = baseline_path(project_, arguments_);
            !baseline.empty() && !arguments_.has("write-baseline")) {
            drop_known(system::read_file(baseline).view(), project_, findings_);
        }
    }

    /// Packs may share sources.
    void note_sources(std::span<const Unit> units) {
        for (const Unit& unit : units) {
            if (unit.is_source) {
                sources_.insert(sources_.end(), unit.path);
            }
        }
    }

    /// One fix can make way for another, as when raising a parent's throw opens a band in its child. So the sources are
    /// revised in memory until none is left.
    std::map<std::string, FixedFile> revise(const std::set<Rule>& also) {
        constexpr int most_rounds = 300;
        std::map<std::string, FixedFile> fixed;
        for (int round = 0; round < most_rounds; ++round) {
            const std::vector<FixedFile> files = plan_fixes(findings_, also, project_);
            if (files.empty()) {
                break;
            }
            for (const FixedFile& file : files) {
                FixedFile& total = fixed.try_emplace(file.path, FixedFile{file.path, file.before}).first->second;
                total.after = project_.revised[file.path] = file.after;
                total.fix_count += file.fix_count;
            }
            examine();
        }
        project_.revised.clear();
        return fixed;
    }

    void fix(const std::set<Rule>& also) {
        for (const auto& [path, file] : revise(also)) {
            write_fix(file, project_);
            fix_count_ += file.fix_count;
        }
        for (const std::string& source : sources_) {
            system::remove_litter(project_.absolute(source));
        }
    }

    void preview(const std::set<Rule>& also) {
        Findings as_they_are = findings_;
        for (const auto& [path, file] : revise(also)) {
            print(unified_diff(file, project_));
        }
        findings_ = std::move(as_they_are);
    }

    void show() const {
        switch (format_) {
        case Format::json: print(render_json(findings_)); return;
        case Format::sarif: print(render_sarif(findings_, project_)); return;
        case Format::github: print(render_github(findings_, project_)); return;
        case Format::msvc: print(render_msvc(findings_)); return;
        case Format::text: break;
        }
        const std::string counts = tally(count_at(findings_, Level::error), count_at(findings_, Level::warning),
                                         count_at(findings_, Level::note));
        const auto fixable =
            std::ranges::count_if(findings_, [](const Finding& finding) { return finding.diagnostic.fix.has_value(); });
        print_error(render_text(findings_, {wants_color(system::Stream::error), !arguments_.has("all")}) +
                    fmt::format("animc: checked {}: {}{}{}\n", counted(sources_.size(), "source"),
                                counts.empty() ? "nothing to report" : counts,
                                fix_count_ > 0 ? fmt::format("; fixed {}", fix_count_) : "",
                                fixable > 0 && (!arguments_.has("fix") || arguments_.has("diff"))
                                    ? fmt::format("; --fix mends {}", fixable)
                                    : ""));
    }

    const Arguments& arguments_;
    Format format_;
    Workers workers_;
    Project project_;
    CompiledSources compiled_; // the last pack's, which need not be freed
    Findings findings_;
    std::set<std::string> sources_;
    std::size_t fix_count_ = 0;
};

ExitStatus run_check(const Arguments& arguments) {
    auto check = std::make_unique<Check>(arguments);
    const ExitStatus status = check->run();
    system::leave_to_exit(std::move(check));
    return status;
}

} // namespace

Command check_command() {
    return {"check",
            "[SOURCE...]",
            "Find mistakes in sources, without writing a pack",
            "animc check moves --fix",
            0,
            Command::any_number,
            with_source_options({{"format", "FORMAT", "text (default), json, sarif, github or msvc"},
                                 {"all", "", "Show every warning, rather than a few of each rule"},
                                 {"deny-warnings", "", "Fail on warnings too"},
                                 {"fix", "", "Apply the fixes that leave the pack as it is"},
                                 {"also-fix", "RULE", "Apply this rule's fix as well, although it changes gameplay"},
                                 {"diff", "", "Show what --fix would change, and change nothing"},
                                 {"baseline", "FILE", "Leave out the findings that this file lists"},
                                 {"write-baseline", "FILE", "Accept today's findings by listing them in this file"}}),
            run_check};
}

} // namespace animc
