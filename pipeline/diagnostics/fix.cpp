#include "pipeline/diagnostics/fix.hpp"

#include "compiler/compile.hpp"
#include "formats/common/encoding.hpp"
#include "pipeline/build/project_files.hpp"
#include "pipeline/failure.hpp"
#include "pipeline/output/terminal.hpp"

namespace animc {
namespace {

struct Edits {
    std::set<Edit> edits;
    bool change_gameplay = false;
};

/// Of edits that overlap, the first is made, and the next round may make another.
void apply(const std::set<Edit>& edits, FixedFile& file) {
    const DecodedText decoded(file.before);
    const std::string_view text = decoded.text();
    std::string result;
    std::size_t position = 0;
    for (const Edit& edit : edits) {
        if (edit.at.offset >= position && edit.at.end() <= text.size()) {
            result.append(text.substr(position, edit.at.offset - position)).append(edit.text);
            position = edit.at.end();
            ++file.fix_count;
        }
    }
    file.after = decoded.encode(result.append(text.substr(position)));
}

bool is_harmless(const FixedFile& file, bool changes_gameplay, const Project& project) {
    const Stamper stamper(project);
    const auto compiled = [&](std::string_view bytes) {
        std::vector<Stamp> stamps;
        ProjectFiles files(project, stamper, file.path, stamps);
        return compile({file.path, bytes}, Origin::named, project.manifest.settings, files);
    };
    const auto fatal_count = [](const Unit& unit) {
        return std::ranges::count_if(unit.diagnostics,
                                     [](const Diagnostic& diagnostic) { return info(diagnostic.rule).fixed; });
    };
    const Unit before = compiled(file.before);
    const Unit after = compiled(file.after);
    return fatal_count(after) <= fatal_count(before) &&
           std::ranges::equal(before.assets, after.assets, [&](const Asset& a, const Asset& b) {
               return a.name == b.name &&
                      (changes_gameplay || std::ranges::equal(a.content.bytes(), b.content.bytes()));
           });
}

std::vector<std::string_view> lines_with_ends(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
        text.remove_prefix(lines.back().size());
    }
    return lines;
}

} // namespace

std::vector<FixedFile> plan_fixes(const Findings& findings, const std::set<Rule>& also, const Project& project) {
    std::map<std::string, Edits> by_file;
    for (const Finding& finding : findings) {
        const Diagnostic& diagnostic = finding.diagnostic;
        if (diagnostic.gameplay_fix && also.contains(diagnostic.rule)) {
            by_file[diagnostic.file].edits.insert(*diagnostic.gameplay_fix);
            by_file[diagnostic.file].change_gameplay = true;
        } else if (diagnostic.fix) {
            by_file[diagnostic.file].edits.insert(*diagnostic.fix);
        }
    }
    std::vector<FixedFile> files;
    for (const auto& [path, edits] : by_file) {
        FixedFile file{path, std::string(project.read(path).view())};
        apply(edits.edits, file);
        if (!is_harmless(file, edits.change_gameplay, project)) {
            print_error(fmt::format(
                "animc: warning: `{}` is left as it is, because together its fixes would change its meaning\n",
                printable(project.shown(path))));
        } else if (file.after != file.before) {
            files.push_back(std::move(file));
        }
    }
    return files;
}

void write_fix(const FixedFile& fix, const Project& project) {
    const std::string path = project.absolute(fix.path);
    const system::FileBytes now = system::read_file(path);
    if (now.view() == fix.before) {
        system::replace_file(path, fix.after, system::Durability::precious);
    } else if (now.view() != fix.after) { // as it is if a link to it came first
        throw usage_error("`{}` changed while it was being fixed, and is left as it is", project.shown(fix.path));
    }
}

// No fix adds or removes a line, so the two sides can be compared line by line.
std::string unified_diff(const FixedFile& fix, const Project& project) {
    constexpr std::size_t context = 3;
    const DecodedText old_text(fix.before);
    const DecodedText new_text(fix.after);
    const bool is_utf8 = fix.before.ends_with(old_text.text());
    const std::vector<std::string_view> before = lines_with_ends(is_utf8 ? fix.before : old_text.text());
    const std::vector<std::string_view> after = lines_with_ends(is_utf8 ? fix.after : new_text.text());
    // `patch` ends a name at its first space, unless a tab follows the name.
    const std::string name = printable(project.shown(fix.path));
    std::string diff =
        fmt::format("--- a/{0}{1}\n+++ b/{0}{1}\n", name, name.find(' ') == std::string::npos ? "" : "\t");
    const bool for_terminal = system::is_terminal(system::Stream::output);
    const auto add = [&](char sign, std::string_view line) {
        diff +=
            sign + (for_terminal ? printable(line.substr(0, line.find_first_of("\r\n"))) + '\n' : std::string(line));
        diff += diff.ends_with('\n') ? "" : "\n\\ No newline at end of file\n";
    };
    for (std::size_t line = 0; line < before.size(); ++line) {
        if (before[line] == after[line]) {
            continue;
        }
        const std::size_t first = line - std::min(line, context);
        for (std::size_t ahead = line; ahead < std::min(line + 2 * context + 2, before.size()); ++ahead) {
            line = before[ahead] == after[ahead] ? line : ahead;
        }
        const std::size_t end = std::min(line + context + 1, before.size());
        diff += fmt::format("@@ -{0},{1} +{0},{1} @@\n", first + 1, end - first);
        for (std::size_t index = first; index < end; ++index) {
            add(before[index] == after[index] ? ' ' : '-', before[index]);
            if (before[index] != after[index]) {
                add('+', after[index]);
            }
        }
    }
    return diff;
}

} // namespace animc
