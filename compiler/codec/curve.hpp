// What the codec works on: sound curves, and the rig that they move.
#pragma once

#include "compiler/model/tree.hpp"
#include "runtime/format/baked_keys.hpp"

#include <cmath>
#include <vector>

namespace animc::codec {

using pack::Blend;
using pack::Float4;
using pack::Property;

/// Times never go back and come at most twice. A Bezier has two control points between each two values. Other
/// rotations have length 1, and each is on the short arc from the last.
struct Curve {
    std::uint32_t track = 0;
    Property property{};
    Blend blend{};
    std::vector<float> times;
    std::vector<Float4> values;
};

/// Without a skeleton there are no bones.
struct Rig {
    std::span<const animpack_track> tracks;
    std::span<const animpack_bone> bones;
    std::span<const animpack_transform> rest;

    [[nodiscard]] std::uint32_t bone_of(const Curve& curve) const { return tracks[curve.track].bone; }
    [[nodiscard]] Parent parent_of(std::size_t bone) const {
        return bones[bone].parent < 0 ? std::nullopt : Parent(bones[bone].parent);
    }
};

/// The promise, in the source's units.
struct Bound {
    float tolerance = 0;
    float shell = 0; // how far from a joint it holds
    float lever = 0; // the least such distance for a track that drives no bone
};

/// Of the tolerance, what the translation of a track that drives no bone may use.
inline constexpr float lone_translation_share = 0.25F;

inline Float4 property_of(const animpack_transform& transform, Property property) {
    const float* vector = property == Property::scale ? transform.scale : transform.translation;
    return property == Property::rotation ? pack::load4(transform.rotation) : Float4{vector[0], vector[1], vector[2]};
}

/// What the sampler gives where there is no curve.
inline Float4 value_at_rest(const Curve& curve, const Rig& rig) {
    const std::uint32_t bone = rig.bone_of(curve);
    return property_of(bone == ANIMPACK_NONE ? pack::identity_transform : rig.rest[bone], curve.property);
}

inline float length(Float4 vector) {
    return std::sqrt(pack::dot(vector, vector));
}

/// For rotations, how far they take a point at distance 1 apart, at most.
inline float distance(Float4 a, Float4 b, Property property) {
    if (property != Property::rotation) {
        return length(a - b);
    }
    return 2 * std::sqrt(std::min(pack::dot(a - b, a - b), pack::dot(a + b, a + b)));
}

/// How far a curve gets from one value.
inline float farthest_from(Float4 value, const Curve& curve) {
    const bool is_rotation = curve.property == Property::rotation;
    value = is_rotation && pack::dot(value, curve.values[0]) < 0 ? -value : value;
    float square = 0;
    for (const Float4 other : curve.values) {
        square = std::max(square, pack::dot(other - value, other - value));
    }
    return std::sqrt(square) * (is_rotation ? 2.0F : 1.0F);
}

} // namespace animc::codec
