#include "pipeline/build/object.hpp"

#include "compiler/skeletal/skeleton_sources.hpp"
#include "pipeline/cache/archive.hpp"
#include "pipeline/cache/sealed_file.hpp"
#include "pipeline/cache/soundness.hpp"
#include "pipeline/failure.hpp"

#include <unordered_set>

namespace animc {
namespace {

constexpr std::string_view object_purpose = "object";

Object read_object(const std::string& path) {
    const std::optional<SealedFile> file = read_sealed(path);
    std::optional<Object> object =
        file && file->seal == seal_for(object_purpose) ? parse_object(file->content) : std::nullopt;
    if (!object) {
        throw Failure(ExitStatus::bad_input, "`{}` is damaged, or is not an object from this build of animc", path);
    }
    return std::move(*object);
}

/// Keys are coded for one skeleton, so a link cannot give them the one that a build of all the sources would.
void require_same_skeletons(std::span<const Object> objects) {
    const auto note_sources = [](const Object& object, SkeletonLibrary& library) {
        for (const std::string& source : object.skeleton_sources) {
            library.note(source);
        }
    };
    SkeletonLibrary all;
    for (const Object& object : objects) {
        note_sources(object, all);
    }
    for (const Object& object : objects) {
        SkeletonLibrary own;
        note_sources(object, own);
        for (const Unit& unit : object.units) {
            if (unit.guesses_skeleton && own.partners_of(unit.path) != all.partners_of(unit.path)) {
                throw Failure(
                    ExitStatus::bad_input,
                    "`{}` was compiled apart from a source that may hold its skeleton; compile them together, "
                    "or set `skeleton` in the manifest",
                    unit.path);
            }
        }
    }
}

} // namespace

std::optional<Object> parse_object(std::string_view content) {
    Object object;
    const bool is_whole = archive::from_bytes(content, object.units, object.diagnostics, object.skeleton_sources) &&
                          is_sound(object.diagnostics) &&
                          std::ranges::all_of(object.units, [](const Unit& unit) { return is_sound(unit); });
    return is_whole ? std::optional(std::move(object)) : std::nullopt;
}

void write_object(const std::string& path, const Object& object) {
    write_sealed(path, seal_for(object_purpose),
                 archive::to_bytes(object.units, object.diagnostics, object.skeleton_sources),
                 system::Durability::rebuildable);
}

Object read_objects(std::span<const std::string> paths) {
    std::vector<Object> objects;
    std::unordered_set<std::string> parts;
    for (const std::string& path : paths) {
        for (const Unit& unit : objects.emplace_back(read_object(path)).units) {
            parts.insert(unit.parts.begin(), unit.parts.end());
        }
    }
    require_same_skeletons(objects);
    Object joined;
    std::vector<Unit>& all = joined.units;
    for (Object& object : objects) {
        for (Unit& unit : object.units) {
            if (parts.contains(unit.path)) {
                // Compiled on its own, but part of another source, which has said what there is to say about it.
                std::erase_if(object.diagnostics, [&](const Diagnostic& found) { return found.file == unit.path; });
            } else {
                all.push_back(std::move(unit));
            }
        }
        std::ranges::move(object.diagnostics, std::back_inserter(joined.diagnostics));
    }
    std::ranges::stable_sort(all, {}, &Unit::path);
    // A source that several objects import counts once. Different sources under one path stay, to be reported.
    const auto are_the_same = [](const Unit& a, const Unit& b) {
        return a.path == b.path && archive::to_bytes(a) == archive::to_bytes(b);
    };
    all.erase(std::unique(all.begin(), all.end(), are_the_same), all.end());
    return joined;
}

} // namespace animc
