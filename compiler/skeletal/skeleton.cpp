#include "compiler/skeletal/skeleton.hpp"

#include <glm/gtc/matrix_inverse.hpp>
#include <glm/gtc/quaternion.hpp>

namespace animc {
namespace {

TreeOrder order_of(std::span<const BoneDraft> bones) {
    std::vector<Parent> parents(bones.size());
    std::ranges::transform(bones, parents.begin(), &BoneDraft::parent);
    return parents_first(parents);
}

bool fits_floats(const Matrix& matrix) {
    constexpr double largest = 1e30;
    const glm::dvec4 squares =
        matrix[0] * matrix[0] + matrix[1] * matrix[1] + matrix[2] * matrix[2] + matrix[3] * matrix[3];
    return squares.x + squares.y + squares.z < largest * largest;
}

std::optional<std::vector<Matrix>> compose_in_order(std::span<const BoneDraft> bones, const TreeOrder& order,
                                                    const Reporter& report) {
    const auto name_of = [bones](std::size_t bone) {
        return bones[bone].name.empty() ? std::to_string(bone) : std::string(bones[bone].name);
    };
    for (const std::vector<std::size_t>& cycle : order.cycles) {
        report(Rule::cycle, bones[cycle[0]].at, "a bone is its own ancestor: {}", spell_cycle(cycle, name_of));
    }
    if (!order.cycles.empty()) {
        return std::nullopt;
    }
    std::vector<Matrix> model(bones.size());
    for (const std::size_t index : order.nodes) {
        const BoneDraft& bone = bones[index];
        model[index] = bone.parent ? composed(model[*bone.parent], bone.local) : bone.local;
        if (!fits_floats(model[index]) || !fits_floats(bone.local)) {
            report(Rule::malformed, bone.at, "the transform of bone `{}` is infinite or not a number", name_of(index));
            return std::nullopt;
        }
    }
    return model;
}

} // namespace

Matrix to_matrix(const Affine& affine) {
    const auto column = [&affine](std::size_t index, double last) {
        return glm::dvec4(affine[index][0], affine[index][1], affine[index][2], last);
    };
    return {column(0, 0), column(1, 0), column(2, 0), column(3, 1)};
}

Matrix to_matrix(const Vector3& translation, const Quaternion& rotation, const Vector3& scale) {
    Matrix matrix = glm::mat4_cast(glm::normalize(glm::dquat(rotation[3], rotation[0], rotation[1], rotation[2])));
    matrix = glm::scale(matrix, glm::dvec3(scale[0], scale[1], scale[2]));
    matrix[3] = {translation[0], translation[1], translation[2], 1};
    return matrix;
}

animpack_transform decompose(const Matrix& matrix) {
    glm::dmat3 axes(matrix);
    glm::dvec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    scale.x *= glm::determinant(axes) < 0 ? -1 : 1;
    for (int axis = 0; axis < 3; ++axis) {
        axes[axis] = scale[axis] == 0 ? glm::dmat3(1)[axis] : axes[axis] / scale[axis];
    }
    const glm::quat q(glm::normalize(glm::quat_cast(axes)));
    const glm::vec3 t(matrix[3]);
    const glm::vec3 s(scale);
    return {{q.x, q.y, q.z, q.w}, {t.x, t.y, t.z}, {s.x, s.y, s.z}};
}

std::optional<Matrix> inverted(const Matrix& matrix) {
    const Matrix inverse = glm::affineInverse(matrix);
    return fits_floats(inverse) ? std::optional(inverse) : std::nullopt;
}

std::optional<std::vector<Matrix>> model_transforms(std::span<const BoneDraft> bones, const Reporter& report) {
    return compose_in_order(bones, order_of(bones), report);
}

void lower_skeleton(std::span<const BoneDraft> bones, const Reporter& report, Content& skeleton) {
    const TreeOrder order = order_of(bones);
    const std::optional<std::vector<Matrix>> model = compose_in_order(bones, order, report);
    if (!model) {
        return;
    }
    constexpr std::size_t usual_name_size = 16;
    std::vector<std::int32_t> place(bones.size());
    std::vector<animpack_bone> rows;
    std::vector<animpack_transform> rest;
    rest.reserve(bones.size());
    rows.reserve(bones.size());
    skeleton.reserve(bones.size() *
                     (sizeof(animpack_bone) + sizeof rest[0] + sizeof(animpack_matrix) + usual_name_size));
    for (const std::size_t index : order.nodes) {
        const BoneDraft& bone = bones[index];
        const glm::vec3 origin = bone.position.value_or(glm::vec3((*model)[index][3]));
        place[index] = static_cast<std::int32_t>(rows.size());
        rows.push_back({bone.id,
                        bone.parent ? place[*bone.parent] : -1,
                        skeleton.add_text(bone.name),
                        bone.flags,
                        {origin.x, origin.y, origin.z}});
        rest.push_back(bone.rest ? *bone.rest : decompose(bone.local));
    }
    skeleton.add(tables::bones, rows);
    skeleton.add(tables::rest_pose, rest);
    if (!bones.empty() && bones[0].inverse_bind) {
        std::ranges::transform(
            order.nodes, skeleton.extend(tables::inverse_binds, bones.size()).begin(),
            [bones](std::size_t index) { return std::bit_cast<animpack_matrix>(bones[index].inverse_bind.value()); });
    }
}

animpack_skeleton view_of_skeleton(const Content& skeleton) {
    return {.bones = skeleton.rows(tables::bones).data(),
            .rest = skeleton.rows(tables::rest_pose).data(),
            .bone_count = to_u32(skeleton.rows(tables::bones).size()),
            .strings = skeleton.strings()};
}

void add_skeleton(std::span<const BoneDraft> bones, Compilation& compilation) {
    const std::string member = numbered("skeleton", compilation.asset_count() + 1);
    lower_skeleton(bones, compilation.report, compilation.add_member(member, ANIMPACK_SKELETON, bones[0].at));
}

std::string numbered(std::string_view kind, std::size_t number) {
    return number == 1 ? std::string(kind) : fmt::format("{}-{}", kind, number);
}

} // namespace animc
