#include "compiler/skeletal/root_motion.hpp"

#include "compiler/skeletal/skeleton.hpp"
#include "formats/common/text.hpp"

namespace animc {
namespace {

using codec::Curve;
using codec::Float4;
using codec::Property;

/// A bone's transform in model space as the motion starts.
Matrix at_start(Parent bone, std::span<const Curve> curves, const codec::Rig& rig) {
    std::vector<std::array<Float4, 3>> first;
    for (const animpack_transform& rest : rig.rest) {
        first.push_back({codec::property_of(rest, Property::rotation), codec::property_of(rest, Property::translation),
                         codec::property_of(rest, Property::scale)});
    }
    for (const Curve& curve : curves) {
        if (rig.bone_of(curve) != ANIMPACK_NONE) {
            first[rig.bone_of(curve)][static_cast<std::size_t>(curve.property)] = curve.values[0];
        }
    }
    Matrix model(1);
    for (; bone; bone = rig.parent_of(*bone)) {
        const auto [q, t, s] = first[*bone];
        model = to_matrix({t[0], t[1], t[2]}, {q[0], q[1], q[2], q[3]}, {s[0], s[1], s[2]}) * model;
    }
    return model;
}

/// Of the bones that carry half the skeleton, the topmost that moves: exporters also key those that stand still.
const Curve* topmost_mover(std::span<const Curve> curves, const codec::Rig& rig) {
    std::vector<std::size_t> carried(rig.bones.size(), 1);
    for (std::size_t bone = carried.size(); bone-- > 0;) {
        if (const Parent parent = rig.parent_of(bone)) {
            carried[*parent] += carried[bone];
        }
    }
    const Curve* found = nullptr;
    std::pair<bool, std::uint32_t> best;
    for (const Curve& curve : curves) {
        const std::uint32_t bone = rig.bone_of(curve);
        if (curve.property == Property::translation &&
            (rig.bones.empty() || (bone != ANIMPACK_NONE && 2 * carried[bone] >= carried.size()))) {
            const float noise = 1e-5F * (1 + codec::length(curve.values[0]));
            const std::pair rank(rig.bones.empty() || codec::farthest_from(curve.values[0], curve) <= noise, bone);
            if (found == nullptr || rank < best) {
                found = &curve;
                best = rank;
            }
        }
    }
    return found;
}

pack::RootMotion::Matrix narrowed(const glm::dmat3& matrix) {
    return std::bit_cast<pack::RootMotion::Matrix>(glm::mat3(matrix) + 0.0F);
}

} // namespace

std::optional<pack::RootMotion> root_motion_of(const MotionDraft& draft, const std::optional<std::string>& stated,
                                               std::span<const Curve> curves, const codec::Rig& rig,
                                               const Content& motion, const Asset* skeleton, const Reporter& report) {
    const std::optional<std::uint32_t> place = stated ? std::nullopt : draft.conventions.root_track;
    const std::string_view choice = stated  ? std::string_view(*stated)
                                    : place ? automatic_root_motion
                                            : draft.conventions.root_motion;
    if (choice == no_root_motion) {
        return std::nullopt;
    }
    const auto is_named = [&](const animpack_track& track) {
        return equal_ignoring_case(trim(motion.text(track.name)), trim(choice));
    };
    const bool is_automatic = choice == automatic_root_motion;
    const auto named = std::ranges::find_if(curves, [&](const Curve& curve) {
        return curve.property == Property::translation &&
               (place ? curve.track == *place : is_named(rig.tracks[curve.track]));
    });
    const Curve* root = is_automatic && !place ? topmost_mover(curves, rig) : named == curves.end() ? nullptr : &*named;
    if (root == nullptr) {
        const animpack_skeleton bones = skeleton == nullptr ? animpack_skeleton{} : view_of_skeleton(skeleton->content);
        if (!is_automatic && std::ranges::none_of(rig.tracks, is_named) &&
            animpack_bone_by_name(&bones, std::string(choice).c_str()) == ANIMPACK_NONE) {
            std::vector<std::string_view> names;
            for (const animpack_track& track : rig.tracks) {
                names.push_back(trim(motion.text(track.name)));
            }
            report(Rule::unbound_track, draft.at, "`{}` has no track `{}` to take root motion from{}", draft.name,
                   choice, suggestion(choice, names));
        }
        return std::nullopt;
    }
    const std::uint32_t bone = rig.bone_of(*root);
    const Matrix to_model = bone == ANIMPACK_NONE ? Matrix(1) : at_start(rig.parent_of(bone), curves, rig);
    const std::optional<Matrix> from_model = inverted(to_model);
    if (!from_model) {
        return std::nullopt;
    }
    glm::dmat3 ground(1);
    ground[static_cast<int>(draft.conventions.up)] = {};
    const glm::dmat3 flatten = glm::dmat3(*from_model) * ground * glm::dmat3(to_model);
    const Float4 first = root->values[0];
    const glm::vec3 start(flatten * glm::dvec3(first[0], first[1], first[2]) + 0.0);
    return pack::RootMotion{
        root->track, narrowed(flatten), narrowed(ground * glm::dmat3(to_model)), {start.x, start.y, start.z}};
}

} // namespace animc
