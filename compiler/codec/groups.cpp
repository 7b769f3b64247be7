#include "compiler/codec/groups.hpp"

namespace animc::codec {
namespace {

void add(const CodedCurve& curve, CurveGroup& group) {
    (curve.source->property == Property::rotation ? group.rotations : group.vectors).push_back(&curve);
    group.key_count += curve.key_count();
}

bool stays_dense(const CurveGroup& group, const CodedCurve& curve, std::size_t time_count) {
    constexpr std::size_t most_rows_per_key = 8;
    constexpr std::size_t always_affordable = 4096;
    return time_count * (group.rotations.size() + group.vectors.size() + 1) <=
           most_rows_per_key * (group.key_count + curve.key_count()) + always_affordable;
}

/// Takes the curve's times into the group's, if it can.
bool make_room(CurveGroup& group, const CodedCurve& curve) {
    const std::span<const float> times = curve.times();
    if (std::ranges::equal(times, group.times)) {
        return true;
    }
    if (!stays_dense(group, curve, group.times.size())) {
        return false;
    }
    if (std::ranges::includes(group.times, times)) {
        return true;
    }
    std::vector<float> merged;
    merged.reserve(group.times.size() + times.size());
    std::ranges::set_union(group.times, times, std::back_inserter(merged));
    if (!stays_dense(group, curve, merged.size())) {
        return false;
    }
    group.times = std::move(merged);
    return true;
}

/// A vector moves alike under both, so it can join the rotations.
Blend blend_of(const Curve& curve, Blend straight) {
    return curve.blend == Blend::linear && curve.property != Property::rotation ? straight : curve.blend;
}

} // namespace

std::vector<CurveGroup> group_curves(std::span<const CodedCurve> curves) {
    // Only so many of the latest groups are tried, which keeps the work linear.
    constexpr std::size_t most_tries = 4;
    const bool normalises =
        std::ranges::any_of(curves, [](const CodedCurve& curve) { return curve.source->blend == Blend::normalised; });
    std::vector<CurveGroup> groups;
    CurveGroup constants{.times = {0}};
    for (const CodedCurve& curve : curves) {
        if (curve.points.size() == 1) {
            add(curve, constants);
        } else if (!curve.points.empty()) {
            const Blend blend = blend_of(*curve.source, normalises ? Blend::normalised : Blend::linear);
            const std::span latest = std::span(groups).last(std::min(groups.size(), most_tries));
            const auto found = std::ranges::find_if(
                latest, [&](CurveGroup& group) { return group.blend == blend && make_room(group, curve); });
            add(curve, found != latest.end()
                           ? *found
                           : groups.emplace_back(CurveGroup{blend, {curve.times().begin(), curve.times().end()}}));
        }
    }

    // The unused lanes of a batch cost nothing, so constant rotations go there if all fit.
    if (CurveGroup* first = groups.empty() ? nullptr : groups.data();
        first != nullptr && first->blend != Blend::bezier) {
        const std::size_t unused = (pack::batch_size - first->rotations.size() % pack::batch_size) % pack::batch_size;
        if (constants.rotations.size() <= unused &&
            std::ranges::none_of(constants.rotations, &CodedCurve::needs_wide)) {
            const auto moving = static_cast<std::ptrdiff_t>(first->rotations.size());
            first->rotations.insert(first->rotations.end(), constants.rotations.begin(), constants.rotations.end());
            std::ranges::inplace_merge(first->rotations, first->rotations.begin() + moving);
            constants.rotations.clear();
        }
    }
    if (!constants.rotations.empty() || !constants.vectors.empty()) {
        groups.push_back(std::move(constants));
    }
    return groups;
}

} // namespace animc::codec
