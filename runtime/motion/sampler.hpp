// Samples baked keys. sampler.cpp is compiled once for each sampler here.
#pragma once

#include "runtime/motion/keys.hpp"

namespace animc::pack {

/// Some of a group's curves, and the targets from the first of each on. Rotations start at a whole batch.
struct Selection {
    std::uint32_t first_rotation, rotation_count, first_vector, vector_count;
    const std::uint32_t *rotation_targets, *vector_targets;
};

/// Like each function of a sampler, it overwrites only the channels that have curves.
void sample_selection(const Group& group, const Selection& selection, float seconds, animpack_transform* out);

struct Sampler {
    /// Starts from the rest pose.
    void (*pose)(const Keys& keys, std::uint32_t bone_count, float seconds, animpack_transform* local);
    void (*tracks)(const Keys& keys, float seconds, animpack_transform* tracks);
};

// All give the same bits.
extern const Sampler portable_sampler, avx2_sampler;

inline const Sampler& best_sampler() {
#if defined(ANIMPACK_HAS_AVX2_SAMPLER)
    return __builtin_cpu_supports("avx2") ? avx2_sampler : portable_sampler;
#else
    return portable_sampler;
#endif
}

} // namespace animc::pack
