#include "compiler/model/diagnostic.hpp"
#include "pipeline/cli/command.hpp"
#include "pipeline/cli/source_options.hpp"
#include "pipeline/diff/diff.hpp"
#include "pipeline/inspect/spelling.hpp"
#include "pipeline/output/escapes.hpp"
#include "pipeline/output/json.hpp"
#include "pipeline/output/terminal.hpp"

#include <fmt/format.h>

namespace animc {
namespace {

using diff::AssetChange;
using diff::Status;
using Assets = std::span<const AssetChange>;

// By status.
constexpr std::array<std::string_view, 4> status_names{"changed", "renamed", "added", "removed"};
constexpr std::array<std::string_view, 4> status_colors{"\x1b[1m", "\x1b[1;36m", "\x1b[1;32m", "\x1b[1;31m"};

std::size_t index_of(Status status) {
    return static_cast<std::size_t>(status);
}

std::vector<std::string> lines_of(const AssetChange& asset, bool all) {
    constexpr std::size_t most = 16;
    std::vector<std::string> lines;
    if (asset.status == Status::renamed) {
        lines.push_back(fmt::format("renamed from {}", asset.old_name));
    } else if (asset.status != Status::changed) {
        lines.push_back(fmt::format("{} {}", kind_name(asset.kind), status_names[index_of(asset.status)]));
    }
    const std::size_t shown = all || asset.changes.size() <= most + 1 ? asset.changes.size() : most;
    for (const diff::Change& change : std::span(asset.changes).first(shown)) {
        lines.push_back(change.text);
    }
    if (shown < asset.changes.size()) {
        lines.push_back(fmt::format("and {} more changes, which --all lists", asset.changes.size() - shown));
    }
    return lines;
}

std::string as_text(Assets assets, bool all) {
    const bool color = wants_color(system::Stream::output);
    std::string text;
    for (const AssetChange& asset : assets) {
        const std::string name = printable(asset.name);
        for (const std::string& line : lines_of(asset, all)) {
            text += fmt::format("{}{}{}: {}\n", color ? status_colors[index_of(asset.status)] : "", name,
                                color ? "\x1b[0m" : "", printable(line));
        }
    }
    return text;
}

std::string as_markdown(Assets assets, bool all) {
    if (assets.empty()) {
        return "No asset changed.\n";
    }
    std::string text;
    for (const Status status : {Status::changed, Status::renamed, Status::added, Status::removed}) {
        const auto count = static_cast<std::size_t>(std::ranges::count(assets, status, &AssetChange::status));
        if (count > 0) {
            text += fmt::format("{}### {} {}\n\n", text.empty() ? "" : "\n", counted(count, "asset"),
                                status_names[index_of(status)]);
        }
        for (const AssetChange& asset : assets) {
            if (asset.status != status) {
                continue;
            }
            const std::vector<std::string> lines = lines_of(asset, all);
            text += fmt::format("- **{}**", markdown_text(trim(asset.name)));
            for (const std::string& line : lines) {
                text += (lines.size() == 1 ? ": " : "\n  - ") + markdown_text(line);
            }
            text += '\n';
        }
    }
    return text;
}

std::string as_json(Assets assets) {
    const auto or_null = [](std::string_view text) { return text.empty() ? std::nullopt : std::optional(text); };
    Json json;
    json.object([&] {
        json.field("same", assets.empty());
        json.objects_field("assets", assets, [&](const AssetChange& asset) {
            json.field("name", asset.name).field("kind", kind_name(asset.kind));
            json.field("status", status_names[index_of(asset.status)]).field("old_name", or_null(asset.old_name));
            json.objects_field("changes", asset.changes, [&](const diff::Change& change) {
                json.field("place", or_null(change.place)).field("field", or_null(change.field));
                json.field("old", or_null(change.was)).field("new", or_null(change.now)).field("text", change.text);
            });
        });
    });
    return json.take();
}

ExitStatus run_diff(const Arguments& arguments) {
    constexpr std::array<std::string_view, 3> formats{"text", "markdown", "json"};
    const std::string_view format = formats[arguments.choice("format", formats).value_or(0)];
    const Workers workers(thread_count(arguments));
    const PackFile before(arguments.operands[0]);
    const PackFile after(arguments.operands[1]);
    const std::vector<AssetChange> assets = diff::compare(before, after, workers);
    print(format == "json" ? as_json(assets)
                           : (format == "text" ? as_text : as_markdown)(assets, arguments.has("all")));
    return assets.empty() ? ExitStatus::success : ExitStatus::bad_input;
}

} // namespace

Command diff_command() {
    return {"diff",
            "OLD NEW",
            "Say what changed between two packs, with status 1 if anything did",
            "animc diff last.animpack game.animpack --format markdown",
            2,
            2,
            {{"format", "text|markdown|json", "The form of the list (default: text)"},
             {"all", "", "List every change, not just an asset's first 16"},
             {"jobs,j", "N", "Threads to use (default: all cores)"}},
            run_diff};
}

} // namespace animc
