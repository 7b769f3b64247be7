#include "pipeline/build/object.hpp"

#include "pipeline/cache/archive.hpp"
#include "pipeline/cache/sealed_file.hpp"
#include "pipeline/failure.hpp"

#include <unordered_set>

namespace animc {
namespace {

std::uint64_t object_seal() {
    return hash_of("animc object " ANIMC_VERSION);
}

} // namespace

void write_object(const std::string& path, const std::vector<Unit>& units) {
    write_sealed(path, object_seal(), archive::to_bytes(units));
}

std::vector<Unit> read_objects(std::span<const std::string> paths) {
    std::vector<Unit> all;
    for (const std::string& path : paths) {
        const std::optional<SealedFile> file = read_sealed(path);
        if (!file || file->seal != object_seal()) {
            throw Failure(ExitStatus::bad_input, "`{}` is damaged, or is not an object from this version of animc",
                          path);
        }
        std::vector<Unit> units;
        archive::from_bytes(file->content, units);
        std::ranges::move(units, std::back_inserter(all));
    }
    std::unordered_set<std::string> parts;
    for (const Unit& unit : all) {
        parts.insert(unit.parts.begin(), unit.parts.end());
    }
    std::erase_if(all, [&parts](const Unit& unit) { return parts.contains(unit.path); });
    std::ranges::stable_sort(all, {}, &Unit::path);
    // A source that several objects import counts once. Different sources under one path stay, to be reported.
    const auto are_the_same = [](const Unit& a, const Unit& b) {
        return a.path == b.path && archive::to_bytes(a) == archive::to_bytes(b);
    };
    all.resize(all.size() - std::ranges::unique(all, are_the_same).size());
    return all;
}

} // namespace animc
