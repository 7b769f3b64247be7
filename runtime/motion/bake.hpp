// Turns a motion's coded keys into the rows that the sampler reads.
#pragma once

#include "runtime/format/baked_keys.hpp"

namespace animc::pack {

/// This many bytes after coded keys must be readable.
inline constexpr std::size_t coded_overrun = 8;

/// The bytes that `bake` needs, or nothing if the keys are damaged.
std::optional<std::size_t> baked_size(std::span<const std::uint8_t> coded);

/// Fills `baked`, which has that size. False if the keys are damaged.
bool bake(std::span<const std::uint8_t> coded, std::span<const animpack_track> tracks, std::span<std::byte> baked);

/// The value at `weight` between two keys, as baking fills it in for the rows that a curve skips.
Float4 between_keys(Float4 a, Float4 b, float weight, Property property, Blend blend);

} // namespace animc::pack
