// What each source format works with while it compiles one source.
#pragma once

#include "compiler/model/hash_index.hpp"
#include "compiler/model/settings.hpp"
#include "compiler/model/unit.hpp"

#include <unordered_map>
#include <variant>

namespace animc {

struct File {
    std::string path; // from the root, with forward slashes
    std::string_view bytes;
};

struct Unreadable {
    Rule rule;
    std::string reason;
};

/// The compiler's way to the files that a source refers to. What it hands out must outlive the compilation.
class FileReader {
public:
    virtual ~FileReader() = default;
    virtual std::variant<File, Unreadable> read(const std::string& path) = 0;
    /// For files that are seldom there. It may insist on the exact spelling, to be quick.
    virtual bool may_exist(const std::string& /*path*/) { return true; }
};

class MotionQueue;
class SkeletonFinder;

class Compilation {
public:
    /// `stem` is the source's path without its extension, and `data` its bytes, decoded if it is text.
    Compilation(Unit& unit, std::string_view stem, std::string_view data, const Settings& settings, FileReader& files,
                SkeletonFinder& skeletons, MotionQueue& motions)
        : report(unit.diagnostics, unit.path), unit(unit), stem(stem), data(data), settings(settings),
          skeletons(skeletons), motions(motions), files_(files) {}

    const Reporter report;
    Unit& unit;
    const std::string_view stem;
    const std::string_view data;
    const Settings& settings;
    SkeletonFinder& skeletons;
    MotionQueue& motions;
    std::string prefix = std::string(stem) + '/'; // of its members' names

    [[nodiscard]] Reporter reporter_for(const File& file) const { return {unit.diagnostics, file.path}; }

    /// Adds an empty asset, renamed if this source has used the name. The result is valid until the next is added.
    Content& add_asset(std::string name, animpack_kind kind, Span at);
    Content& add_member(std::string_view member, animpack_kind kind, Span at);
    [[nodiscard]] std::size_t asset_count() const { return unit.assets.size(); }
    [[nodiscard]] std::span<const std::size_t> skeleton_assets() const { return skeleton_assets_; }

    /// The first of the paths that can be read, each as it is written in the file `from`.
    std::variant<File, Unreadable> find_file(std::string_view from, std::span<const std::string> paths);
    /// Reports why, if none can.
    std::optional<File> require_file(const Reporter& from, Span at, std::span<const std::string> paths,
                                     std::string_view help = "");
    /// The first that exists, of files that need not. It may be only a Git LFS pointer.
    std::optional<File> find_optional_file(std::string_view from, std::span<const std::string> paths);

private:
    FileReader& files_;
    HashIndex assets_by_name_;
    std::unordered_map<std::uint32_t, std::size_t> repeats_; // of an asset's name
    std::vector<std::size_t> skeleton_assets_;
};

/// Runs a format's reader and reports what it finds. A file of another kind is left to the caller, as an exception.
template <typename Read> auto parse(const Reporter& report, Read read) {
    FormatErrors errors;
    std::optional<decltype(read(errors))> result;
    try {
        result = read(errors);
    } catch (const FormatError& error) {
        if (error.fault() == Fault::foreign) {
            throw;
        }
        errors.push_back(error);
    }
    if (!report.accept(errors)) {
        result.reset();
    }
    return result;
}

/// Why these bytes cannot be used, if they are only a Git LFS pointer.
std::optional<Unreadable> lfs_pointer(const File& file);

/// The path from the root of one that is written in the file `from`.
std::string resolve_path(std::string_view from, std::string written);

/// `path` without the last extension of its file name.
std::string_view without_extension(std::string_view path);

} // namespace animc
