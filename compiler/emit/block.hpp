#pragma once

#include "compiler/model/content.hpp"

#include <optional>

namespace animc {

using Digest = std::pair<std::uint64_t, std::uint64_t>;

struct EncodedBlock {
    std::string frame; // a zstd frame, or the bare block if it is stored
    std::uint32_t decoded_size = 0;
    Digest key; // of its items and its level
};

/// Lays the items out table by table. With a zstd level it also filters and compresses them.
EncodedBlock encode_block(std::span<const Content* const> items, std::optional<int> level);

} // namespace animc
