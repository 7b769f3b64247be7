#pragma once

#include "compiler/skeletal/skeleton.hpp"
#include "formats/gltf/accessors.hpp"

namespace animc::gltf {

/// The nodes that are bones: joints, animated nodes, their ancestors, and all that hangs from a joint.
struct Rig {
    std::vector<BoneDraft> bones; // parents first; names point into the document
    std::vector<std::optional<std::uint32_t>> bone_of_node;
};

/// Whether the channel moves a node, rather than a morph target, a material or nothing.
inline bool moves_node(const AnimationChannel& channel) {
    return channel.node && channel.property < Property::weights;
}

/// Gives nothing, and reports why, if the nodes are no forest. Throws FormatError for a reference to nothing.
std::optional<Rig> find_rig(const Document& document, const Reporter& report);

/// Adds the rig as a skeleton, and again for each skin that binds a joint in another way.
void add_skeletons(const Document& document, const Rig& rig, AccessorReader& accessors, Compilation& compilation);

} // namespace animc::gltf
