#pragma once

#include "compiler/codec/curve.hpp"

#include <memory>

namespace animc::codec {

/// The bytes that coded keys take once baked; 0 if they are damaged.
std::size_t baked_size(std::span<const std::uint8_t> coded);

/// Coded keys, baked and played by the runtime just as an engine would.
class Playable {
public:
    /// Throws std::length_error if they are past the limit of a block.
    Playable(std::span<const std::uint8_t> coded, const Rig& rig);

    [[nodiscard]] const animpack_motion* motion() const { return &motion_; }
    [[nodiscard]] std::span<const std::byte> baked() const { return {baked_.get(), size_}; }

private:
    std::unique_ptr<std::byte[]> baked_; // NOLINT(modernize-avoid-c-arrays)
    std::size_t size_ = 0;
    animpack_motion motion_{};
};

} // namespace animc::codec
