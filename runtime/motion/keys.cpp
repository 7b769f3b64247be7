// A motion's poses, travel and key times.
#include "runtime/motion/keys.hpp"

#include "runtime/motion/pose.hpp"
#include "runtime/motion/sampler.hpp"
#include "runtime/playback/list.hpp"

#include <cmath>
#include <functional>
#include <limits>

using namespace animc::pack;

namespace {

using Vector = std::array<float, 3>;

Vector product_of(const RootMotion::Matrix& matrix, std::span<const float, 3> vector) {
    Vector product{};
    for (std::size_t row = 0; row < product.size(); ++row) {
        product[row] = matrix[0][row] * vector[0] + matrix[1][row] * vector[1] + matrix[2][row] * vector[2];
    }
    return product;
}

/// The part of the root's translation that is travel, in its parent's space.
Vector taken_from(const RootMotion& root, const animpack_transform& transform) {
    Vector taken = product_of(root.flatten, transform.translation);
    std::ranges::transform(taken, root.start, taken.begin(), std::minus());
    return taken;
}

void keep_in_place(const RootMotion& root, animpack_transform& transform) {
    std::ranges::transform(transform.translation, taken_from(root, transform), transform.translation, std::minus());
}

bool stays_in_place(const animpack_motion& motion, const Keys& keys) {
    return keys.root != nullptr && motion.root_track != ANIMPACK_NONE;
}

/// Whole ticks, as on the timeline, so that a pose cannot drift from its hits and events. 0 if it does not loop.
double lap_seconds(const animpack_motion& motion) {
    return motion.loops ? motion.tick_count * motion.tick_seconds : 0;
}

float time_within(const animpack_motion& motion, double seconds) {
    if (const double lap = lap_seconds(motion); lap > 0 && seconds > lap) [[unlikely]] {
        seconds = std::fmod(seconds, lap);
    }
    return static_cast<float>(seconds);
}

const animpack_transform& at_rest(const Keys& keys, std::uint32_t bone) {
    return bone == ANIMPACK_NONE ? identity_transform : keys.rest[bone];
}

/// Samples only the curves of one track or bone, over `start`.
animpack_transform sample_one(const Keys& keys, Targets kind, std::uint32_t index, const animpack_transform& start,
                              float seconds) {
    std::array<animpack_transform, 2> out{start}; // The second takes the rest of a batch.
    const std::uint32_t wanted = target_of(index, Property::rotation);
    const bool poses = kind == Targets::bones;
    each_group(keys.groups(), [&](const Group& group) {
        const std::span<const std::uint32_t> targets = targets_of(group, kind);
        for (std::uint32_t lane = 0; lane < (poses ? group.posed_rotations : group.shape.rotation_count); ++lane) {
            if (targets[lane] == wanted) {
                std::array<std::uint32_t, batch_size> batch{};
                batch.fill(sizeof start);
                batch[lane % batch_size] = 0;
                const Selection selection{lane - lane % batch_size, batch_size, 0, 0, batch.data(), nullptr};
                sample_selection(group, selection, seconds, out.data());
            }
        }
        const std::span<const std::uint32_t> vectors = targets.last(group.shape.vector_count);
        for (std::uint32_t lane = 0; lane < (poses ? group.posed_vectors : vectors.size()); ++lane) {
            if (const std::uint32_t member = vectors[lane] - wanted; member < sizeof start) {
                sample_selection(group, {0, 0, lane, 1, nullptr, &member}, seconds, out.data());
            }
        }
    });
    return out[0];
}

} // namespace

Vector animc::pack::bone_position(const animpack_motion& motion, std::uint32_t bone, float seconds) {
    const Keys& keys = keys_of(motion);
    Vector point{};
    for (; bone < motion.bone_count; bone = static_cast<std::uint32_t>(keys.bones[bone].parent)) {
        animpack_transform local = sample_one(keys, Targets::bones, bone, keys.rest[bone], seconds);
        if (stays_in_place(motion, keys) && motion.tracks[keys.root->track].bone == bone) {
            keep_in_place(*keys.root, local);
        }
        point = transformed(local, point);
    }
    return point;
}

Vector animc::pack::travel_at(const animpack_motion& motion, float seconds) {
    const Keys& keys = keys_of(motion);
    if (keys.root == nullptr) {
        return {};
    }
    const std::uint32_t track = keys.root->track;
    const animpack_transform root =
        sample_one(keys, Targets::tracks, track, at_rest(keys, motion.tracks[track].bone), seconds);
    return product_of(keys.root->to_model, taken_from(*keys.root, root));
}

void animpack_sample_pose(const animpack_motion* motion, double seconds, animpack_transform* local) {
    const Keys& keys = keys_of(*motion);
    best_sampler().pose(keys, motion->bone_count, time_within(*motion, seconds), local);
    if (const RootMotion* root = keys.root;
        stays_in_place(*motion, keys) && motion->tracks[root->track].bone != ANIMPACK_NONE) {
        keep_in_place(*root, local[motion->tracks[root->track].bone]);
    }
}

void animpack_sample_tracks(const animpack_motion* motion, double seconds, animpack_transform* tracks) {
    const Keys& keys = keys_of(*motion);
    for (std::uint32_t track = 0; track < motion->track_count; ++track) {
        tracks[track] = at_rest(keys, motion->tracks[track].bone);
    }
    best_sampler().tracks(keys, time_within(*motion, seconds), tracks);
    if (stays_in_place(*motion, keys)) {
        keep_in_place(*keys.root, tracks[keys.root->track]);
    }
}

// NOLINTNEXTLINE(modernize-avoid-c-arrays)
void animpack_root_motion(const animpack_motion* motion, double from, double to, float movement[3]) {
    const double lap = lap_seconds(*motion);
    const auto laps_by = [&](double seconds) { return lap > 0 ? std::floor(seconds / lap) : 0; };
    const auto within = [&](double seconds) {
        return travel_at(*motion, static_cast<float>(seconds - laps_by(seconds) * lap));
    };
    const Vector before = within(from);
    std::ranges::transform(within(to), before, movement, std::minus());
    if (const auto laps = static_cast<float>(laps_by(to) - laps_by(from)); laps != 0) {
        const Vector start = travel_at(*motion, 0);
        const Vector end = travel_at(*motion, motion->duration_seconds);
        for (std::size_t axis = 0; axis < start.size(); ++axis) {
            movement[axis] += laps * (end[axis] - start[axis]);
        }
    }
}

size_t animpack_key_times(const animpack_motion* motion, float* seconds, size_t capacity) {
    List list(seconds, capacity);
    constexpr float never = std::numeric_limits<float>::infinity();
    for (float last = -1;;) {
        float next = never;
        bool jumps = false;
        each_group(keys_of(*motion).groups(), [&](const Group& group) {
            const std::span<const float> times = times_of(group);
            const auto found = std::ranges::upper_bound(times, last);
            if (found != times.end() && *found > last && *found <= next) {
                const bool steps = group.shape.blend == Blend::step && found != times.begin();
                jumps = (jumps && *found == next) || steps || (found + 1 != times.end() && found[1] == *found);
                next = *found;
            }
        });
        if (next == never) {
            return list.count();
        }
        list.add(next);
        if (jumps) {
            list.add(next);
        }
        last = next;
    }
}
