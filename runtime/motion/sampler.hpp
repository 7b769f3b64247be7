// Samples baked keys. sampler.cpp is compiled once for each namespace here.
#pragma once

#include "runtime/format/baked_keys.hpp"

namespace animc::pack {

/// Some of a group's curves, and the targets from the first of each on. Rotations start at a whole batch.
struct Selection {
    std::uint32_t first_rotation, rotation_count, first_vector, vector_count;
    const std::uint32_t *rotation_targets, *vector_targets;
};

// Each overwrites the channels that have curves, and gives the same bits as the others.
namespace portable {
void sample_groups(const std::byte* keys, std::size_t size, Targets kind, float seconds, animpack_transform* out);
void sample_selection(const Group& group, const Selection& selection, float seconds, animpack_transform* out);
} // namespace portable

namespace avx2 {
void sample_groups(const std::byte* keys, std::size_t size, Targets kind, float seconds, animpack_transform* out);
} // namespace avx2

inline void sample_groups(std::span<const std::byte> keys, Targets kind, float seconds, animpack_transform* out) {
#if defined(ANIMPACK_HAS_AVX2_SAMPLER)
    if (__builtin_cpu_supports("avx2")) {
        avx2::sample_groups(keys.data(), keys.size(), kind, seconds, out);
        return;
    }
#endif
    portable::sample_groups(keys.data(), keys.size(), kind, seconds, out);
}

} // namespace animc::pack
