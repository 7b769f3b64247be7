#include "compiler/skeletal/skeleton_sources.hpp"

#include "compiler/compile.hpp"
#include "formats/common/text.hpp"

#include <xxhash.h>

namespace animc {
namespace {

enum class Role : bool { motions, skeleton };

/// The family in which a file plays that role by its name, or nothing.
std::string_view family_of(std::string_view path, Role role) {
    const auto is = [path](std::string_view extension) { return ends_ignoring_case(path, extension); };
    if (role == Role::motions ? is(".ifp") || is(".anm") : is(".dff")) {
        return "renderware";
    }
    const auto starts = [path](std::string_view tag) { return file_name(path).starts_with(tag); };
    if (role == Role::motions ? starts("TRAM") : starts("TRBS") || starts("TRCM")) {
        return "oni";
    }
    return "";
}

/// Its stem, its folder and the whole build.
std::array<std::string, 3> places_of(std::string_view path, std::string_view family) {
    return {fmt::format("{} {}.", family, lowered(without_extension(path))),
            fmt::format("{} /{}", family, path.substr(0, path.size() - file_name(path).size())), std::string(family)};
}

std::uint64_t hash_of(const std::variant<File, Unreadable>& read) {
    const File* file = std::get_if<File>(&read);
    return file == nullptr ? 0 : XXH3_64bits(file->bytes.data(), file->bytes.size());
}

class RecordingReader final : public FileReader {
public:
    explicit RecordingReader(FileReader& files) : files_(files) {}

    std::variant<File, Unreadable> read(const std::string& path) override {
        std::variant<File, Unreadable> result = files_.read(path);
        hashes.emplace_back(path, hash_of(result));
        return result;
    }

    std::vector<std::pair<std::string, std::uint64_t>> hashes;

private:
    FileReader& files_;
};

} // namespace

bool SkeletonLibrary::note(std::string_view source) {
    const std::string_view family = family_of(source, Role::skeleton);
    if (family.empty()) {
        return false;
    }
    for (std::string& place : places_of(source, family)) {
        std::vector<std::string>& partners = partners_[std::move(place)];
        if (const auto next = std::ranges::lower_bound(partners, source); next == partners.end() || *next != source) {
            partners.emplace(next, source);
            partners.resize(std::min(partners.size(), most_partners + 1));
        }
    }
    return true;
}

const std::vector<std::string>& SkeletonLibrary::partners_of(std::string_view source) const {
    static const std::vector<std::string> none;
    if (const std::string_view family = partners_.empty() ? "" : family_of(source, Role::motions); !family.empty()) {
        for (const std::string& place : places_of(source, family)) {
            if (const auto found = partners_.find(place); found != partners_.end()) {
                // Oni's characters all have the same bones, so no fit could tell them apart.
                return family == "oni" && found->second.size() > 1 ? none : found->second;
            }
        }
    }
    return none;
}

std::shared_ptr<const std::vector<Asset>> SkeletonLibrary::skeletons_in(const File& file, FileReader& files) {
    const std::uint64_t hash = hash_of(file);
    std::unique_lock lock(mutex_);
    const Compiled known = compiled_[file.path];
    lock.unlock();
    // Reading the other files again also tells the caller's cache of them.
    const auto is_unchanged = [&](const auto& read) {
        return read.second == (read.first == file.path ? hash : hash_of(files.read(read.first)));
    };
    if (known.skeletons && std::ranges::all_of(known.hashes, is_unchanged)) {
        return known.skeletons;
    }
    RecordingReader recorder(files);
    recorder.hashes.emplace_back(file.path, hash);
    // Its own motions take no skeleton, or two sources could ask for each other's for ever.
    const Settings settings{.images = false, .makes_pack = false, .motions = {{.skeleton = std::string(no_skeleton)}}};
    Unit unit = compile(file, Origin::named, settings, recorder);
    std::erase_if(unit.assets, [](const Asset& asset) { return asset.kind != ANIMPACK_SKELETON; });
    lock.lock();
    Compiled& fresh = compiled_[file.path];
    fresh = {std::move(recorder.hashes), std::make_shared<const std::vector<Asset>>(std::move(unit.assets))};
    return fresh.skeletons;
}

SkeletonFinder::Found& SkeletonFinder::in(const std::string& path) {
    const auto [entry, is_new] = found_.try_emplace(path);
    Found& found = entry->second;
    if (is_new) {
        std::variant<File, Unreadable> read = files_.read(path);
        if (const File* file = std::get_if<File>(&read)) {
            found.path = file->path;
            found.owner = library_.skeletons_in(*file, files_);
            for (const Asset& skeleton : *found.owner) {
                found.skeletons.push_back(&skeleton);
            }
        } else {
            found.failure = std::get<Unreadable>(std::move(read));
        }
    }
    return found;
}

} // namespace animc
