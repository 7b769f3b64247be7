#include "pipeline/build/project_files.hpp"

namespace animc {

/// Files made on Windows refer to one another in any letter case.
std::string ProjectFiles::as_spelled_on_disk(const std::string& path) {
    if (system::status(project_.absolute(path)).type != system::FileType::missing) {
        return path;
    }
    const Path written(path);
    const std::string folder = written.has_parent_path() ? as_spelled_on_disk(written.parent_path()) : ".";
    const std::string_view name = stamper_.spelling_of(written.filename().native(), folder, stamps_);
    return name.empty() ? path : (Path(folder) / name).lexically_normal().native();
}

bool ProjectFiles::is_allowed(const std::string& path) const {
    const Path written = project_.absolute(path);
    const Path target = real_path(written);
    // What cannot be reached, as through a loop of links, is left for reading it to report.
    if (project_.holds(target) || (target.empty() && system::status(written).type == system::FileType::missing)) {
        return true;
    }
    // Where the source is itself a link, as under Bazel, the file may lie as it says beside the source's original.
    const Path source = project_.absolute(source_);
    const auto holds_written = [&](const Path& folder) { return is_within(written, folder); };
    return std::ranges::any_of(project_.boundary(), holds_written) &&
           target ==
               (real_path(source).parent_path() / written.lexically_relative(source.parent_path())).lexically_normal();
}

std::variant<File, Unreadable> ProjectFiles::read(const std::string& path) {
    constexpr std::size_t longest_path = 4096;
    if (path.size() > longest_path) {
        return Unreadable{Rule::over_limit, fmt::format("the path is longer than the limit of {} bytes", longest_path)};
    }
    if (path.find('\0') != std::string::npos) {
        return Unreadable{Rule::missing_file, fmt::format("`{}` does not exist", path)};
    }
    const std::string found = as_spelled_on_disk(path.starts_with('/') ? project_.from_root(path) : path);
    if (!is_allowed(found)) {
        return Unreadable{Rule::outside_project,
                          fmt::format("`{}` lies outside the project; a manifest's `allow` can let it in", path)};
    }
    try {
        return File{found, open_.emplace_back(stamper_.read(found, stamps_)).view()};
    } catch (const std::system_error& error) {
        if (error.code() == std::errc::no_such_file_or_directory) {
            return Unreadable{Rule::missing_file, fmt::format("`{}` does not exist", path)};
        }
        if (error.code() == std::errc::file_too_large) {
            return Unreadable{Rule::over_limit,
                              fmt::format("`{}` is larger than the limit of {} bytes", path, system::largest_source)};
        }
        return Unreadable{Rule::missing_file, fmt::format("`{}` cannot be read: {}", path, error.code().message())};
    }
}

} // namespace animc
