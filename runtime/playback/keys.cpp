// Samples a motion's keys.
#include "runtime/playback/keys.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

using namespace animc::pack;

namespace {

using Rotation = std::array<float, 4>;

struct Between {
    std::size_t before, after;
    float weight; // of `after`
};

/// At equal times the later key wins.
Between keys_around(const float* times, std::size_t first, std::size_t end, float seconds) {
    const auto after = static_cast<std::size_t>(std::upper_bound(times + first, times + end, seconds) - times);
    if (after == first || after == end) {
        const std::size_t only = after == first ? first : end - 1;
        return {only, only, 0};
    }
    return {after - 1, after, (seconds - times[after - 1]) / (times[after] - times[after - 1])};
}

float dot(const Rotation& a, const Rotation& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0F);
}

Rotation unpack(const PackedRotation& packed) {
    Rotation rotation;
    std::ranges::transform(packed, rotation.begin(), [](float value) { return value / packed_rotation_scale; });
    return rotation;
}

/// The compiler has already put neighbouring keys on the short arc.
Rotation blend(const Rotation& a, const Rotation& b, float weight, Interpolation interpolation) {
    float weight_a = 1 - weight;
    float weight_b = weight;
    if (const float cosine = dot(a, b); interpolation == Interpolation::slerp && std::abs(cosine) < 0.9995F) {
        const float angle = std::acos(cosine);
        weight_a = std::sin(weight_a * angle);
        weight_b = std::sin(weight_b * angle);
    }
    Rotation mixed;
    std::ranges::transform(a, b, mixed.begin(), [&](float p, float q) { return p * weight_a + q * weight_b; });
    const float length = std::sqrt(dot(mixed, mixed));
    for (float& value : mixed) {
        value /= length;
    }
    return mixed;
}

KeyEnds first_keys(const Keys& keys, std::uint32_t track) {
    return track == 0 ? KeyEnds{} : keys.ends[track - 1];
}

/// Overwrites the channels that the track has keys for.
void sample_track(const animpack_motion& motion, std::uint32_t track, float seconds, animpack_transform& transform) {
    const Keys keys = keys_of(motion);
    const KeyEnds first = first_keys(keys, track);
    const KeyEnds end = keys.ends[track];
    seconds = std::max(0.0F, seconds);
    if (first.rotation != end.rotation) {
        const auto [before, after, weight] = keys_around(keys.rotation_times, first.rotation, end.rotation, seconds);
        const Rotation rotation =
            blend(unpack(keys.rotations[before]), unpack(keys.rotations[after]), weight, keys.motion->interpolation);
        std::ranges::copy(rotation, transform.rotation);
    }
    if (first.translation != end.translation) {
        std::ranges::copy(sample_translation(motion, track, seconds), transform.translation);
    }
}

} // namespace

Translation animc::pack::sample_translation(const animpack_motion& motion, std::uint32_t track, float seconds) {
    const Keys keys = keys_of(motion);
    const std::uint32_t first = first_keys(keys, track).translation;
    Translation translation{};
    if (const std::uint32_t end = keys.ends[track].translation; first != end) {
        const Between between = keys_around(keys.translation_times, first, end, seconds);
        std::ranges::transform(keys.translations[between.before], keys.translations[between.after], translation.begin(),
                               [&](float a, float b) { return a + (b - a) * between.weight; });
    }
    return translation;
}

void animpack_sample_tracks(const animpack_motion* motion, float seconds, animpack_transform* tracks) {
    for (std::uint32_t track = 0; track < motion->track_count; ++track) {
        tracks[track] = {{0, 0, 0, 1}, {0, 0, 0}, {1, 1, 1}};
        sample_track(*motion, track, seconds, tracks[track]);
    }
}

void animpack_sample_pose(const animpack_motion* motion, const animpack_skeleton* skeleton, const uint32_t* bones,
                          float seconds, animpack_transform* local) {
    for (std::uint32_t bone = 0; bone < skeleton->bone_count; ++bone) {
        local[bone] = skeleton->bones[bone].rest;
    }
    for (std::uint32_t track = 0; track < motion->track_count; ++track) {
        if (bones[track] < skeleton->bone_count) {
            sample_track(*motion, track, seconds, local[bones[track]]);
        }
    }
}
