// Targets for what animc stores for itself. An input is what lies under the checksum.
#include "pipeline/build/build.hpp"
#include "pipeline/cache/archive.hpp"
#include "pipeline/failure.hpp"
#include "tests/fuzz/fuzz.hpp"

#include <utility>

namespace animc::fuzz {
namespace {

namespace fs = std::filesystem;

void link_object(std::string_view input) {
    if (std::optional<Object> object = parse_object(input)) {
        try {
            link_and_emit(object->units, {.throws = static_cast<ThrowPolicy>(input.size() % 2)}, object->diagnostics);
        } catch (const std::runtime_error&) {
            // The command ends with its message.
        } catch (const std::length_error&) {
            // As it does for keys that cannot be baked.
        }
        show(object->diagnostics, "one line\nand another");
    }
}

/// The object of a small folder of sources.
Seeds object_beside(const fs::path& fixture) {
    constexpr std::size_t most_files = 12;
    const fs::path folder = fixture.parent_path();
    if (format_of(fixture.native()) == nullptr || system::list_folder(folder).size() > most_files) {
        return {};
    }
    try {
        const Project project(std::array{folder.native()}, folder.native());
        const Workers workers(1);
        Monitor monitor(workers, false);
        const CompiledSources sources = compile_sources(project, {}, {}, Stamper(project), nullptr, monitor);
        return {archive::to_bytes(sources.units, sources.diagnostics, sources.skeleton_sources)};
    } catch (const std::runtime_error&) {
        return {};
    }
}

/// A project that has been built once. An input's first byte picks the cache's file that the rest replaces.
class CachedProject {
public:
    CachedProject() {
        system::replace_file(folder_ / "src/a.omf", "jab: oA2-B3\n");
        system::replace_file(folder_ / "src/TRACb.xml",
                             "<Oni><TRAC><ParentCollection>c</ParentCollection></TRAC></Oni>");
        build();
        for (const system::Entry& entry : system::list_folder(folder_ / "cache")) {
            files_.emplace_back(folder_ / "cache" / entry.name, *read_sealed(folder_ / "cache" / entry.name));
        }
    }

    static CachedProject& shared() {
        static CachedProject project;
        return project;
    }

    [[nodiscard]] Seeds seeds() const {
        Seeds seeds;
        for (const auto& [path, file] : files_) {
            seeds.push_back(static_cast<char>(seeds.size()) + std::string(file.content));
        }
        return seeds;
    }

    void build_with(std::string_view input) const {
        if (input.empty()) {
            return;
        }
        for (const system::Entry& entry : system::list_folder(folder_ / "cache")) {
            fs::remove(folder_ / "cache" / entry.name);
        }
        const auto& [path, file] = files_[static_cast<unsigned char>(input[0]) % files_.size()];
        write_sealed(path, file.seal, input.substr(1), system::Durability::disposable);
        try {
            build();
        } catch (const std::runtime_error&) {
            // Sound data that tells of other sources can make a build fail.
        }
    }

private:
    void build() const {
        const Workers workers(1);
        Monitor monitor(workers, false);
        build_pack(Project(std::array{(folder_ / "src").native()}, std::nullopt),
                   {.emit = {.profile = {1, 32}, .store = true},
                    .output = folder_ / "out.animpack",
                    .cache_folder = folder_ / "cache"},
                   monitor);
    }

    ScratchFolder scratch_;
    const fs::path& folder_ = scratch_.path;
    std::vector<std::pair<fs::path, SealedFile>> files_;
};

} // namespace

Target object_target() {
    return {"object", link_object, object_beside};
}

Target cache_target() {
    return {"cache", [](std::string_view input) { CachedProject::shared().build_with(input); },
            [is_first = true](const fs::path&) mutable {
                return std::exchange(is_first, false) ? CachedProject::shared().seeds() : Seeds{};
            }};
}

} // namespace animc::fuzz
