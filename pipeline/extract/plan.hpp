// Which files a pack becomes. A pack does not record its sources, so they are worked out from names and links.
#pragma once

#include "pipeline/inspect/pack_file.hpp"

#include <unordered_map>

namespace animc::extract {

/// Sources that share a path: x.anim.yaml, x.omf and x.glb, as far as they are needed.
struct SourcePlan {
    std::string prefix; // of its assets' names
    std::string stem;   // the path without an extension
    animpack_asset bank = ANIMPACK_NONE;
    animpack_asset atlas = ANIMPACK_NONE; // of its clips
    // The bank's own clips are among the strings, and its images among the images.
    std::vector<animpack_asset> strings, clips, images, skeletons, motions, movesets;

    /// Whether the file's path gives the right names by itself.
    [[nodiscard]] bool is_in_place() const { return prefix == stem + '/'; }
};

struct Plan {
    std::vector<SourcePlan> sources;
    std::unordered_map<animpack_asset, std::string> image_stems;
    std::unordered_map<animpack_asset, std::size_t> skeleton_sources;
};

/// Throws Failure for an asset of a kind that this version does not know.
Plan make_plan(const PackFile& pack);

/// One planned source, as its writers see it.
struct Source {
    const PackFile& pack;
    const Plan& plan;
    const SourcePlan& own;

    /// The name of one of its own assets, without the prefix.
    [[nodiscard]] std::string_view member(animpack_asset asset) const;
    /// How it refers to a motion or moveset of any source.
    [[nodiscard]] std::string reference(animpack_asset asset) const;
    /// A path in the output folder, as seen from the source's own folder.
    [[nodiscard]] std::string relative(const std::string& path) const;
};

} // namespace animc::extract
