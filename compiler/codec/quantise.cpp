#include "compiler/codec/quantise.hpp"

#include "compiler/codec/key_writer.hpp"
#include "runtime/motion/bake.hpp"

#include <numbers>

namespace animc::codec {
namespace {

/// The inverse of `pack::Lattice`, to the nearest point.
class Quantiser {
public:
    Quantiser(Float4 origin, float step, bool projected)
        : origin_(origin), to_origin_(origin * Float4{-1, -1, -1, 1}), per_step_(1 / step), projected_(projected) {}

    Float4 operator()(Float4 value) const {
        if (!projected_) {
            return pack::rounded((value - origin_) * per_step_);
        }
        // The projection runs off to infinity at w = -1, so a rotation near there is stored as its other sign.
        const Float4 turn = to_origin_(value);
        const float sign = turn[3] < -0.5F ? -1 : 1;
        Float4 point = pack::rounded(turn * (per_step_ / (sign + turn[3])));
        point[3] = sign < 0 ? 1 : 0;
        return point;
    }

private:
    Float4 origin_;
    pack::Turn to_origin_;
    float per_step_;
    bool projected_;
};

Float4 value_at(const pack::Lattice& lattice, Float4 point, bool projected) {
    return projected ? lattice.value_at(point * Float4{1, 1, 1, 0}, point[3] != 0) : lattice.value_at(point, false);
}

/// The coarsest lattice whose cells' corners are within the budget, or 0 if only floats will do.
std::uint32_t step_code_for(const Curve& curve, float budget) {
    constexpr float cube = 2 / std::numbers::sqrt3_v<float>;
    const bool projected = pack::is_projected(curve.property, curve.blend);
    const float step = projected                              ? std::min(budget * cube / 4, 1.0F / 16)
                       : curve.property == Property::rotation ? std::min(budget / 2, 1.0F / 16)
                                                              : std::min(budget * cube, 1e30F);
    const float reach = projected ? 2 : 2 * farthest_from(pack::identity_of(curve.property), curve);
    const std::uint32_t code = pack::step_code(step);
    return std::isnormal(step) && reach < pack::step_of(code) * pack::farthest_point ? code : 0;
}

/// The keys that are left when each reaches as far as the budget allows.
std::vector<std::uint32_t> needed_keys(const Curve& curve, std::span<const Float4> decoded, float budget) {
    const std::span<const float> times = curve.times;
    const auto spans = [&](std::uint32_t from, std::uint32_t to) {
        if (curve.property == Property::rotation && pack::dot(decoded[from], decoded[to]) < 0.5F) {
            return false;
        }
        for (std::uint32_t key = from + 1; key < to; ++key) {
            const float weight = (times[key] - times[from]) / (times[to] - times[from]);
            const Float4 value = pack::between_keys(decoded[from], decoded[to], weight, curve.property, curve.blend);
            if (distance(value, curve.values[key], curve.property) > budget) {
                return false;
            }
        }
        return true;
    };
    std::vector<std::uint32_t> kept{0};
    for (const auto last = static_cast<std::uint32_t>(times.size() - 1); kept.back() < last;) {
        const std::uint32_t from = kept.back();
        std::uint32_t to = from + 1;
        std::uint32_t stride = 1;
        for (; stride <= last - to && spans(from, to + stride); stride *= 2) {
            to += stride;
        }
        while ((stride /= 2) > 0) {
            to += stride <= last - to && spans(from, to + stride) ? stride : 0;
        }
        kept.push_back(to);
    }
    return kept;
}

/// Gaps spoil the guesses, so fewer keys are not always fewer bits.
void remove_keys_if_smaller(CodedCurve& coded, std::span<const Float4> decoded, float budget) {
    const Curve& curve = *coded.source;
    const std::vector<std::uint32_t> kept = needed_keys(curve, decoded, budget);
    if (kept.size() == decoded.size()) {
        return;
    }
    CodedCurve sparse{coded.source, coded.step_code, coded.needs_wide};
    for (const std::uint32_t key : kept) {
        sparse.points.push_back(coded.points[key]);
        sparse.kept_times.push_back(curve.times[key]);
    }
    if (bit_count(sparse, curve.times) < bit_count(coded, curve.times)) {
        coded = std::move(sparse);
    }
}

} // namespace

CodedCurve quantise(const Curve& curve, Float4 rest, float budget, Keep keep) {
    const Property property = curve.property;
    CodedCurve coded{.source = &curve};
    if (distance(curve.values[0], rest, property) <= budget && farthest_from(rest, curve) <= budget) {
        return coded;
    }
    std::span<const Float4> values = curve.values;
    const bool is_bezier = curve.blend == Blend::bezier;
    if (!is_bezier && distance(values[0], values.back(), property) <= budget / 2) {
        if (const float sway = farthest_from(values[0], curve); sway <= budget / 2) {
            values = values.first(1);
            budget -= sway;
        }
    }
    coded.needs_wide = is_bezier || (property == Property::rotation && budget < narrow_error / 2);
    coded.step_code = step_code_for(curve, budget);
    if (coded.step_code == 0) {
        coded.points.assign(values.begin(), values.end());
        return coded;
    }

    const float step = pack::step_of(coded.step_code);
    const bool projected = pack::is_projected(property, curve.blend);
    const Float4 identity = pack::identity_of(property);
    coded.points.resize(values.size());
    coded.points[0] = Quantiser(identity, step, projected)(values[0]);
    const Float4 first = value_at({identity, step, projected}, coded.points[0], projected);
    std::ranges::transform(values.subspan(1), coded.points.begin() + 1, Quantiser(first, step, projected));

    // A normalised sum changes its speed when a key goes, by more between the keys than at them.
    if (keep == Keep::needed_keys && values.size() > 2 && !is_bezier && curve.blend != Blend::normalised) {
        const pack::Lattice lattice(first, step, projected);
        std::vector<Float4> decoded(values.size(), first);
        std::transform(coded.points.begin() + 1, coded.points.end(), decoded.begin() + 1,
                       [&](Float4 point) { return value_at(lattice, point, projected); });
        remove_keys_if_smaller(coded, decoded, budget);
    }
    return coded;
}

} // namespace animc::codec
