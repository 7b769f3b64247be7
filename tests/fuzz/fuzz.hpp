#pragma once

#include "compiler/model/settings.hpp"
#include "compiler/model/unit.hpp"

#include <filesystem>

namespace animc::fuzz {

using Seeds = std::vector<std::string>;

struct Target {
    std::string name;
    std::function<void(std::string_view input)> run;
    /// The inputs that one of the tests' or examples' files gives. Most files give none.
    std::function<Seeds(const std::filesystem::path& fixture)> seeds_from;
};

/// One for each reader in the compiler's table of formats.
std::vector<Target> source_targets();
Target png_target();
Target manifest_target();
Target object_target();
Target cache_target();
/// The runtime, and the commands that read packs.
std::vector<Target> pack_targets();

/// A new temporary folder, removed with this.
struct ScratchFolder {
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() { std::filesystem::remove_all(path); }

    std::filesystem::path path;
};

/// Makes a finding of a broken promise.
void require(bool condition, std::string_view promise);
std::string contents(const std::filesystem::path& file);

/// Places diagnostics in a file's text, and shows them in the forms that need no project.
void show(const Diagnostics& diagnostics, std::string_view text);
/// A pack, stored or with every filter, unless there are errors.
std::optional<std::string> link_and_emit(std::span<Unit> units, const Settings& settings, Diagnostics& diagnostics);

} // namespace animc::fuzz
