// A motion's keys as the sampler reads them: groups of curves that share their times, with a full row for each time.
// So a pose is one search and two rows a group, wherever the last one was.
#pragma once

#include "runtime/format/key_code.hpp"

#include <animpack.h>

#include <cstddef>
#include <optional>
#include <span>

namespace animc::pack {

/// Rotations lie in batches of this many: all x, then all y, z and w.
inline constexpr std::uint32_t batch_size = 8;
/// What stands for 1 in a rotation of 16-bit numbers.
inline constexpr float narrow_one = 32767;
inline constexpr std::uint32_t vector_size = 3 * sizeof(float);

inline constexpr animpack_transform identity_transform{{0, 0, 0, 1}, {0, 0, 0}, {1, 1, 1}};

/// Whose transforms a sample fills in.
enum class Targets : std::uint8_t { tracks, bones };

struct GroupShape {
    Blend blend = Blend::linear;
    std::uint32_t wide = 0; // 1 if rotations are floats
    std::uint32_t time_count = 0, rotation_count = 0, vector_count = 0;

    bool operator==(const GroupShape&) const = default;
};

/// In bytes from the group's start.
struct GroupLayout {
    std::uint32_t target_count = 0; // of each kind: rotations up to whole batches, then vectors
    std::uint32_t times = 0, rows = 0;
    std::uint32_t row_size = 0, vectors_in_row = 0;
    std::uint32_t size = 0;

    bool operator==(const GroupLayout&) const = default;
};

/// After it come its targets among tracks and among bones, each a byte offset into an array of transforms; its times,
/// closed by infinity; and its rows. Curves that drive a bone come first. The sampler writes a batch backwards, so a
/// lane that must have no effect has the target of the lane before it.
struct Group {
    GroupShape shape;
    GroupLayout layout;
    std::uint32_t posed_rotations = 0, posed_vectors = 0;
    float times_per_second = 0; // for a first guess at the row
};

constexpr std::uint64_t row_count_of(const GroupShape& shape) {
    return (std::uint64_t{shape.time_count} - 1) * rows_per_time(shape.blend) + 1;
}

constexpr std::uint32_t target_of(std::uint32_t index, Property property) {
    const std::size_t member = property == Property::rotation      ? offsetof(animpack_transform, rotation)
                               : property == Property::translation ? offsetof(animpack_transform, translation)
                                                                   : offsetof(animpack_transform, scale);
    return static_cast<std::uint32_t>(index * sizeof(animpack_transform) + member);
}

/// Nothing if no group has that shape.
std::optional<GroupLayout> lay_out(const GroupShape& shape);

/// Calls `visit` with each group of sound keys.
template <typename Visit> void each_group(std::span<const std::byte> keys, Visit visit) {
    for (std::size_t at = 0; at < keys.size(); at += reinterpret_cast<const Group&>(keys[at]).layout.size) {
        visit(reinterpret_cast<const Group&>(keys[at]));
    }
}

inline std::span<const std::uint32_t> targets_of(const Group& group, Targets kind) {
    const std::size_t count = group.layout.target_count;
    return {reinterpret_cast<const std::uint32_t*>(&group + 1) + (kind == Targets::bones ? count : 0), count};
}

inline std::span<const float> times_of(const Group& group) {
    return {reinterpret_cast<const float*>(reinterpret_cast<const std::byte*>(&group) + group.layout.times),
            group.shape.time_count};
}

/// Whether sampling stays within the keys and within that many transforms.
bool keys_are_sound(std::span<const std::byte> keys, std::uint32_t track_count, std::uint32_t bone_count);

} // namespace animc::pack
