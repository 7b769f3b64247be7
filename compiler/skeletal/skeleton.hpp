#pragma once

#include "compiler/compilation.hpp"
#include "compiler/model/tree.hpp"
#include "formats/common/geometry.hpp"

#include <glm/mat4x4.hpp>

namespace animc {

/// Always affine.
using Matrix = glm::dmat4;

/// `outer * inner`, without the work on the last row.
inline Matrix composed(const Matrix& outer, const Matrix& inner) {
    const auto turned = [&outer](const glm::dvec4& axis) {
        return outer[0] * axis.x + outer[1] * axis.y + outer[2] * axis.z;
    };
    return {turned(inner[0]), turned(inner[1]), turned(inner[2]), turned(inner[3]) + outer[3]};
}

Matrix to_matrix(const Affine& affine);
Matrix to_matrix(const Vector3& translation, const Quaternion& rotation = {0, 0, 0, 1},
                 const Vector3& scale = {1, 1, 1});
std::optional<Matrix> inverted(const Matrix& matrix);
/// Shear, which a pose cannot hold, is lost.
animpack_transform decompose(const Matrix& matrix);

/// A bone as its source has it, in any order.
struct BoneDraft {
    std::int32_t id = -1;
    std::string_view name;
    std::uint32_t flags = 0;
    Parent parent;
    Matrix local{1};
    std::optional<Affine> inverse_bind; // for all bones or none
    Span at;
    std::optional<animpack_transform> rest{}; // `local` in the source's own parts, which a matrix cannot give back
    std::optional<glm::vec3> position{};      // where it is not the one that `local` leads to
};

/// Each bone's transform in model space. Gives nothing, and reports why, for a cycle or a value that is not finite.
std::optional<std::vector<Matrix>> model_transforms(std::span<const BoneDraft> bones, const Reporter& report);

/// Puts parents before children, and works out the rest pose.
void lower_skeleton(std::span<const BoneDraft> bones, const Reporter& report, Content& skeleton);

/// For the runtime's functions.
animpack_skeleton view_of_skeleton(const Content& skeleton);

/// Adds a member `skeleton`, or `skeleton-2` and so on, to a source that so far holds only skeletons.
void add_skeleton(std::span<const BoneDraft> bones, Compilation& compilation);

/// The name of a member that has none of its own: "motion" for the first, then "motion-2".
std::string numbered(std::string_view kind, std::size_t number);

} // namespace animc
