#pragma once

#include "pipeline/project/manifest.hpp"
#include "pipeline/system/system.hpp"

#include <filesystem>

namespace animc {

using Path = std::filesystem::path;

/// Absolute and without dots, but with its links left alone, since a build system may have made them.
Path normal_path(const Path& path);
/// With its links followed, as far as it exists. Empty if they loop.
Path real_path(const Path& path);
bool is_within(const Path& path, const Path& folder);

/// Where the sources are, and the settings that they are built with.
class Project {
public:
    /// Each source is a file, a folder or a manifest. With none, animc.yaml is looked for here and above.
    Project(std::span<const std::string> sources, const std::optional<std::string>& root);

    Manifest manifest;
    Diagnostics manifest_errors;
    std::map<std::string, std::string> revised; // by file: bytes that are not yet written, and stand in for it

    [[nodiscard]] const Path& root() const { return root_; }
    /// The manifest's folder, or else the root.
    [[nodiscard]] const Path& home() const { return home_; }
    [[nodiscard]] const std::optional<Path>& manifest_path() const { return manifest_path_; }
    /// Of the bytes that `manifest` was read from.
    [[nodiscard]] std::uint64_t manifest_hash() const { return manifest_hash_; }
    /// The sources on the command line, which take the place of the manifest's.
    [[nodiscard]] std::span<const Path> named() const { return named_; }

    /// The packs to build or check: the one called `name`, or else all.
    [[nodiscard]] std::vector<PackSpec> packs(const std::optional<std::string>& name) const;

    // Everything else knows a file by its path from the root.
    [[nodiscard]] std::string from_root(const Path& absolute) const;
    [[nodiscard]] std::string absolute(std::string_view file) const;
    [[nodiscard]] std::string from_home(std::string_view file) const;
    /// From the working folder.
    [[nodiscard]] std::string shown(std::string_view file) const;

    /// Throws std::system_error if it cannot.
    [[nodiscard]] system::FileBytes read(const std::string& file) const;

    [[nodiscard]] Level level_of(Rule rule, std::string_view file) const;

    /// The folders in which sources may refer to files.
    [[nodiscard]] std::span<const Path> boundary() const { return boundary_; }
    /// Whether a real path lies in one of them.
    [[nodiscard]] bool holds(const Path& real) const;
    /// The git work tree that holds the root.
    [[nodiscard]] std::optional<Path> work_tree() const;

private:
    void read_manifest();
    [[nodiscard]] std::vector<Path> find_boundary() const;

    Path working_folder_ = std::filesystem::current_path();
    Path root_, home_;
    std::optional<Path> manifest_path_;
    std::uint64_t manifest_hash_ = 0;
    std::vector<Path> named_, boundary_, real_boundary_;
};

} // namespace animc
