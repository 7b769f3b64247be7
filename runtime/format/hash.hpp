// The pack's one hash, for name ids and checksums. It is part of the format, and small so that a reader needs no
// library for it. Each step is a bijection of the state and of the word, so damage within one word always shows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

namespace animc::pack {

inline std::uint64_t hash_bytes(std::span<const std::byte> bytes) {
    const auto mix = [](std::uint64_t state, std::uint64_t word) {
        state = (state ^ word) * 0x9E3779B97F4A7C15U;
        return state ^ (state >> 32U);
    };
    std::uint64_t state = bytes.size();
    std::uint64_t word = 0;
    for (; bytes.size() >= sizeof word; bytes = bytes.subspan(sizeof word)) {
        std::memcpy(&word, bytes.data(), sizeof word);
        state = mix(state, word);
    }
    word = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        word |= std::to_integer<std::uint64_t>(bytes[i]) << (8 * i);
    }
    return mix(mix(state, word), 0);
}

inline std::uint64_t hash_name(std::string_view name) {
    return hash_bytes(std::as_bytes(std::span(name)));
}

} // namespace animc::pack
