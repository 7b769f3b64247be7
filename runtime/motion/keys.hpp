#pragma once

#include "runtime/format/baked_keys.hpp"
#include "runtime/format/tables.hpp"

namespace animc::pack {

/// What the private part of an `animpack_motion` holds.
struct [[gnu::may_alias]] Keys {
    const std::byte *baked = nullptr, *baked_end = nullptr;
    const animpack_bone* bones = nullptr;
    const animpack_transform* rest = nullptr;
    const RootMotion* root = nullptr;

    [[nodiscard]] std::span<const std::byte> groups() const { return {baked, baked_end}; }
};

inline void set_keys(animpack_motion& motion, const Keys& keys) {
    static_assert(sizeof keys == sizeof motion.keys);
    std::memcpy(motion.keys, &keys, sizeof keys);
}

inline const Keys& keys_of(const animpack_motion& motion) {
    return reinterpret_cast<const Keys&>(motion.keys);
}

/// A bone's origin in model space, from its own curves and its ancestors' alone.
std::array<float, 3> bone_position(const animpack_motion& motion, std::uint32_t bone, float seconds);

/// The travel since the motion's start, at a time within it.
std::array<float, 3> travel_at(const animpack_motion& motion, float seconds);

} // namespace animc::pack
