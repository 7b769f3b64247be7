// animc.yaml. docs/manifest.md describes it. Paths are as written, from the manifest's folder.
#pragma once

#include "compiler/model/diagnostic.hpp"
#include "compiler/model/settings.hpp"

namespace animc {

inline constexpr std::string_view manifest_name = "animc.yaml";
inline constexpr std::array<std::string_view, 2> manifest_names{manifest_name, "animc.yml"};

struct PackSpec {
    std::string name;
    std::vector<Located<std::string>> sources;
    std::vector<std::string> exclude;
    std::string output, header;
    Located<std::string> profile{"dev", {}};
    bool images = true;
    bool store = false;
    std::optional<Located<std::uint64_t>> budget;
};

struct RuleLevels {
    std::vector<std::string> paths; // all, if empty
    std::map<Rule, Level> levels;
};

/// Those of all the `motion` entries.
struct MotionGlobs {
    std::vector<Located<std::string>> sources, names;
};

struct Manifest {
    PackSpec defaults;
    std::vector<PackSpec> packs; // at least one
    Profiles profiles = built_in_profiles();
    Settings settings;
    MotionGlobs motion_globs;
    std::vector<RuleLevels> rule_levels; // later ones win
    std::vector<std::string> allow;
    std::string baseline;
};

Manifest parse_manifest(std::string_view bytes, const Reporter& report);

std::string no_such_profile(std::string_view name, const Profiles& profiles);

} // namespace animc
