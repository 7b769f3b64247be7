#include "compiler/gltf/rig.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace animc::gltf {
namespace {

constexpr std::size_t most_skeletons = 1024;
constexpr std::size_t most_bones = std::size_t{1} << 20U; // in all of them

/// Inverse bind matrices by bone, from skins that agree with one another.
using Binding = std::vector<std::optional<Matrix>>;

Matrix affine_part(const Matrix4& numbers) {
    return Matrix(glm::dmat4x3(glm::make_mat4(numbers.data())));
}

BoneDraft draft_of(const Node& node, std::size_t index) {
    BoneDraft bone;
    bone.id = static_cast<std::int32_t>(index);
    bone.flags = ANIMPACK_ID_IS_NODE;
    bone.name = node.name;
    bone.at = node.at;
    if (node.matrix) {
        bone.local = affine_part(*node.matrix);
        return bone;
    }
    const auto [x, y, z, w] = node.rotation;
    const glm::quat q(glm::normalize(glm::dquat(w, x, y, z)));
    const Vector3 &t = node.translation, &s = node.scale;
    bone.local = to_matrix(t, node.rotation, s);
    bone.rest = {{q.x, q.y, q.z, q.w}, {t[0], t[1], t[2]}, {s[0], s[1], s[2]}};
    return bone;
}

std::vector<Parent> parents_of(const std::vector<Node>& nodes) {
    std::vector<Parent> parents(nodes.size());
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        for (const std::uint32_t child : nodes[index].children) {
            item(nodes, child, "node", nodes[index].at);
            if (parents[child].value_or(index) != index) {
                throw malformed(nodes[index].at, "node {} is a child of both node {} and node {}", child,
                                *parents[child], index);
            }
            parents[child] = index;
        }
    }
    return parents;
}

std::vector<bool> choose_bones(const Document& document, std::span<const Parent> parents, const TreeOrder& order) {
    std::vector<bool> chosen(parents.size());
    const auto choose = [&](Index node, Span from) {
        item(document.nodes, node, "node", from);
        chosen[*node] = true;
    };
    for (const Skin& skin : document.skins) {
        for (const std::uint32_t joint : skin.joints) {
            choose(joint, skin.at);
        }
    }
    for (const std::size_t node : order.nodes) {
        chosen[node] = chosen[node] || (parents[node] && chosen[*parents[node]]);
    }
    for (const Animation& animation : document.animations) {
        for (const AnimationChannel& channel : animation.channels) {
            if (moves_node(channel)) {
                choose(channel.node, channel.at);
            }
        }
    }
    for (std::size_t node = 0; node < parents.size(); ++node) {
        for (Parent above = parents[node]; chosen[node] && above && !chosen[*above]; above = parents[*above]) {
            chosen[*above] = true;
        }
    }
    return chosen;
}

std::vector<Matrix> inverse_binds_of(const Skin& skin, AccessorReader& accessors) {
    std::vector<Matrix> matrices(skin.joints.size(), Matrix(1));
    if (skin.inverse_binds) {
        const auto stored = accessors.read<Matrix4>(skin.inverse_binds, "inverse bind matrices", skin.at);
        if (stored.size() < matrices.size()) {
            throw malformed(skin.at, "the skin has {}, but inverse bind matrices for {}",
                            counted(matrices.size(), "joint"), stored.size());
        }
        for (std::size_t joint = 0; joint < matrices.size(); ++joint) {
            if (!all_finite(stored[joint])) {
                throw malformed(skin.at, "the inverse bind matrix of node {} is infinite or not a number",
                                skin.joints[joint]);
            }
            matrices[joint] = affine_part(stored[joint]);
        }
    }
    return matrices;
}

/// Exporters round each skin's copy of a matrix in their own way.
bool nearly_equal(const Matrix& a, const Matrix& b) {
    const auto agrees = [&](int column) {
        return glm::distance(a[column], b[column]) <= 1e-5 * glm::length(a[column]);
    };
    return agrees(0) && agrees(1) && agrees(2) && agrees(3);
}

