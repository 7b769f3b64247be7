// The forms that programs read.
#include "formats/common/text.hpp"
#include "pipeline/diagnostics/render.hpp"
#include "pipeline/output/json.hpp"
#include "pipeline/output/terminal.hpp"

namespace animc {
namespace {

/// For a form that has only a line to put the place in, and no room for help.
std::string full_message(const Finding& finding) {
    const Diagnostic& diagnostic = finding.diagnostic;
    return diagnostic.message + (finding.position ? "" : fmt::format(" (at byte {})", diagnostic.at.offset)) +
           (diagnostic.help.empty() ? "" : "; " + diagnostic.help);
}

template <typename Predicate> std::string percent_encoded(std::string_view text, Predicate must_encode) {
    std::string encoded;
    for (const char c : text) {
        encoded += must_encode(c) ? fmt::format("%{:02X}", static_cast<unsigned char>(c)) : std::string(1, c);
    }
    return encoded;
}

class RepositoryPaths {
public:
    explicit RepositoryPaths(const Project& project)
        : project_(project), top_(project.work_tree().value_or(std::filesystem::current_path())) {}

    const std::string& operator()(const std::string& file) {
        const auto [place, is_new] = known_.try_emplace(file);
        if (is_new) {
            std::error_code failed;
            const Path relative = std::filesystem::relative(project_.absolute(file), top_, failed);
            place->second = failed ? file : relative.generic_string();
        }
        return place->second;
    }

private:
    const Project& project_;
    Path top_;
    std::map<std::string, std::string> known_;
};

/// SARIF reads `{0}` as a placeholder and `[text](uri)` as a link, even in plain text.
std::string sarif_text(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        escaped.append(c == '(' && escaped.ends_with(']') ? " " : "").append(c == '{' || c == '}' ? 2 : 1, c);
    }
    return escaped;
}

void write_sarif_rule(const RuleInfo& rule, Json& json) {
    const auto text = [&json](std::string_view name, std::string_view content) {
        json.object_field(name, [&] { json.field("text", sarif_text(content)); });
    };
    json.field("id", rule.name);
    text("shortDescription", rule.summary);
    text("fullDescription", rule.reason);
    text("help", fmt::format("{}\n\nBad:\n{}\n\nGood:\n{}", rule.reason, rule.bad, rule.good));
    json.object_field("defaultConfiguration", [&] { json.field("level", name_of(rule.level)); });
}

void write_sarif_location(const Finding& finding, std::string_view path, Json& json) {
    const auto must_encode = [](char c) {
        return !is_digit(c) && !is_letter(c) && std::string_view("/-._~").find(c) == std::string_view::npos;
    };
    json.object_field("artifactLocation", [&] { json.field("uri", percent_encoded(path, must_encode)); });
    json.object_field("region", [&] {
        // GitHub needs a line even in a binary file.
        json.field("startLine", finding.position ? finding.position->line : 1);
        if (finding.position) {
            json.field("startColumn", finding.position->column).field("endColumn", finding.end_column);
        }
    });
}

} // namespace

std::string render_msvc(const Findings& findings) {
    std::string text;
    for (const Finding& finding : findings) {
        // The form wants letters and a number, and knows only errors and warnings.
        constexpr std::size_t first_code = 1000;
        const std::string place =
            finding.position ? fmt::format("({},{})", finding.position->line, finding.position->column) : "";
        text += fmt::format("{}{} : {} ANIMC{}: {} [{}]\n", printable(finding.shown_path), place,
                            finding.level == Level::error ? "error" : "warning",
                            first_code + static_cast<std::size_t>(finding.diagnostic.rule),
                            printable(full_message(finding)), finding.rule_name());
    }
    return text;
}

std::string render_json(const Findings& findings) {
    Json json;
    json.object([&] {
        json.objects_field("diagnostics", findings, [&](const Finding& finding) {
            const Diagnostic& diagnostic = finding.diagnostic;
            json.field("rule", finding.rule_name())
                .field("severity", name_of(finding.level))
                .field("file", finding.shown_path);
            if (finding.position) {
                json.field("line", finding.position->line)
                    .field("column", finding.position->column)
                    .field("end_column", finding.end_column);
            } else {
                json.field("offset", diagnostic.at.offset);
            }
            json.field("message", diagnostic.message);
            if (!diagnostic.help.empty()) {
                json.field("help", diagnostic.help);
            }
            json.field("fixable", diagnostic.fix.has_value());
        });
    });
    return json.take();
}

std::string render_github(const Findings& findings, const Project& project) {
    const auto data = [](std::string_view value) {
        return percent_encoded(printable(value), [](char c) { return c == '%'; });
    };
    const auto property = [](std::string_view value) {
        return percent_encoded(
            value, [](char c) { return c == '%' || c == ':' || c == ',' || static_cast<unsigned char>(c) < ' '; });
    };
    RepositoryPaths path_of(project);
    std::string text;
    for (const Finding& finding : findings) {
        text += fmt::format("::{} file={}", finding.level == Level::note ? "notice" : name_of(finding.level),
                            property(path_of(finding.diagnostic.file)));
        if (const std::optional<Position>& position = finding.position) {
            text += fmt::format(",line={0},col={1},endLine={0},endColumn={2}", position->line, position->column,
                                finding.end_column);
        }
        text += fmt::format(",title={}::{}\n", finding.rule_name(), data(full_message(finding)));
    }
    return text;
}

std::string render_sarif(const Findings& findings, const Project& project) {
    RepositoryPaths path_of(project);
    std::map<std::pair<std::string_view, std::uint64_t>, std::size_t> repeats;
    Json json;
    const auto write_result = [&](const Finding& finding) {
        json.field("ruleId", finding.rule_name())
            .field("ruleIndex", static_cast<int>(finding.diagnostic.rule))
            .field("level", name_of(finding.level));
        json.object_field("message", [&] { json.field("text", sarif_text(full_message(finding))); });
        json.objects_field("locations", std::span(&finding, 1), [&](const Finding&) {
            json.object_field("physicalLocation",
                              [&] { write_sarif_location(finding, path_of(finding.diagnostic.file), json); });
        });
        const std::size_t repeat = ++repeats[{finding.diagnostic.file, finding.fingerprint}];
        json.object_field("partialFingerprints", [&] {
            json.field("primaryLocationLineHash", fmt::format("{:016x}:{}", finding.fingerprint, repeat));
        });
    };
    const auto write_driver = [&] {
        json.field("name", "animc").field("version", ANIMC_VERSION);
        json.objects_field("rules", all_rules(), [&](const RuleInfo& rule) { write_sarif_rule(rule, json); });
    };
    json.object([&] {
        json.field("$schema", "https://json.schemastore.org/sarif-2.1.0.json").field("version", "2.1.0");
        json.objects_field("runs", std::array{0}, [&](int) {
            json.object_field("tool", [&] { json.object_field("driver", write_driver); });
            json.field("columnKind", "unicodeCodePoints").objects_field("results", findings, write_result);
        });
    });
    return json.take();
}

} // namespace animc
