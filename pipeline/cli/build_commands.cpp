// build and watch, and the two halves of a build: compile and link.
#include "formats/common/lists.hpp"
#include "pipeline/build/object.hpp"
#include "pipeline/build/outputs.hpp"
#include "pipeline/cli/source_options.hpp"
#include "pipeline/diagnostics/baseline.hpp"
#include "pipeline/output/terminal.hpp"
#include "pipeline/system/watcher.hpp"

#include <set>

namespace animc {
namespace {

Option profile_option() {
    return {"profile", "NAME", "dev (default) is quick to build, release is small"};
}

std::vector<Option> pack_options() {
    return {{"output,o", "PACK", "Where to write the pack (default: the manifest's `output`)"},
            profile_option(),
            {"store", "", "Leave blocks uncompressed, to be read straight from the mapping"},
            {"header", "FILE", "Write a C header with an id for each asset"},
            {"deny-warnings", "", "Fail on warnings too"},
            {"baseline", "FILE", "Leave out the findings that this file lists"}};
}

std::vector<Option> build_options() {
    std::vector<Option> options = pack_options();
    options.insert(options.end(), {{"depfile", "FILE", "Write the inputs as a rule for Make or Ninja"},
                                   {"cache", "DIR", "Keep the cache here (default: .animc-cache beside the pack)"},
                                   {"no-cache", "", "Neither read nor write a cache"},
                                   {"explain", "", "Say why each source was compiled"},
                                   {"trace", "FILE", "Write the time of each stage, for chrome://tracing"}});
    return with_source_options(std::move(options));
}

std::vector<Option> without(std::initializer_list<std::string_view> names, std::vector<Option> options) {
    std::erase_if(options, [names](const Option& option) { return std::ranges::count(names, option.name) > 0; });
    return options;
}

BuildRequest request_for(const PackSpec& pack, const Project& project, const Arguments& arguments) {
    // Named sources are only a part of the manifest's pack, and must not replace it.
    const bool is_whole = project.named().empty();
    BuildRequest request{
        .pack = pack,
        .settings = settings_for(pack, project, arguments),
        .emit = {profile_for(pack, project, arguments), pack.store || arguments.has("store")},
        .output = arguments.text("output").value_or(is_whole ? manifest_relative(project, pack.output) : ""),
        .depfile = arguments.text("depfile").value_or(""),
        .header =
            arguments.text("header").value_or(arguments.has("output") ? "" : manifest_relative(project, pack.header)),
        .baseline = baseline_path(project, arguments),
        .style = {wants_color(system::Stream::error)},
        .explains = arguments.has("explain"),
        .denies_warnings = arguments.has("deny-warnings")};
    if (request.output.empty()) {
        throw usage_error("say where the pack goes, with -o PACK{}",
                          is_whole              ? " or the manifest's `output`"
                          : pack.output.empty() ? ""
                                                : "; the manifest's `output` is for when you name no source");
    }
    if (format_of(request.output) != nullptr) { // such as game.dat
        request.pack.exclude.push_back('/' + project.from_home(project.from_root(normal_path(request.output))));
    }
    for (const auto& [option, path] : {std::pair("output", request.output), std::pair("header", request.header)}) {
        if (!arguments.has(option)) {
            refuse_other_file_as_output(path);
        }
    }
    if (arguments.has("cache") && arguments.has("no-cache")) {
        throw usage_error("--cache and --no-cache contradict each other");
    }
    if (arguments.text("cache") == "") {
        throw usage_error("--cache needs a value");
    }
    if (!arguments.has("no-cache") && system::status(request.output).type != system::FileType::other) {
        request.cache_folder =
            arguments.text("cache").value_or(normal_path(request.output).parent_path() / ".animc-cache");
    }
    return request;
}

std::vector<PackSpec> chosen_packs(const Project& project, const Arguments& arguments) {
    require_sound_manifest(project);
    std::vector<PackSpec> packs = project.packs(arguments.text("pack"));
    if (packs.size() > 1 && (arguments.has("output") || arguments.has("depfile") || arguments.has("header"))) {
        throw usage_error("the manifest has {} packs; choose one with --pack", packs.size());
    }
    return packs;
}

/// Adds each pack's result to `results` as it is built.
void build_packs(const Project& project, const Arguments& arguments, const Workers& workers, Afterwards afterwards,
                 std::vector<BuildResult>& results) {
    Monitor monitor(workers, arguments.has("trace"));
    const std::vector<PackSpec> packs = chosen_packs(project, arguments);
    for (const PackSpec& pack : packs) {
        BuildRequest request = request_for(pack, project, arguments);
        request.afterwards = &pack == &packs.back() ? afterwards : Afterwards::go_on;
        results.push_back(build_pack(project, request, monitor));
    }
    if (const std::optional<std::string> trace = arguments.text("trace")) {
        if (!ends_ignoring_case(*trace, ".json")) {
            refuse_source_as_output(*trace);
        }
        if (system::status(*trace).signature.size > 0 &&
            !system::read_file(*trace).view().starts_with("{\"traceEvents\"")) {
            throw usage_error("`{}` is not a trace, and is not overwritten", *trace);
        }
        system::replace_file(*trace, monitor.trace());
    }
}

ExitStatus run_build(const Arguments& arguments) {
    const Workers workers(thread_count(arguments));
    std::vector<BuildResult> results;
    build_packs(Project(arguments.operands, arguments.text("root")), arguments, workers, Afterwards::exit, results);
    return std::ranges::all_of(results, &BuildResult::succeeded) ? ExitStatus::success : ExitStatus::bad_input;
}

/// What to watch after a build that stopped before it knew its inputs: every file that could be one.
Outcome possible_inputs(const Project& project, const Workers& workers) {
    const Stamper stamper(project);
    std::vector<Stamp> stamps;
    const auto stamp_file = [&](const std::string& path) {
        try {
            stamper.read(path, stamps);
        } catch (const std::system_error&) {
            // Its stamp will show when it can be read.
        }
    };
    if (project.manifest_path()) {
        stamp_file(project.from_root(*project.manifest_path()));
    }
    for (const PackSpec& pack : project.packs(std::nullopt)) {
        Discovery found = discover(project, pack, stamper, workers);
        move_to_end(found.folders, stamps);
        for (const Source& source : found.sources) {
            stamp_file(source.path);
        }
    }
    Outcome outcome;
    for (const Stamp& stamp : stamps) {
        outcome.add_input(stamp);
    }
    return outcome;
}

/// Loads the project again and builds it. Whatever goes wrong, the results hold the inputs to watch.
std::vector<BuildResult> rebuild(Project& project, const Arguments& arguments, const Workers& workers) {
    // A save can stop a build and be over by the time that stamps are taken, so a failure counts only after them.
    for (std::optional<Outcome> before;; before = possible_inputs(project, workers)) {
        std::vector<BuildResult> results;
        try {
            project = Project(arguments.operands, arguments.text("root"));
            build_packs(project, arguments, workers, Afterwards::go_on, results);
            return results;
        } catch (const std::exception& error) {
            if (const bool manifest_was_reported = *error.what() == '\0'; manifest_was_reported) {
                results.emplace_back().outcome.add_input(manifest_stamp(project));
                return results;
            }
            if (before) {
                print_failure(error);
                results.push_back({.outcome = std::move(*before)});
                return results;
            }
        }
    }
}

void wait_for_change(const Project& project, std::vector<BuildResult>& results, const Workers& workers) {
    std::set<std::string> folders;
    for (const BuildResult& result : results) {
        result.outcome.each_input([&](std::string_view input, system::FileType type) {
            folders.insert(type == system::FileType::folder ? project.absolute(input)
                                                            : Path(project.absolute(input)).parent_path().native());
        });
    }
    const system::Watcher watcher;
    for (const std::string& folder : folders) {
        watcher.add(folder);
    }
    const auto has_changed = [&](BuildResult& result) {
        return result.outcome.check_inputs(Stamper(project), workers) == Stamper::State::changed;
    };
    while (std::ranges::none_of(results, has_changed)) {
        watcher.wait();
    }
}

ExitStatus run_watch(const Arguments& arguments) {
    const Workers workers(thread_count(arguments));
    Project project(arguments.operands, arguments.text("root"));
    if (project.manifest_errors.empty()) {
        request_for(chosen_packs(project, arguments)[0], project, arguments); // Wrong usage should end it at once.
    }
    for (;;) {
        try {
            std::vector<BuildResult> results = rebuild(project, arguments, workers);
            wait_for_change(project, results, workers);
        } catch (const std::system_error& error) {
            print_failure(error);
            system::Watcher().wait(); // A folder is gone, and may come back.
        }
    }
}

ExitStatus run_compile(const Arguments& arguments) {
    const Workers workers(thread_count(arguments));
    const std::string output = arguments.required("output");
    const Project project(arguments.operands, arguments.text("root"));
    const PackSpec pack = chosen_packs(project, arguments)[0];
    Monitor monitor(workers, false);
    CompiledSources sources =
        compile_sources(project, pack, settings_for(pack, project, arguments), Stamper(project), nullptr, monitor);
    refuse_to_overwrite_inputs(project, {.output = output}, inputs_of(sources));
    Findings findings = to_findings(sources.diagnostics, project, workers);
    // Warnings travel in the object, because only the link knows whether they are denied.
    std::erase_if(findings, [](const Finding& finding) { return finding.level != Level::error; });
    if (const std::string baseline = baseline_path(project, arguments); !baseline.empty()) {
        drop_known(system::read_file(baseline).view(), project, findings);
    }
    if (!findings.empty()) {
        print_error(render_text(findings, {wants_color(system::Stream::error)}));
        return ExitStatus::bad_input;
    }
    write_object(output,
                 {std::move(sources.units), std::move(sources.diagnostics), std::move(sources.skeleton_sources)});
    return ExitStatus::success;
}

ExitStatus run_link(const Arguments& arguments) {
    const Workers workers(thread_count(arguments));
    const std::optional<std::string> root = arguments.text("root");
    const Project project(std::array{arguments.text("manifest").value_or(root.value_or("."))}, root);
    BuildRequest request = request_for(chosen_packs(project, arguments)[0], project, arguments);
    request.afterwards = Afterwards::exit;
    Outcome objects;
    for (const std::string& path : arguments.operands) {
        objects.add_input(
            {project.from_root(normal_path(path)), {.type = static_cast<std::uint64_t>(system::FileType::regular)}});
    }
    refuse_to_overwrite_inputs(project, request, objects);
    Monitor monitor(workers, false);
    return link_pack(project, request, read_objects(arguments.operands), monitor).succeeded ? ExitStatus::success
                                                                                            : ExitStatus::bad_input;
}

} // namespace

Command build_command() {
    return {"build",
            "[SOURCE...] -o PACK",
            "Compile files, folders or a manifest into a pack",
            "animc build moves art/hero.lisp -o game.animpack --profile release",
            0,
            Command::any_number,
            build_options(),
            run_build};
}

Command watch_command() {
    return {"watch",
            "[SOURCE...] -o PACK",
            "Build, and build again whenever an input is saved",
            "animc watch moves -o game.animpack",
            0,
            Command::any_number,
            without({"depfile", "trace"}, build_options()),
            run_watch};
}

Command compile_command() {
    return {"compile",
            "[SOURCE...] -o OBJECT",
            "Compile sources into an object, for `animc link`",
            "animc compile --root . moves/hero.omf -o hero.animobj",
            0,
            Command::any_number,
            without({"throws"},
                    with_source_options({{"output,o", "OBJECT", "Where to write the object"}, profile_option()})),
            run_compile};
}

Command link_command() {
    std::vector<Option> options =
        without({"no-images", "tolerance", "units", "skeleton", "root-motion"}, with_source_options(pack_options()));
    options.push_back({"manifest", "FILE", "Take settings from this manifest"});
    return {"link",
            "OBJECT... -o PACK",
            "Join objects into the pack that `animc build` makes of their sources",
            "animc link hero.animobj wolf.animobj -o game.animpack",
            1,
            Command::any_number,
            std::move(options),
            run_link};
}

} // namespace animc
