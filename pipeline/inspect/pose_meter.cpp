#include "pipeline/inspect/pose_meter.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>

namespace animc {
namespace {

/// Of a distance, after a chain of rotations in single precision.
constexpr float rounding_share = 1e-5F;

glm::vec3 column(const animpack_matrix& matrix, int index) {
    return glm::make_vec3(matrix.columns[index]);
}

float shortest_axis(const animpack_matrix& matrix) {
    const auto square = [&matrix](int axis) { return glm::dot(column(matrix, axis), column(matrix, axis)); };
    return std::sqrt(std::min({square(0), square(1), square(2)}));
}

/// By bone, in model space.
std::vector<float> largest_scales(animpack_motion motion, const animpack_skeleton& skeleton) {
    motion.loops = false;
    const bool scales =
        std::ranges::any_of(std::span(motion.tracks, motion.track_count),
                            [](const animpack_track& track) { return (track.channels & ANIMPACK_SCALES) != 0; });
    std::vector<float> largest(skeleton.bone_count);
    Pose pose(skeleton.bone_count);
    for (const float time : scales ? key_times(motion) : std::vector<float>{0}) {
        animpack_sample_pose(&motion, time, pose.data());
        std::ranges::transform(pose, largest, largest.begin(), [](const animpack_transform& bone, float most) {
            return std::max({most, std::abs(bone.scale[0]), std::abs(bone.scale[1]), std::abs(bone.scale[2])});
        });
    }
    for (std::size_t bone = 0; bone < largest.size(); ++bone) {
        const std::int32_t parent = skeleton.bones[bone].parent;
        largest[bone] *= parent < 0 ? 1 : largest[static_cast<std::size_t>(parent)];
    }
    return largest;
}

/// At the worst of the six points on the bone's axes.
PoseMeter::Gap bone_gap(const animpack_matrix& a, const animpack_matrix& b, float lever, float shell) {
    const glm::vec3 offset = column(a, 3) - column(b, 3);
    float square = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const glm::vec3 swing = (column(a, axis) - column(b, axis)) * lever;
        square = std::max(square, glm::dot(swing, swing) + 2 * std::abs(glm::dot(swing, offset)));
    }
    return {std::sqrt(square + glm::dot(offset, offset)), rounding_share * (glm::length(column(a, 3)) + shell)};
}

PoseMeter::Gap lone_gap(const animpack_transform& a, const animpack_transform& b, float shell) {
    const glm::vec4 from = glm::make_vec4(a.rotation);
    const glm::vec4 to = glm::make_vec4(b.rotation);
    const float turn = 2 * std::min(glm::distance(from, to), glm::distance(from, -to));
    const float growth = glm::distance(glm::make_vec3(a.scale), glm::make_vec3(b.scale));
    const glm::vec3 place = glm::make_vec3(a.translation);
    return {std::max({turn * shell, growth * shell, glm::distance(place, glm::make_vec3(b.translation))}),
            rounding_share * (glm::length(place) + shell)};
}

} // namespace

void sample_with_travel(animpack_motion motion, float seconds, Pose& pose) {
    motion.root_track = ANIMPACK_NONE;
    motion.loops = false;
    pose.resize(motion.track_count);
    animpack_sample_tracks(&motion, seconds, pose.data());
}

std::array<float, 3> travel_until(animpack_motion motion, float seconds) {
    motion.loops = false;
    std::array<float, 3> travel{};
    animpack_root_motion(&motion, 0, seconds, travel.data());
    return travel;
}

std::vector<float> key_times(const animpack_motion& motion) {
    const std::vector<float> keys = listed<float>(animpack_key_times, &motion);
    std::vector<float> times{0};
    const auto add = [&](float time) {
        if (time > times.back() && time <= motion.duration_seconds) {
            times.push_back(time);
        }
    };
    for (std::size_t index = 0; index < keys.size(); ++index) {
        const bool jumps = index + 1 < keys.size() && keys[index + 1] == keys[index];
        add(jumps ? std::nextafter(keys[index], 0.0F) : keys[index]);
    }
    add(motion.duration_seconds);
    return times;
}

PoseMeter::PoseMeter(const PackFile& pack, const animpack_motion& motion) : motion_(motion), gaps_(motion.track_count) {
    if (motion.skeleton == ANIMPACK_NONE) {
        return;
    }
    skeleton_ = pack.get(animpack_get_skeleton, motion.skeleton);
    local_.assign(skeleton_.rest, skeleton_.rest + skeleton_.bone_count);
    first_.resize(skeleton_.bone_count);
    second_.resize(skeleton_.bone_count);
    animpack_model_matrices(&skeleton_, local_.data(), first_.data());
    const std::vector<float> largest = largest_scales(motion, skeleton_);
    for (std::uint32_t bone = 0; bone < skeleton_.bone_count; ++bone) {
        // The shell keeps its size at rest, but shrinks for a bone that grows or stretches very much.
        levers_.push_back(motion.shell / std::max({shortest_axis(first_[bone]), largest[bone] / 16, 1e-12F}));
    }
    drivers_.assign(skeleton_.bone_count, ANIMPACK_NONE);
    for (std::uint32_t track = 0; track < motion.track_count; ++track) {
        if (motion.tracks[track].bone < skeleton_.bone_count) {
            drivers_[motion.tracks[track].bone] = track;
        }
    }
    for (std::uint32_t bone = 0; bone < skeleton_.bone_count; ++bone) {
        if (const std::int32_t parent = skeleton_.bones[bone].parent; drivers_[bone] == ANIMPACK_NONE && parent >= 0) {
            drivers_[bone] = drivers_[static_cast<std::size_t>(parent)];
        }
    }
}

void PoseMeter::place(const Pose& pose, std::vector<animpack_matrix>& model) {
    for (std::uint32_t track = 0; track < motion_.track_count; ++track) {
        if (motion_.tracks[track].bone < skeleton_.bone_count) {
            local_[motion_.tracks[track].bone] = pose[track];
        }
    }
    animpack_model_matrices(&skeleton_, local_.data(), model.data());
}

std::span<const PoseMeter::Gap> PoseMeter::between(const Pose& a, const Pose& b) {
    for (std::uint32_t track = 0; track < motion_.track_count; ++track) {
        const bool is_bound = motion_.tracks[track].bone < skeleton_.bone_count;
        gaps_[track] = is_bound ? Gap{} : lone_gap(a[track], b[track], motion_.shell);
    }
    place(a, first_);
    place(b, second_);
    for (std::uint32_t bone = 0; bone < skeleton_.bone_count; ++bone) {
        if (drivers_[bone] != ANIMPACK_NONE) {
            const Gap gap = bone_gap(first_[bone], second_[bone], levers_[bone], motion_.shell);
            Gap& worst = gaps_[drivers_[bone]];
            worst = {std::max(worst.distance, gap.distance), std::max(worst.rounding, gap.rounding)};
        }
    }
    return gaps_;
}

std::uint32_t PoseMeter::track_above(std::uint32_t track) const {
    const std::uint32_t bone = motion_.tracks[track].bone;
    const std::int32_t parent = bone < skeleton_.bone_count ? skeleton_.bones[bone].parent : -1;
    return parent < 0 ? ANIMPACK_NONE : drivers_[static_cast<std::size_t>(parent)];
}

} // namespace animc
