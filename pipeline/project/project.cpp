#include "pipeline/project/project.hpp"

#include "compiler/compile.hpp"
#include "formats/common/glob.hpp"
#include "formats/common/text.hpp"
#include "pipeline/cache/stamp.hpp"
#include "pipeline/failure.hpp"

#include <utility>

namespace animc {
namespace {

/// The first of the names in the nearest of `folder` and its ancestors that holds one.
std::optional<Path> find_above(Path folder, std::span<const std::string_view> names) {
    for (;; folder = folder.parent_path()) {
        for (const std::string_view name : names) {
            if (system::status(folder / name).type != system::FileType::missing) {
                return folder / name;
            }
        }
        if (!folder.has_relative_path()) {
            return std::nullopt;
        }
    }
}

bool is_manifest(std::string_view path) {
    return format_of(path) == nullptr && is_text_file(path);
}

} // namespace

Path normal_path(const Path& path) {
    const Path normal = std::filesystem::absolute(path).lexically_normal();
    return normal.has_filename() ? normal : normal.parent_path();
}

Path real_path(const Path& path) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(path, ignored);
}

bool is_within(const Path& path, const Path& folder) {
    const std::string_view inner = path.native();
    const std::string_view outer = folder.native();
    return inner.starts_with(outer) &&
           (inner.size() == outer.size() || outer.ends_with('/') || inner[outer.size()] == '/');
}

Project::Project(std::span<const std::string> sources, const std::optional<std::string>& root) {
    std::optional<Path> common;
    for (const std::string& source : sources) {
        const Path path = normal_path(working_folder_ / source);
        const system::FileType type = system::status(path).type;
        if (type == system::FileType::missing || type == system::FileType::other || source.empty()) {
            throw usage_error("`{}` {}", source,
                              type == system::FileType::other ? "is neither a file nor a folder" : "does not exist");
        }
        if (type == system::FileType::regular && is_manifest(source)) {
            if (std::exchange(manifest_path_, path).value_or(path) != path) {
                throw usage_error("two manifests are named, and a build has one");
            }
            continue;
        }
        named_.push_back(path);
        const Path folder = type == system::FileType::folder ? path : path.parent_path();
        for (common = common.value_or(folder); !is_within(folder, *common);) {
            common = common->parent_path();
        }
    }
    if (!manifest_path_) {
        manifest_path_ = find_above(common.value_or(working_folder_), manifest_names);
    }
    if (!manifest_path_ && !common) {
        throw usage_error(
            "no source is named, and there is no {} here or above; name a file or folder, or run `animc init`",
            manifest_name);
    }
    root_ = root ? normal_path(*root) : manifest_path_ ? manifest_path_->parent_path() : *common;
    home_ = manifest_path_ ? manifest_path_->parent_path() : root_;
    if (system::status(root_).type != system::FileType::folder || (root && common && !is_within(*common, root_))) {
        throw usage_error("the root `{}` is not a folder that holds all the sources", root_.string());
    }
    read_manifest();
    boundary_ = find_boundary();
    std::ranges::transform(boundary_, std::back_inserter(real_boundary_), real_path);
}

void Project::read_manifest() {
    if (manifest_path_) {
        const system::FileBytes bytes = system::read_file(*manifest_path_);
        manifest_hash_ = hash_of(bytes.view());
        manifest = parse_manifest(bytes.view(), Reporter(manifest_errors, from_root(*manifest_path_)));
        if (!manifest_errors.empty() && std::ranges::count(manifest_names, manifest_path_->filename().native()) == 0) {
            manifest_errors[0].help = "this file is read as a manifest; the name of a source ends in .anim.yaml";
        }
    } else {
        manifest.packs.emplace_back();
    }
}

std::vector<PackSpec> Project::packs(const std::optional<std::string>& name) const {
    if (!name) {
        return named_.empty() ? manifest.packs : std::vector{manifest.defaults};
    }
    std::vector<std::string_view> names;
    for (const PackSpec& pack : manifest.packs) {
        if (pack.name == *name) {
            return {pack};
        }
        names.push_back(pack.name);
    }
    throw usage_error("the manifest has no pack `{}`{}", *name, suggestion(*name, names));
}

std::string Project::from_root(const Path& absolute) const {
    return absolute.lexically_relative(root_).generic_string();
}

std::string Project::absolute(std::string_view file) const {
    const bool is_plain = !file.starts_with('.') && !file.starts_with('/') && root_.native().size() > 1;
    return is_plain ? fmt::format("{}/{}", root_.native(), file) : normal_path(root_ / file).string();
}

std::string Project::from_home(std::string_view file) const {
    return home_ == root_ ? std::string(file) : Path(absolute(file)).lexically_relative(home_).generic_string();
}

std::string Project::shown(std::string_view file) const {
    const std::string whole = absolute(file);
    const std::string relative = Path(whole).lexically_relative(working_folder_).generic_string();
    return relative.starts_with("..") && relative.size() > whole.size() ? whole : relative;
}

system::FileBytes Project::read(const std::string& file) const {
    const auto found = revised.find(file);
    if (found == revised.end()) {
        return system::read_file(absolute(file));
    }
    const std::string& bytes = found->second;
    system::FileBytes copy{std::make_unique<char[]>(bytes.size()), bytes.size()}; // NOLINT(*-c-arrays)
    std::ranges::copy(bytes, copy.data.get());
    return copy;
}

Level Project::level_of(Rule rule, std::string_view file) const {
    Level level = info(rule).level;
    for (const RuleLevels& set : manifest.rule_levels) {
        if (const auto found = set.levels.find(rule);
            found != set.levels.end() && (set.paths.empty() || any_covers(set.paths, from_home(file)))) {
            level = found->second;
        }
    }
    return level;
}

std::vector<Path> Project::find_boundary() const {
    if (!manifest_path_) {
        const std::optional<Path> tree = work_tree();
        return tree ? std::vector{*tree} : std::vector{root_, working_folder_};
    }
    std::vector<Path> folders{home_};
    for (const std::string& allowed : manifest.allow) {
        folders.push_back(normal_path(home_ / allowed));
    }
    return folders;
}

bool Project::holds(const Path& real) const {
    const auto is_around = [&real](const Path& folder) { return !folder.empty() && is_within(real, folder); };
    return std::ranges::any_of(real_boundary_, is_around);
}

std::optional<Path> Project::work_tree() const {
    const std::optional<Path> git = find_above(root_, std::array<std::string_view, 1>{".git"});
    return git ? std::optional(git->parent_path()) : std::nullopt;
}

} // namespace animc
