// Calls no inline function from outside this file and slerp.hpp: a copy compiled for AVX2 could become everyone's.
#include "runtime/motion/sampler.hpp"

#include "runtime/motion/slerp.hpp"

namespace animc::pack {
namespace {

#if defined(__AVX2__)
using Floats = float __attribute__((vector_size(32)));
#else
using Floats = Float4;
#endif
constexpr std::uint32_t lane_count = sizeof(Floats) / sizeof(float);

template <typename Value> const Value* at(const void* base, std::size_t offset) {
    return reinterpret_cast<const Value*>(static_cast<const std::byte*>(base) + offset);
}

float* place(animpack_transform* out, std::uint32_t target) {
    return reinterpret_cast<float*>(reinterpret_cast<std::byte*>(out) + target);
}

Floats load(const float* from) {
    Floats values;
    std::memcpy(&values, from, sizeof values);
    return values;
}

/// Each member is one whole rotation.
[[gnu::always_inline]] inline void store_backwards(const Quat<Float4>& q, const std::uint32_t* targets,
                                                   animpack_transform* out) {
    simde_mm_storeu_ps(place(out, targets[3]), q.w);
    simde_mm_storeu_ps(place(out, targets[2]), q.z);
    simde_mm_storeu_ps(place(out, targets[1]), q.y);
    simde_mm_storeu_ps(place(out, targets[0]), q.x);
}

#if defined(__AVX2__)
Floats load(const std::int16_t* from) {
    return simde_mm256_cvtepi32_ps(simde_mm256_cvtepi16_epi32(simde_mm_loadu_si128(at<simde__m128i>(from, 0))));
}

[[gnu::always_inline]] inline void store(const Quat<Floats>& q, const std::uint32_t* targets, animpack_transform* out) {
    const Floats xy_low = simde_mm256_unpacklo_ps(q.x, q.y);
    const Floats zw_low = simde_mm256_unpacklo_ps(q.z, q.w);
    const Floats xy_high = simde_mm256_unpackhi_ps(q.x, q.y);
    const Floats zw_high = simde_mm256_unpackhi_ps(q.z, q.w);
    const Quat<Floats> pairs{simde_mm256_shuffle_ps(xy_low, zw_low, 0x44), simde_mm256_shuffle_ps(xy_low, zw_low, 0xEE),
                             simde_mm256_shuffle_ps(xy_high, zw_high, 0x44),
                             simde_mm256_shuffle_ps(xy_high, zw_high, 0xEE)};
    const auto high = [](Floats pair) { return simde_mm256_extractf128_ps(pair, 1); };
    const auto low = [](Floats pair) { return simde_mm256_castps256_ps128(pair); };
    store_backwards({high(pairs.x), high(pairs.y), high(pairs.z), high(pairs.w)}, targets + 4, out);
    store_backwards({low(pairs.x), low(pairs.y), low(pairs.z), low(pairs.w)}, targets, out);
}
#else
Floats load(const std::int16_t* from) {
    const simde__m128i numbers = simde_mm_loadl_epi64(at<simde__m128i>(from, 0));
    return simde_mm_cvtepi32_ps(simde_mm_srai_epi32(simde_mm_unpacklo_epi16(numbers, numbers), 16));
}

[[gnu::always_inline]] inline void store(Quat<Floats> q, const std::uint32_t* targets, animpack_transform* out) {
    SIMDE_MM_TRANSPOSE4_PS(q.x, q.y, q.z, q.w);
    store_backwards(q, targets, out);
}
#endif

template <typename Number> [[gnu::always_inline]] inline Quat<Floats> rotations_at(const void* row, std::size_t lane) {
    const Number* x = static_cast<const Number*>(row) + lane / batch_size * batch_size * 4 + lane % batch_size;
    return {load(x), load(x + batch_size), load(x + 2 * batch_size), load(x + 3 * batch_size)};
}

/// Where a time falls among a group's rows.
struct Moment {
    const std::byte* row;
    std::size_t stride; // to the next row; 0 from the last
    float weight;       // of the next key
};

/// The last time that is not after `seconds`, or else the first. At equal times the later key wins.
[[gnu::noinline]] std::uint32_t search(const float* times, std::uint32_t count, float seconds) {
    std::uint32_t found = 0;
    for (; count > 1; count -= count / 2) {
        found += times[found + count / 2] <= seconds ? count / 2 : 0;
    }
    return found;
}

[[gnu::always_inline]] inline Moment moment_at(const Group& group, float seconds) {
    const auto* rows = at<std::byte>(&group, group.layout.rows);
    const std::uint32_t last = group.shape.time_count - 1;
    if (last == 0) {
        return {rows, 0, 0};
    }
    // With evenly spread keys the guess is right or one short, and no branch is missed.
    const auto* times = at<float>(&group, group.layout.times);
    const auto guess = static_cast<std::uint32_t>(
        simde_mm_cvttss_si32(simde_mm_set_ss((seconds - times[0]) * group.times_per_second)));
    std::uint32_t key = guess < last - 1 ? guess : last - 1;
    key += times[key + 1] <= seconds ? 1 : 0;
    if (times[key] > seconds || times[key + 1] <= seconds) [[unlikely]] {
        key = search(times, last + 1, seconds);
    }
    const float weight = (seconds - times[key]) / (times[key + 1] - times[key]);
    const std::size_t row = group.shape.blend == Blend::bezier ? std::size_t{key} * 3 : key;
    return {rows + row * group.layout.row_size, key < last ? group.layout.row_size : 0,
            weight > 0 && group.shape.blend != Blend::step ? weight : 0};
}

template <typename VectorAt>
[[gnu::always_inline]] inline void write_vectors(const Group& group, const Selection& selection, const std::byte* row,
                                                 animpack_transform* out, VectorAt vector) {
    const std::byte* from = row + group.layout.vectors_in_row + std::size_t{selection.first_vector} * vector_size;
    for (std::uint32_t index = 0; index < selection.vector_count; ++index, from += vector_size) {
        const Float4 value = vector(from);
        float* to = place(out, selection.vector_targets[index]);
        std::memcpy(to, &value, 2 * sizeof(float));
        to[2] = value[2];
    }
}

Float4 vector_at(const std::byte* from) {
    return simde_mm_loadu_ps(at<float>(from, 0));
}

template <typename Number> constexpr float one = sizeof(Number) == sizeof(float) ? 1 : narrow_one;

/// It loads the rotations again, so that the usual way need not keep them.
template <typename Number>
[[gnu::noinline]] void sample_long_arcs(const std::byte* row, const std::byte* next, std::size_t lane, float weight,
                                        const std::uint32_t* targets, animpack_transform* out) {
    const Interpolator<Floats> between(weight, one<Number>, true);
    store(between(rotations_at<Number>(row, lane), rotations_at<Number>(next, lane)), targets, out);
}

template <typename Number>
[[gnu::always_inline]] inline void sample_straight(const Group& group, const Selection& selection, Moment moment,
                                                   animpack_transform* out) {
    write_vectors(group, selection, moment.row, out, [&](const std::byte* from) {
        return vector_at(from) + (vector_at(from + moment.stride) - vector_at(from)) * moment.weight;
    });
    const Interpolator<Floats> between(moment.weight, one<Number>, group.shape.blend == Blend::linear);
    const std::byte* next = moment.row + moment.stride;
    for (std::size_t index = 0; index < selection.rotation_count; index += lane_count) {
        const std::size_t lane = selection.first_rotation + index;
        const std::uint32_t* targets = selection.rotation_targets + index;
        if (Quat<Floats> q;
            between.try_short(rotations_at<Number>(moment.row, lane), rotations_at<Number>(next, lane), q)) {
            store(q, targets, out);
        } else {
            sample_long_arcs<Number>(moment.row, next, lane, moment.weight, targets, out);
        }
    }
}

[[gnu::noinline]] void sample_bezier(const Group& group, Selection selection, float seconds, animpack_transform* out) {
    const Moment moment = moment_at(group, seconds);
    const float t = moment.weight;
    const float s = 1 - t;
    const auto mix = [&](const std::byte* from, auto ones, auto value) {
        return (value(from) * (ones * (s * s * s)) + value(from + moment.stride) * (ones * (3 * s * s * t))) +
               (value(from + 2 * moment.stride) * (ones * (3 * s * t * t)) +
                value(from + 3 * moment.stride) * (ones * (t * t * t)));
    };
    write_vectors(group, selection, moment.row, out, [&](const std::byte* from) { return mix(from, 1.0F, vector_at); });
    for (std::size_t index = 0; index < selection.rotation_count; index += lane_count) {
        const auto rotations = [&](const std::byte* row) {
            return rotations_at<float>(row, selection.first_rotation + index);
        };
        // From a rotation to its own negative, the curve passes through zero.
        const Quat<Floats> q = mix(moment.row, Floats{} + 1, rotations);
        store(with_length(either(squared(q) > 1e-12F, q, rotations(moment.row)), 1), selection.rotation_targets + index,
              out);
    }
}

[[gnu::always_inline]] inline void sample(const Group& group, const Selection& selection, float seconds,
                                          animpack_transform* out) {
    if (group.shape.blend == Blend::bezier) [[unlikely]] {
        sample_bezier(group, selection, seconds, out);
    } else if (const Moment moment = moment_at(group, seconds); group.shape.wide == 0) {
        sample_straight<std::int16_t>(group, selection, moment, out);
    } else {
        sample_straight<float>(group, selection, moment, out);
    }
}

/// Also turns NaN into 0.
float clamped(float seconds) {
    constexpr float latest = 1e30F;
    return seconds > 0 ? (seconds < latest ? seconds : latest) : 0;
}

template <Targets Kind>
[[gnu::always_inline]] inline void sample_groups(const Keys& keys, float seconds, animpack_transform* out) {
    seconds = clamped(seconds);
    constexpr bool poses = Kind == Targets::bones;
    for (const std::byte* next = keys.baked; next != keys.baked_end;) {
        const Group& group = *at<Group>(next, 0);
        const std::uint32_t count = group.layout.target_count;
        const std::uint32_t* targets = at<std::uint32_t>(&group, sizeof group) + (poses ? count : 0);
        sample(group,
               {0, poses ? group.posed_rotations : group.shape.rotation_count, 0,
                poses ? group.posed_vectors : group.shape.vector_count, targets,
                targets + (count - group.shape.vector_count)},
               seconds, out);
        next += group.layout.size;
    }
}

/// In runs that are whole vectors. For so few bytes, calling memcpy takes half as long again.
[[gnu::always_inline]] inline void copy_pose(const animpack_transform* from, std::size_t count,
                                             animpack_transform* to) {
    constexpr std::size_t run = 4;
    std::size_t bone = 0;
    for (; bone + run <= count; bone += run) {
#pragma GCC unroll 10
        for (std::uint32_t offset = 0; offset < run * sizeof *from; offset += sizeof(Floats)) {
            const Floats part = load(at<float>(from + bone, offset));
            std::memcpy(place(to + bone, offset), &part, sizeof part);
        }
    }
    for (std::size_t left = 0; left < run - 1 && bone < count; ++left, ++bone) {
        to[bone] = from[bone];
    }
}

void sample_pose(const Keys& keys, std::uint32_t bone_count, float seconds, animpack_transform* local) {
    copy_pose(keys.rest, bone_count, local);
    sample_groups<Targets::bones>(keys, seconds, local);
}

void sample_tracks(const Keys& keys, float seconds, animpack_transform* tracks) {
    sample_groups<Targets::tracks>(keys, seconds, tracks);
}

} // namespace

#if defined(ANIMPACK_IS_AVX2_SAMPLER)
const Sampler avx2_sampler{sample_pose, sample_tracks};
#else
const Sampler portable_sampler{sample_pose, sample_tracks};

void sample_selection(const Group& group, const Selection& selection, float seconds, animpack_transform* out) {
    sample(group, selection, clamped(seconds), out);
}
#endif

} // namespace animc::pack
