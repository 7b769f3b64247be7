#include "compiler/skeletal/root_motion.hpp"

#include "compiler/skeletal/skeleton.hpp"
#include "formats/common/text.hpp"

namespace animc {
namespace {

using codec::Curve;
using codec::Float4;
using codec::Property;

/// A bone's transform in model space as the motion starts.
Matrix at_start(std::int32_t bone, std::span<const Curve> curves, const codec::Rig& rig) {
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
    for (; bone >= 0; bone = rig.bones[bone].parent) {
        const auto [q, t, s] = first[bone];
        model = to_matrix({t[0], t[1], t[2]}, {q[0], q[1], q[2], q[3]}, {s[0], s[1], s[2]}) * model;
    }
    return model;
}

pack::RootMotion::Matrix narrowed(const glm::dmat3& matrix) {
    return std::bit_cast<pack::RootMotion::Matrix>(glm::mat3(matrix) + 0.0F);
}

} // namespace

std::optional<pack::RootMotion> root_motion_of(const MotionDraft& draft, std::string_view choice,
                                               std::span<const Curve> curves, const codec::Rig& rig,
                                               const Content& motion, const Asset* skeleton, const Reporter& report) {
    if (choice == no_root_motion) {
        return std::nullopt;
    }
    const auto is_named = [&](const animpack_track& track) {
        return equal_ignoring_case(trim(motion.text(track.name)), trim(choice));
    };
    const bool is_automatic = choice == automatic_root_motion;
    const Curve* root = nullptr;
    for (const Curve& curve : curves) {
        if (curve.property == Property::translation && (is_automatic || is_named(rig.tracks[curve.track])) &&
            (root == nullptr || rig.bone_of(curve) < rig.bone_of(*root))) {
            root = &curve;
        }
    }
    if (root == nullptr) {
        const animpack_skeleton bones = skeleton == nullptr ? animpack_skeleton{} : view_of_skeleton(skeleton->content);
        if (!is_automatic && std::ranges::none_of(rig.tracks, is_named) &&
            animpack_bone_by_name(&bones, std::string(choice).c_str()) == ANIMPACK_NONE) {
            report(Rule::unbound_track, draft.at, "`{}` has no track `{}` to take root motion from", draft.name,
                   choice);
        }
        return std::nullopt;
    }
    const std::uint32_t bone = rig.bone_of(*root);
    const Matrix to_model = bone == ANIMPACK_NONE ? Matrix(1) : at_start(rig.bones[bone].parent, curves, rig);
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
