#include "pipeline/cli/source_options.hpp"

#include "pipeline/diagnostics/render.hpp"
#include "pipeline/output/terminal.hpp"

namespace animc {

std::vector<Option> with_source_options(std::vector<Option> own) {
    own.insert(own.end(),
               {{"no-images", "", "Leave pixels out, and do not open them"},
                {"throws", "keep|raise", "Answer as the game does (default), or lift throws to their ancestors' reach"},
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
    return settings;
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
