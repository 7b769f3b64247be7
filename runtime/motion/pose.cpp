// Blends local poses, and turns them into matrices.
#include "runtime/motion/pose.hpp"

#include "runtime/format/float4.hpp"

#include <cmath>
#include <cstdint>

using namespace animc::pack;

namespace {

/// The images of X, Y, Z and the origin. Each one's fourth number means nothing.
using Columns = std::array<Float4, 4>;

template <int A, int B, int C> Float4 shuffled(Float4 v) {
    return simde_mm_shuffle_ps(v, v, SIMDE_MM_SHUFFLE(3, C, B, A));
}

Float4 vector_of(const float* three) {
    return Float4{three[0], three[1], three[2], 0};
}

Columns columns_of(const animpack_transform& transform) {
    const Float4 q = load4(transform.rotation);
    const Float4 twice = q + q;
    const Float4 squares = q * twice;
    const Float4 diagonal = 1 - shuffled<1, 2, 0>(squares) - shuffled<2, 0, 1>(squares);
    const Float4 mixed = q * shuffled<1, 2, 0>(twice);     // xy, yz, zx
    const Float4 turned = shuffled<2, 0, 1>(twice) * q[3]; // zw, xw, yw
    const Float4 plus = mixed + turned;
    const Float4 minus = mixed - turned;
    return {Float4{diagonal[0], plus[0], minus[2], 0} * transform.scale[0],
            Float4{minus[0], diagonal[1], plus[1], 0} * transform.scale[1],
            Float4{plus[2], minus[1], diagonal[2], 0} * transform.scale[2], vector_of(transform.translation)};
}

Columns columns_of(const animpack_matrix& matrix) {
    return {vector_of(matrix.columns[0]), vector_of(matrix.columns[1]), vector_of(matrix.columns[2]),
            vector_of(matrix.columns[3])};
}

Float4 turned(const Columns& by, Float4 v) {
    return by[0] * v[0] + by[1] * v[1] + by[2] * v[2];
}

/// Applies `inner` first.
Columns composed(const Columns& outer, const Columns& inner) {
    return {turned(outer, inner[0]), turned(outer, inner[1]), turned(outer, inner[2]),
            turned(outer, inner[3]) + outer[3]};
}

void store(const Columns& columns, animpack_matrix& matrix) {
    for (std::size_t column = 0; column < columns.size(); ++column) {
        // Each but the last may spill into the next.
        std::memcpy(reinterpret_cast<std::byte*>(&matrix) + column * sizeof matrix.columns[0], &columns[column],
                    column < 3 ? sizeof(Float4) : sizeof matrix.columns[0]);
    }
}

} // namespace

std::array<float, 3> animc::pack::transformed(const animpack_transform& transform, const std::array<float, 3>& point) {
    const Columns columns = columns_of(transform);
    const Float4 moved = turned(columns, vector_of(point.data())) + columns[3];
    return {moved[0], moved[1], moved[2]};
}

void animpack_blend(const animpack_transform* from, const animpack_transform* to, uint32_t count, float weight,
                    const float* bone_weights, animpack_transform* blended) {
    for (std::uint32_t bone = 0; bone < count; ++bone) {
        const float share = bone_weights == nullptr ? weight : weight * bone_weights[bone];
        const auto* a = reinterpret_cast<const std::byte*>(from + bone);
        const auto* b = reinterpret_cast<const std::byte*>(to + bone);
        const auto mixed = [&](std::size_t offset, float share_of_b) {
            return load4(a + offset) * (1 - share) + load4(b + offset) * share_of_b;
        };
        // The six numbers after the rotation are two vectors that overlap.
        constexpr std::size_t tail = sizeof(animpack_transform) - sizeof(Float4);
        Float4 rotation = mixed(0, dot(load4(a), load4(b)) < 0 ? -share : share);
        rotation /= std::sqrt(dot(rotation, rotation));
        const Float4 middle = mixed(sizeof rotation, share);
        const Float4 last = mixed(tail, share);
        auto* out = reinterpret_cast<std::byte*>(blended + bone);
        std::memcpy(out, &rotation, sizeof rotation);
        std::memcpy(out + sizeof rotation, &middle, sizeof middle);
        std::memcpy(out + tail, &last, sizeof last);
    }
}

void animpack_model_matrices(const animpack_skeleton* skeleton, const animpack_transform* local,
                             animpack_matrix* model) {
    for (std::uint32_t bone = 0; bone < skeleton->bone_count; ++bone) {
        const std::int32_t parent = skeleton->bones[bone].parent;
        const Columns own = columns_of(local[bone]);
        store(parent < 0 ? own : composed(columns_of(model[parent]), own), model[bone]);
    }
}

void animpack_skinning_matrices(const animpack_skeleton* skeleton, const animpack_matrix* model,
                                animpack_matrix* skinning) {
    const animpack_matrix* inverse_binds = skeleton->inverse_binds;
    for (std::uint32_t bone = 0; bone < skeleton->bone_count; ++bone) {
        const Columns own = columns_of(model[bone]);
        store(inverse_binds == nullptr ? own : composed(own, columns_of(inverse_binds[bone])), skinning[bone]);
    }
}
