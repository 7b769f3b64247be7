#pragma once

#include "runtime/format/tables.hpp"

#include <cstring>

namespace animc::pack {

/// What the private part of an `animpack_motion` holds.
struct Keys {
    const Motion* motion = nullptr;
    const KeyEnds* ends = nullptr;
    const float* rotation_times = nullptr;
    const PackedRotation* rotations = nullptr;
    const float* translation_times = nullptr;
    const Translation* translations = nullptr;
};

inline void set_keys(animpack_motion& motion, const Keys& keys) {
    static_assert(sizeof keys == sizeof motion.keys);
    std::memcpy(motion.keys, &keys, sizeof keys);
}

inline Keys keys_of(const animpack_motion& motion) {
    return std::bit_cast<Keys>(motion.keys);
}

/// A track's translation; zero if it has none.
Translation sample_translation(const animpack_motion& motion, std::uint32_t track, float seconds);

} // namespace animc::pack