std::vector<Binding> merge_skins(const Document& document, const Rig& rig, AccessorReader& accessors) {
    std::vector<Binding> bindings;
    for (const Skin& skin : document.skins) {
        const std::vector<Matrix> matrices = inverse_binds_of(skin, accessors);
        const auto bone_of = [&](std::size_t joint) { return *rig.bone_of_node[skin.joints[joint]]; };
        auto binding = std::ranges::find_if(bindings, [&](const Binding& known) {
            std::size_t joint = 0;
            while (joint < matrices.size() &&
                   (!known[bone_of(joint)] || nearly_equal(*known[bone_of(joint)], matrices[joint]))) {
                ++joint;
            }
            return joint == matrices.size();
        });
        if (binding == bindings.end()) {
            if (bindings.size() == most_skeletons || (bindings.size() + 1) * rig.bones.size() > most_bones) {
                throw FormatError(Fault::over_limit, skin.at, "the skins pass the limit of {} skeletons or {} bones",
                                  most_skeletons, most_bones);
            }
            binding = bindings.emplace(bindings.end(), rig.bones.size());
        }
        for (std::size_t joint = 0; joint < matrices.size(); ++joint) {
            std::optional<Matrix>& slot = (*binding)[bone_of(joint)];
            slot = slot.value_or(matrices[joint]);
        }
    }
    return bindings;
}

/// Binds each bone that is no joint so that, at rest, it moves a vertex as the joint above it does, or else one below.
void bind_other_bones(std::span<const BoneDraft> bones, Binding& binding) {
    const auto from_parent = [&](std::size_t bone, const Matrix& parent) {
        return inverted(bones[bone].local).value_or(Matrix(1)) * parent;
    };
    for (std::size_t bone = 0; bone < bones.size(); ++bone) {
        if (const Parent parent = bones[bone].parent; !binding[bone] && parent && binding[*parent]) {
            binding[bone] = from_parent(bone, *binding[*parent]);
        }
    }
    for (std::size_t bone = bones.size(); bone-- > 0;) {
        if (const Parent parent = bones[bone].parent; binding[bone] && parent && !binding[*parent]) {
            binding[*parent] = bones[bone].local * *binding[bone];
        }
    }
    for (std::size_t bone = 0; bone < bones.size(); ++bone) {
        if (const Parent parent = bones[bone].parent; !binding[bone]) {
            binding[bone] = from_parent(bone, parent ? *binding[*parent] : Matrix(1));
        }
    }
}

std::vector<BoneDraft> bound_bones(std::vector<BoneDraft> bones, Binding& binding) {
    bind_other_bones(bones, binding);
    for (std::size_t bone = 0; bone < bones.size(); ++bone) {
        bones[bone].inverse_bind = std::bit_cast<Affine>(glm::mat4x3(*binding[bone]));
        if (const std::optional<Matrix> bind = inverted(*binding[bone])) {
            bones[bone].position = glm::vec3((*bind)[3]);
        }
    }
    return bones;
}

} // namespace

std::optional<Rig> find_rig(const Document& document, const Reporter& report) {
    const std::vector<Parent> parents = parents_of(document.nodes);
    const TreeOrder order = parents_first(parents);
    const std::vector<bool> chosen = choose_bones(document, parents, order);
    Rig rig;
    rig.bone_of_node.resize(parents.size());
    for (const std::size_t node : order.nodes) {
        if (chosen[node]) {
            rig.bone_of_node[node] = to_u32(rig.bones.size());
            rig.bones.push_back(draft_of(document.nodes[node], node));
        }
    }
    for (BoneDraft& bone : rig.bones) {
        if (const Parent parent = parents[static_cast<std::size_t>(bone.id)]) {
            bone.parent = rig.bone_of_node[*parent];
        }
    }
    return model_transforms(rig.bones, report) ? std::optional(std::move(rig)) : std::nullopt;
}

void add_skeletons(const Document& document, const Rig& rig, AccessorReader& accessors, Compilation& compilation) {
    std::vector<Binding> bindings = merge_skins(document, rig, accessors);
    if (bindings.empty()) {
        add_skeleton(rig.bones, compilation);
    }
    for (Binding& binding : bindings) {
        add_skeleton(bound_bones(rig.bones, binding), compilation);
    }
}

} // namespace animc::gltf
