#include "compiler/oni/extents.hpp"

#include "formats/oni/enums.hpp"

#include <numbers>

namespace animc::oni {
namespace {

using Bones = std::span<const Figure::Bone>;

constexpr double full_turn = 2 * std::numbers::pi;
constexpr double infinity = std::numeric_limits<double>::infinity();

/// Each bone's transform on a frame, with the pelvis above the origin.
std::vector<Matrix> pose_on(std::size_t frame, Bones bones, const Animation& animation) {
    std::vector<Matrix> pose;
    pose.reserve(bones.size());
    for (const Figure::Bone& bone : bones) {
        Matrix local = to_matrix({}, animation.keys[pose.size() * animation.frame_count + frame].rotation);
        local[3] = glm::dvec4(bone.parent ? bone.offset : glm::dvec3(0, animation.heights.value[frame], 0), 1);
        pose.push_back(bone.parent ? pose[*bone.parent] * local : local);
    }
    return pose;
}

/// The height and the lowest point of the spheres around the bones' boxes.
Vector2 body_extent(Bones bones, std::span<const Matrix> pose) {
    double lowest = infinity;
    double highest = -infinity;
    for (std::size_t bone = 0; bone < bones.size(); ++bone) {
        const auto [low, high] = bones[bone].box;
        const double centre = (pose[bone] * glm::dvec4((low + high) / 2.0, 1)).y;
        const double radius = glm::distance(low, high) / 2;
        lowest = std::min(lowest, centre - radius);
        highest = std::max(highest, centre + radius);
    }
    return {static_cast<float>(highest - lowest), static_cast<float>(lowest)};
}

std::vector<glm::dvec3> corners_of(std::uint32_t set, Bones bones, std::span<const Matrix> pose) {
    std::vector<glm::dvec3> corners;
    for (std::size_t bone = 0; bone < bones.size(); ++bone) {
        for (unsigned corner = 0; corner < 8 && (set >> bone & 1U) != 0; ++corner) {
            const glm::bvec3 is_high(corner & 1U, corner & 2U, corner & 4U);
            corners.emplace_back(pose[bone] *
                                 glm::dvec4(glm::mix(bones[bone].box.low, bones[bone].box.high, is_high), 1));
        }
    }
    return corners;
}

/// From straight ahead, +Z, round to the left, +X.
double bearing(const glm::dvec3& point) {
    const double angle = std::atan2(point.x, point.z);
    return angle < 0 ? angle + full_turn : angle;
}

double reach(const glm::dvec3& point, std::uint16_t direction) {
    if (direction == directions["Forward"] || direction == directions["Backward"]) {
        return direction == directions["Forward"] ? point.z : -point.z;
    }
    if (direction == directions["Left"] || direction == directions["Right"]) {
        return direction == directions["Left"] ? point.x : -point.x;
    }
    return std::hypot(point.x, point.z);
}

Extent attack_extent(std::span<const glm::dvec3> corners, std::uint16_t direction) {
    if (corners.empty()) {
        return {};
    }
    const auto along = [direction](const glm::dvec3& corner) { return reach(corner, direction); };
    const glm::dvec3 furthest = std::ranges::max(corners, {}, along);
    const auto [lowest, highest] = std::ranges::minmax(corners, {}, [](const glm::dvec3& corner) { return corner.y; });
    return {static_cast<float>(bearing(furthest)), static_cast<float>(std::max(along(furthest), 0.0)),
            static_cast<float>(lowest.y), static_cast<float>(highest.y)};
}

/// A point counts for the directions within 30 degrees of it, though not across straight ahead.
void widen_ring(const glm::dvec3& point, std::span<float> ring) {
    const double angle = bearing(point);
    const auto length = static_cast<float>(std::hypot(point.x, point.z));
    for (std::size_t step = 0; step < ring.size(); ++step) {
        if (std::abs(full_turn * static_cast<double>(step) / attack_ring_size - angle) < full_turn / 12) {
            ring[step] = std::max(ring[step], length);
        }
    }
}

} // namespace

void measure_extents(Bones bones, Animation& animation) {
    std::vector<glm::dvec3> travelled(1, glm::dvec3(0));
    for (std::size_t frame = 0; frame < animation.frame_count; ++frame) {
        animation.body_extents.value.push_back(body_extent(bones, pose_on(frame, bones, animation)));
        travelled.push_back(travelled.back() +
                            glm::dvec3(animation.velocities[frame][0], 0, animation.velocities[frame][1]));
    }
    std::vector<float> ring(attack_ring_size);
    for (Attack& attack : animation.attacks) {
        const bool needs_extents = attack.extents.empty();
        for (std::size_t frame = attack.frames.first; frame <= attack.frames.last && frame < animation.frame_count;
             ++frame) {
            const std::vector<glm::dvec3> corners = corners_of(attack.bones, bones, pose_on(frame, bones, animation));
            if (needs_extents) {
                attack.extents.push_back(attack_extent(corners, animation.direction));
            }
            for (const glm::dvec3& corner : corners) {
                widen_ring(corner + travelled[frame], ring);
            }
        }
    }
    if (animation.attack_ring.empty() && !animation.attacks.empty()) {
        animation.attack_ring = std::move(ring);
    }
}

} // namespace animc::oni
