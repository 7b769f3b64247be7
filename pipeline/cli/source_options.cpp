#include "pipeline/cli/source_options.hpp"

#include "formats/common/glob.hpp"
#include "formats/common/length.hpp"
#include "pipeline/diagnostics/render.hpp"
#include "pipeline/output/terminal.hpp"

namespace animc {
namespace {

std::optional<double> metres_of(const Arguments& arguments, std::string_view option) {
    const std::optional<std::string> given = arguments.text(option);
    const std::optional<double> metres = given ? parse_metres(*given) : std::nullopt;
    if (given && (!metres || (*metres == 0 && option == "units"))) {
        throw usage_error("--{} takes a length in {}, not `{}`", option, length_units, *given);
    }
    return metres;
}

/// The compiler knows paths from the root, and the command line has the last word.
void complete(std::vector<MotionSettings>& motions, const Project& project, const Arguments& arguments) {
    const auto from_root = [&project](const Path& path) { return project.from_root(normal_path(path)); };
    for (MotionSettings& entry : motions) {
        for (std::string& pattern : entry.sources) {
            if (any_covers({&pattern, 1}, project.from_home("."))) {
                pattern = "**";
            } else if (pattern.find('/') < pattern.size() - 1) {
                pattern = "./" + from_root(project.home() / Path(pattern).relative_path());
            }
        }
        if (entry.skeleton && entry.skeleton != no_skeleton) {
            entry.skeleton = from_root(project.home() / *entry.skeleton);
        }
    }
    const std::optional<std::string> skeleton = arguments.text("skeleton");
    motions.push_back({.skeleton = skeleton && skeleton != no_skeleton ? from_root(*skeleton) : skeleton,
                       .unit_metres = metres_of(arguments, "units"),
                       .tolerance_metres = metres_of(arguments, "tolerance"),
                       .root_motion = arguments.text("root-motion")});
}

} // namespace

std::vector<Option> with_source_options(std::vector<Option> own) {
    own.insert(own.end(),
               {{"no-images", "", "Leave pixels out, and do not open them"},
                {"throws", "keep|raise", "Answer as the game does (default), or lift throws to their ancestors' reach"},
                {"tolerance", "LENGTH", "How far a motion may stray from its source (default: 1mm); 0 keeps its keys"},
                {"units", "LENGTH", "What 1 means in the motions' sources, such as cm"},
                {"skeleton", "FILE", "Bind every motion to the skeleton in this source, or to none"},
                {"root-motion", "TRACK", "Take the travel out of this track, or auto, or none"},
                {"pack", "NAME", "Only this pack of the manifest"},
                {"root", "DIR", "The folder that asset names start from"},
                {"jobs,j", "N", "Threads to use (default: all cores)"}});
    return own;
}

void require_sound_manifest(const Project& project) {
    if (!project.manifest_errors.empty()) {
        print_error(render_text(to_findings(project.manifest_errors, project), {wants_color(system::Stream::error)}));
        throw Failure(ExitStatus::bad_input, "");
    }
}

Settings settings_for(const PackSpec& pack, const Project& project, const Arguments& arguments) {
    Settings settings = project.manifest.settings;
    settings.images = pack.images && !arguments.has("no-images");
    if (const std::optional<std::size_t> policy = arguments.choice("throws", throw_policy_names)) {
        settings.throws = static_cast<ThrowPolicy>(*policy);
    }
    complete(settings.motions, project, arguments);
    settings.motion_passes = profile_for(pack, project, arguments).motion_passes;
    return settings;
}

Profile profile_for(const PackSpec& pack, const Project& project, const Arguments& arguments) {
    const std::string name = arguments.text("profile").value_or(pack.profile.value);
    if (!project.manifest.profiles.contains(name)) {
        throw usage_error("{}", no_such_profile(name, project.manifest.profiles));
    }
    return project.manifest.profiles.at(name);
}

unsigned thread_count(const Arguments& arguments) {
    constexpr unsigned most_threads = 256;
    return std::min(arguments.number<unsigned>("jobs").value_or(0), most_threads);
}

std::string baseline_path(const Project& project, const Arguments& arguments) {
    return arguments.text("baseline").value_or(manifest_relative(project, project.manifest.baseline));
}

std::string manifest_relative(const Project& project, const std::string& path) {
    return path.empty() ? "" : project.shown(project.from_root(normal_path(project.home() / path)));
}

} // namespace animc
