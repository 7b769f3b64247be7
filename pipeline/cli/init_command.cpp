#include "pipeline/build/compile_sources.hpp"
#include "pipeline/cli/command.hpp"
#include "pipeline/output/json.hpp"
#include "pipeline/output/terminal.hpp"

#include <fmt/format.h>

#include <set>

namespace animc {
namespace {

/// Quoted only where YAML needs it.
std::string yaml_text(std::string_view text) {
    const auto is_plain = [](char c) { return is_digit(c) || is_letter(c) || c == '_' || c == '.' || c == '-'; };
    if (std::ranges::all_of(text, is_plain) && !text.starts_with('-') && !equal_ignoring_case(text, "null")) {
        return std::string(text);
    }
    Json json;
    json.value(text);
    return json.take();
}

struct Survey {
    std::set<std::string> places; // the folders and files at the top that hold sources
    std::set<std::string> effects;
    std::size_t source_count = 0;
};

Survey survey(const Path& folder) {
    const Project project(std::array{folder.string()}, folder.string());
    const Workers workers(0);
    Monitor monitor(workers, false);
    const Stamper stamper(project, Stamper::Hashes::skipped);
    Survey found;
    for (const Unit& unit : compile_sources(project, {}, {.images = false}, stamper, nullptr, monitor).units) {
        if (unit.is_source && !unit.path.starts_with("../")) {
            const std::size_t slash = unit.path.find('/');
            found.places.insert(slash == std::string::npos ? "." : yaml_text(unit.path.substr(0, slash)));
            ++found.source_count;
        }
        for (const Asset& asset : unit.assets) {
            for (const animpack_cue& cue : asset.content.rows(tables::cues)) {
                if (cue.type == ANIMPACK_EVENT_EFFECT) {
                    found.effects.insert(yaml_text(asset.content.text(cue.name)));
                }
            }
        }
    }
    if (found.places.empty() || found.places.contains(".")) {
        found.places = {"."};
    }
    return found;
}

ExitStatus run_init(const Arguments& arguments) {
    const Path given = arguments.operands.empty() ? "." : arguments.operands[0];
    const Path folder = normal_path(given);
    const std::string shown = (given / manifest_name).lexically_normal();
    for (const std::string_view name : manifest_names) {
        if (system::status(folder / name).type != system::FileType::missing) {
            throw usage_error("`{}` exists already", (given / name).lexically_normal().native());
        }
    }
    const Survey found = survey(folder);
    std::string text = fmt::format(
        "# `animc build` compiles these sources, and `animc check` lints them.\nsources: [{}]\noutput: {}\n",
        fmt::join(found.places, ", "), yaml_text(folder.filename().string() + ".animpack"));
    if (!found.effects.empty()) {
        text += fmt::format(
            "\n# The effects that the sources use today. Any other is an error, so add yours here.\neffects: [{}]\n",
            fmt::join(found.effects, ", "));
    }
    text += "\n# Levels are error, warning, note and off. `animc explain` lists the rules.\n# rules:\n#   "
            "throw-shadowed: error\n";
    system::replace_file(folder / manifest_name, text, system::Durability::precious);
    print(fmt::format("{}: covers {}\n", printable(shown), counted(found.source_count, "source")));
    return ExitStatus::success;
}

} // namespace

Command init_command() {
    return {"init", "[DIR]", "Write an animc.yaml for the sources in a folder", "animc init", 0, 1, {}, run_init};
}

} // namespace animc
