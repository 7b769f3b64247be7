#include "compiler/skeletal/curves.hpp"

#include "formats/common/text.hpp"

namespace animc {
namespace {

using codec::Blend;
using codec::Curve;
using codec::Float4;
using codec::Property;

Float4 widened(const Quaternion& rotation) {
    return pack::load4(rotation.data());
}

Float4 widened(const Vector3& vector) {
    return Float4{vector[0], vector[1], vector[2], 0};
}

/// Also refuses what is so large that its square is not.
bool is_finite(std::span<const Float4> values) {
    constexpr float largest = 1e18F;
    return std::ranges::all_of(values, [](Float4 value) {
        return simde_mm_movemask_ps(simde_mm_cmplt_ps(pack::absolute(value), Float4{} + largest)) == 0b1111;
    });
}

/// Returns how many had to be moved.
std::size_t put_in_order(std::span<float> times) {
    std::size_t moved = 0;
    float earliest = 0;
    for (float& time : times) {
        moved += time < earliest ? 1 : 0;
        time = earliest = std::max(earliest, time);
    }
    return moved;
}

/// Gives each length 1 and the short arc from the last. Returns how many were far off.
std::size_t normalise(std::span<Float4> rotations) {
    std::size_t far_off = 0;
    Float4 last{};
    for (Float4& rotation : rotations) {
        const float length = codec::length(rotation);
        far_off += std::abs(length - 1) > 0.01F ? 1U : 0U;
        rotation = length > 1e-6F ? rotation / length : pack::identity_of(Property::rotation);
        last = rotation = pack::dot(rotation, last) < 0 ? -rotation : rotation;
    }
    return far_off;
}

/// Of keys at one time only the first and the last can ever be seen, and at time 0 only the last.
void drop_hidden_keys(std::vector<float>& times, std::vector<Float4>& values) {
    std::size_t kept = 0;
    for (std::size_t key = 0; key < times.size(); ++key) {
        const bool is_followed = key + 1 < times.size() && times[key + 1] == times[key];
        if (!is_followed || (times[key] > 0 && (kept == 0 || times[kept - 1] != times[key]))) {
            times[kept] = times[key];
            values[kept++] = values[key];
        }
    }
    times.resize(kept);
    values.resize(kept);
}

/// From in-tangents, values and out-tangents.
std::vector<Float4> control_points(std::span<const float> times, std::span<const Float4> hermite) {
    std::vector<Float4> points{hermite[1]};
    for (std::size_t key = 1; key < times.size(); ++key) {
        const float third = (times[key] - times[key - 1]) / 3;
        const std::span<const Float4> around = hermite.subspan(3 * key - 2, 4);
        points.insert(points.end(), {around[0] + around[1] * third, around[3] - around[2] * third, around[3]});
    }
    return points;
}

class CurveMaker {
public:
    explicit CurveMaker(const MotionDraft& draft) : draft_(draft) { curves.list.reserve(3 * draft.tracks.size()); }

    Curves curves;
    std::size_t repaired_rotations = 0;

    /// Returns how many times had to be moved.
    template <typename Value> std::size_t add(std::uint32_t track, Property property, Channel<Value>& channel) {
        if (channel.times.empty()) {
            return 0;
        }
        Curve curve{track, property, blend_of(channel.interpolation), {}, std::vector<Float4>(channel.values.size())};
        std::ranges::transform(channel.values, curve.values.begin(), [](const Value& value) { return widened(value); });
        const bool times_are_finite = all_finite(channel.times);
        const std::size_t moved = put_in_order(channel.times);
        curves.last_key_seconds = std::max(curves.last_key_seconds, channel.times.back());
        if (curve.blend == Blend::bezier) {
            curve.values = control_points(channel.times, curve.values);
        }
        if (!times_are_finite || !is_finite(curve.values)) {
            throw malformed(draft_.tracks[track].at, "track `{}` of `{}` has a key that is infinite or not a number",
                            trim(draft_.tracks[track].name), draft_.name);
        }
        if (curve.blend == Blend::bezier && codec::farthest_from(curve.values[0], curve) == 0) {
            curve.blend = Blend::step;
            curve.values.resize(1);
            channel.times.resize(1);
        }
        if (curve.blend != Blend::bezier) {
            drop_hidden_keys(channel.times, curve.values);
            repaired_rotations += property == Property::rotation ? normalise(curve.values) : 0;
        }
        curve.times = std::move(channel.times);
        curves.list.push_back(std::move(curve));
        return moved;
    }

private:
    static Blend blend_of(Interpolation interpolation) {
        constexpr std::array blends{Blend::linear, Blend::normalised, Blend::step, Blend::bezier};
        return blends[static_cast<std::size_t>(interpolation)];
    }

    const MotionDraft& draft_;
};

} // namespace

Curves curves_of(MotionDraft& draft, const Reporter& report) {
    CurveMaker maker(draft);
    std::size_t moved = 0;
    for (std::uint32_t index = 0; index < draft.tracks.size(); ++index) {
        TrackDraft& track = draft.tracks[index];
        // A key with several channels is one repair.
        moved += std::max({maker.add(index, Property::rotation, track.rotation),
                           maker.add(index, Property::translation, track.translation),
                           maker.add(index, Property::scale, track.scale)});
    }
    if (moved > 0) {
        report(Rule::repaired_keys, draft.at, "`{}` has {} before 0 or before the previous key, now moved up to it",
               draft.name, counted(moved, "key"));
    }
    if (maker.repaired_rotations > 0) {
        report(Rule::repaired_keys, draft.at, "`{}` has {} whose length is off by more than 1%, now normalised",
               draft.name, counted(maker.repaired_rotations, "rotation"));
    }
    return std::move(maker.curves);
}

} // namespace animc
