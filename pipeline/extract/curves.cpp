#include "pipeline/extract/curves.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <array>
#include <numeric>

namespace animc::extract {
namespace {

animpack_transform mixed(const animpack_transform& a, const animpack_transform& b, float weight) {
    const auto quaternion = [](const animpack_transform& of) {
        return glm::quat(of.rotation[3], of.rotation[0], of.rotation[1], of.rotation[2]);
    };
    const glm::quat turn = glm::slerp(quaternion(a), quaternion(b), weight);
    animpack_transform result{{turn.x, turn.y, turn.z, turn.w}, {}, {}};
    const auto between = [weight](float from, float to) { return from + (to - from) * weight; };
    std::ranges::transform(a.translation, b.translation, result.translation, between);
    std::ranges::transform(a.scale, b.scale, result.scale, between);
    return result;
}

class Sampler {
public:
    Sampler(const PackFile& pack, const animpack_motion& motion) : motion_(motion), meter_(pack, motion) {}

    Samples samples;

    /// Adds the key at `end`, after any that the way there needs.
    void reach(float end, int halvings_left) {
        Pose pose;
        sample_with_travel(motion_, end, pose);
        if (!samples.times.empty() && halvings_left > 0) {
            const float middle = std::midpoint(samples.times.back(), end);
            if (middle > samples.times.back() && middle < end && strays(end, pose)) {
                reach(middle, halvings_left - 1);
                reach(end, halvings_left - 1);
                return;
            }
        }
        samples.times.push_back(end);
        samples.poses.push_back(std::move(pose));
    }

private:
    /// A spline strays most in the middle, and a normalised sum near the quarters.
    bool strays(float end, const Pose& pose) {
        const float start = samples.times.back();
        straight_.resize(pose.size());
        return std::ranges::any_of(std::array{0.2F, 0.5F, 0.8F}, [&](float share) {
            const float time = std::lerp(start, end, share);
            const float weight = (time - start) / (end - start);
            sample_with_travel(motion_, time, played_);
            std::ranges::transform(samples.poses.back(), pose, straight_.begin(),
                                   [weight](const auto& a, const auto& b) { return mixed(a, b, weight); });
            return std::ranges::any_of(meter_.between(played_, straight_), [this](const PoseMeter::Gap& gap) {
                return gap.distance > std::max(motion_.tolerance, gap.rounding) / 2;
            });
        });
    }

    const animpack_motion& motion_;
    PoseMeter meter_;
    Pose played_, straight_;
};

} // namespace

Samples sample_motion(const PackFile& pack, const animpack_motion& motion) {
    constexpr int most_halvings = 10;
    Sampler sampler(pack, motion);
    for (const float time : key_times(motion)) {
        sampler.reach(time, most_halvings);
    }
    return std::move(sampler.samples);
}

} // namespace animc::extract
