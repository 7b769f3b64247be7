#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace animc {

enum class ThrowPolicy : bool { keep, raise };
inline constexpr std::array<std::string_view, 2> throw_policy_names{"keep", "raise"};

inline constexpr std::string_view no_skeleton = "none", no_root_motion = "none", automatic_root_motion = "auto";

/// What a project says about some of its motions. Each value comes from the last entry that matches and has it.
struct MotionSettings {
    std::vector<std::string> sources, names; // globs; an empty list matches all
    std::optional<std::string> skeleton;     // a source's path from the root, perhaps with `#` and a member
    std::optional<double> unit_metres, tolerance_metres;
    std::optional<std::string> root_motion; // the track whose travel is taken out of the pose
};

/// Whatever can change how sources compile and link.
struct Settings {
    bool images = true;
    bool makes_pack = true; // if not, pixels and keys are only checked, and are left out
    bool omf_wiki_semantics = false;
    std::map<std::string, std::string, std::less<>> omf_tag_map; // a tag or ignored letters, to a tag or nothing
    std::optional<std::vector<std::string>> effects;             // in lower case
    ThrowPolicy throws = ThrowPolicy::keep;
    std::vector<std::string> hitbox_slices; // globs for the names of the Aseprite slices that deal damage
    std::vector<MotionSettings> motions;
    int motion_passes = 0; // how often to try for a smaller motion
};

struct Profile {
    int level = 0;
    int block_kib = 0;
    int motion_passes = 0;
};

using Profiles = std::map<std::string, Profile>;

inline Profiles built_in_profiles() {
    return {
#include "configs/profiles.inc"
    };
}

} // namespace animc
