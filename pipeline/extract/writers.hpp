// Each gives the YAML of one asset, or the bytes of one file.
#pragma once

#include "pipeline/extract/plan.hpp"
#include "pipeline/extract/yaml_text.hpp"

namespace animc::extract {

std::string bank_yaml(const Source& source);
std::string clip_yaml(const Source& source, animpack_asset asset);
std::string image_yaml(const Source& source, animpack_asset asset);
std::string skeleton_yaml(const Source& source, animpack_asset asset);
std::string moveset_yaml(const Source& source, animpack_asset asset);

/// Adds all but a motion's tracks and length. The skeleton has no bones if the motion has none.
void add_combat(const animpack_motion& motion, const animpack_skeleton& skeleton, YamlMap& map);

/// The `motions` of a source, and the glTF file that holds their keys and shows its skeletons.
struct Motions {
    std::string yaml, glb;
};
Motions write_motions(const Source& source);

/// Where an image's PNGs go.
struct ImageFiles {
    const std::string& stem;
    std::uint32_t picture_count;

    [[nodiscard]] std::string picture(std::size_t index) const {
        return picture_count == 1 ? stem + ".png" : fmt::format("{}/{}.png", stem, index);
    }
    [[nodiscard]] std::string palettes() const { return stem + "/palettes.png"; }
    [[nodiscard]] std::string remaps() const { return stem + "/remaps.png"; }
};

} // namespace animc::extract
