#include "compiler/codec/budget.hpp"

#include "compiler/codec/quantise.hpp"

#include <numeric>

namespace animc::codec {
namespace {

// A float's own rounding, for each sum that leads to a position and for all the rotations.
constexpr float rounding_per_distance = 0x1p-23F;
constexpr float rounding_per_reach = 0x1p-20F;

/// What a bone's own transform comes to over a motion.
struct Range {
    float offset = 0, least_scale = 0, most_scale = 0;

    void set(Property property, std::span<const Float4> values) {
        if (property == Property::translation) {
            float square = 0;
            for (const Float4 value : values) {
                square = std::max(square, pack::dot(value, value));
            }
            offset = std::sqrt(square);
        } else if (property == Property::scale) {
            least_scale = most_scale = std::abs(values[0][0]);
            for (const Float4 value : values) {
                const Float4 sizes = pack::absolute(value);
                least_scale = std::min({least_scale, sizes[0], sizes[1], sizes[2]});
                most_scale = std::max({most_scale, sizes[0], sizes[1], sizes[2]});
            }
        }
    }
};

Range range_at_rest(const animpack_transform& rest) {
    Range range;
    for (const Property property : {Property::translation, Property::scale}) {
        range.set(property, std::array{property_of(rest, property)});
    }
    return range;
}

} // namespace

Leverage::Leverage(std::span<const Curve> curves, const Rig& rig, const Bound& bound)
    : sizes_(rig.bones.size()), lone_levers_(rig.tracks.size()) {
    measure_bones(curves, rig, bound.shell);
    measure_lone_tracks(curves, rig, bound.lever);
}

// Parents come before their children, so a track may carry any later one. In a cutscene that can be the pelvis, a
// street away from the root.
void Leverage::measure_lone_tracks(std::span<const Curve> curves, const Rig& rig, float least_lever) {
    for (const Curve& curve : curves) {
        if (rig.bone_of(curve) == ANIMPACK_NONE && curve.property == Property::translation) {
            Range range;
            range.set(curve.property, curve.values);
            lone_levers_[curve.track] = 2 * range.offset;
            rounding_ = std::max(rounding_, 2 * range.offset * rounding_per_distance);
        }
    }
    std::exclusive_scan(lone_levers_.rbegin(), lone_levers_.rend(), lone_levers_.rbegin(), least_lever,
                        std::ranges::max);
}

void Leverage::measure_bones(std::span<const Curve> curves, const Rig& rig, float shell) {
    std::vector<Range> ranges(sizes_.size());
    std::ranges::transform(rig.rest, ranges.begin(), range_at_rest);
    for (std::size_t bone = 0; bone < sizes_.size(); ++bone) {
        const Parent parent = rig.parent_of(bone);
        sizes_[bone].rest_scale = ranges[bone].least_scale * (parent ? sizes_[*parent].rest_scale : 1);
    }
    std::vector<bool> turns(sizes_.size());
    for (const Curve& curve : curves) {
        if (const std::uint32_t bone = rig.bone_of(curve); bone != ANIMPACK_NONE) {
            ranges[bone].set(curve.property, curve.values);
            turns[bone] = turns[bone] || curve.property == Property::rotation;
        }
    }
    std::vector<float> least_scales(sizes_.size());
    for (std::size_t bone = 0; bone < sizes_.size(); ++bone) {
        const Parent parent = rig.parent_of(bone);
        BoneSize& size = sizes_[bone];
        size.largest_scale = ranges[bone].most_scale * (parent ? sizes_[*parent].largest_scale : 1);
        least_scales[bone] = ranges[bone].least_scale * (parent ? least_scales[*parent] : 1);
        size.reach = shell / size.shell_scale(least_scales[bone]);
    }
    std::vector<float> heights(sizes_.size(), 1); // of the longest chain from each bone
    for (std::size_t bone = sizes_.size(); bone-- > 0;) {
        const BoneSize& size = sizes_[bone];
        const float extent = ranges[bone].offset + size.reach * ranges[bone].most_scale;
        const Parent parent = rig.parent_of(bone);
        if (parent) {
            sizes_[*parent].reach = std::max(sizes_[*parent].reach, extent);
            heights[*parent] = std::max(heights[*parent], heights[bone] + 1);
        }
        rounding_ = std::max({rounding_, parent ? 0 : extent * (1 + std::sqrt(heights[bone])) * rounding_per_distance,
                              turns[bone] ? size.reach * size.largest_scale * rounding_per_reach : 0});
    }
}

float Leverage::lever(const Curve& curve, const Rig& rig) const {
    const std::uint32_t bone = rig.bone_of(curve);
    if (bone == ANIMPACK_NONE) {
        return curve.property == Property::translation ? 1 / lone_translation_share : lone_lever(curve.track);
    }
    const Parent parent = rig.parent_of(bone);
    const float parent_scale = parent ? sizes_[*parent].largest_scale : 1;
    const float lever = curve.property == Property::translation ? parent_scale
                        : curve.property == Property::scale     ? parent_scale * sizes_[bone].reach
                                                                : sizes_[bone].largest_scale * sizes_[bone].reach;
    // What has no size at all still keeps its keys, roughly.
    return std::max(lever, 1e-6F);
}

// Errors of rounding are independent, so along a chain their squares add. The fewest bits then come from giving each
// curve one n-th of what is left, where n counts it and the curves below it.
std::vector<float> first_budgets(std::span<const Curve> curves, const Rig& rig, const Leverage& leverage, float limit) {
    // A curve that hardly moves costs few bits at any precision, so it takes a small share and is not counted.
    constexpr float still_share = 1.0F / 16;
    // The worst of many sums lies a little beyond their usual size.
    constexpr float caution = 0.85F;
    std::vector<float> budgets(curves.size());
    std::vector<float> own(rig.bones.size());
    for (std::size_t index = 0; index < curves.size(); ++index) {
        const Curve& curve = curves[index];
        const float whole = limit / leverage.lever(curve, rig);
        if (rig.bone_of(curve) == ANIMPACK_NONE) {
            const bool is_narrow = curve.property == Property::rotation && whole >= 2 * narrow_error;
            budgets[index] = is_narrow ? whole - 0.8F * narrow_error : whole * 0.98F;
        } else if (farthest_from(curve.values[0], curve) <= whole * still_share / 2) {
            budgets[index] = whole * still_share;
        } else {
            ++own[rig.bone_of(curve)];
        }
    }
    std::vector<float> counts = own;
    for (std::size_t bone = counts.size(); bone-- > 0;) {
        if (const Parent parent = rig.parent_of(bone)) {
            counts[*parent] += counts[bone];
        }
    }
    std::vector<float> shares(counts.size());
    std::vector<float> left(counts.size());
    for (std::size_t bone = 0; bone < counts.size(); ++bone) {
        const Parent parent = rig.parent_of(bone);
        const float given = parent ? left[*parent] : 1;
        shares[bone] = given / std::max(counts[bone], 1.0F);
        left[bone] = given - shares[bone] * own[bone];
    }
    for (std::size_t index = 0; index < curves.size(); ++index) {
        if (const std::uint32_t bone = rig.bone_of(curves[index]); budgets[index] == 0 && bone != ANIMPACK_NONE) {
            budgets[index] = caution * limit * std::sqrt(shares[bone]) / leverage.lever(curves[index], rig);
        }
    }
    return budgets;
}

} // namespace animc::codec
