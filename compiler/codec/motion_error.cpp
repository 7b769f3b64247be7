#include "compiler/codec/motion_error.hpp"

#include <utility>

namespace animc::codec {
namespace {

/// A Bezier can swing far between keys that are alike, so its turn is only known from finer steps.
constexpr int steps_per_bezier = 8;

struct Stretch {
    float from, to;
    float error_from, error_to;
    float bulge;

    [[nodiscard]] float middle() const { return from + (to - from) / 2; }
    [[nodiscard]] float ceiling() const { return std::max(error_from, error_to) + bulge; }
};

// Between keys each curve's own error d runs straight, and a point's error is the sum of J d, where the levers J turn
// with the pose. So it lies above the line between its ends by at most an eighth of its second derivative,
// J'' d + 2 J' d', where d' is at most 2 d. A Bezier's own error bends by up to 24 d.
float bulge_over(const Reading& reading, const Bulge& bulge) {
    const float turn = reading.chain_turn;
    constexpr float bezier_bend = 24.0F / (steps_per_bezier * steps_per_bezier);
    return bulge.worst_case * (turn * turn + 4 * turn) / 8 +
           bulge.tolerance * reading.lone_turn * reading.lone_turn / 8 +
           (bulge.has_beziers ? bulge.worst_case * bezier_bend / 8 : 0);
}

} // namespace

std::vector<float> smooth_times(const Playable& source, bool has_beziers) {
    std::size_t most = 0;
    pack::each_group(source.baked(),
                     [&most](const pack::Group& group) { most += 2 * std::size_t{group.shape.time_count}; });
    std::vector<float> keys(most);
    keys.resize(animpack_key_times(source.motion(), keys.data(), keys.size()));
    std::vector<float> times{0};
    times.reserve(keys.size() + 1);
    for (std::size_t index = 0; index < keys.size(); ++index) {
        const bool jumps = index + 1 < keys.size() && keys[index + 1] == keys[index];
        const float from = times.back();
        const float to = jumps ? std::nextafter(keys[index], 0.0F) : keys[index];
        for (int step = 1; has_beziers && step < steps_per_bezier; ++step) {
            times.push_back(from + (to - from) * static_cast<float>(step) / steps_per_bezier);
        }
        if (to > 0) {
            times.push_back(to);
        }
    }
    return times;
}

float bound_error(PoseError& meter, std::span<const float> times, std::span<const Reading> readings, const Bulge& bulge,
                  float limit) {
    float seen = std::ranges::max(readings, {}, &Reading::error).error;
    float ceiling = seen;
    std::vector<Stretch> open;
    const auto consider = [&](const Stretch& stretch) {
        if (stretch.middle() <= stretch.from || stretch.middle() >= stretch.to) {
            return; // No float lies between them.
        }
        if (stretch.ceiling() <= seen + unresolved_share * bulge.tolerance) {
            ceiling = std::max(ceiling, stretch.ceiling());
        } else {
            open.push_back(stretch);
        }
    };
    for (std::size_t index = 1; index < times.size(); ++index) {
        consider({times[index - 1], times[index], readings[index - 1].error, readings[index].error,
                  bulge_over(readings[index], bulge)});
    }
    // Each round quarters the bulges, so only numbers that are not finite outlast these.
    constexpr int most_rounds = 12;
    for (int round = 0; !open.empty(); ++round) {
        if (seen > limit || round == most_rounds || open.size() > (times.size() << 8U)) {
            return std::max(seen, 2 * limit);
        }
        const std::vector<Stretch> halved = std::exchange(open, {});
        std::vector<float> middles(halved.size());
        std::ranges::transform(halved, middles.begin(), &Stretch::middle);
        const std::vector<Reading> found = meter.read(middles, PoseError::Turns::skipped);
        seen = std::max(seen, std::ranges::max(found, {}, &Reading::error).error);
        for (std::size_t index = 0; index < halved.size(); ++index) {
            const Stretch& whole = halved[index];
            consider({whole.from, middles[index], whole.error_from, found[index].error, whole.bulge / 4});
            consider({middles[index], whole.to, found[index].error, whole.error_to, whole.bulge / 4});
        }
    }
    return std::max(ceiling, seen);
}

} // namespace animc::codec
