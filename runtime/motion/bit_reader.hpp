#pragma once

#include "runtime/format/filters.hpp"
#include "runtime/format/key_code.hpp"

#include <span>

namespace animc::pack {

/// Reads bits from the lowest of each byte up. Past the end it gives nonsense, and says so afterwards.
class BitReader {
public:
    explicit BitReader(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

    [[nodiscard]] bool has_overrun() const { return position_ > bytes_.size() * 8; }

    /// Up to 32.
    std::uint32_t bits(unsigned count) {
        const std::uint64_t value = peek() & ((std::uint64_t{1} << count) - 1);
        position_ += count;
        return static_cast<std::uint32_t>(value);
    }

    bool flag() { return bits(1) != 0; }

    std::uint32_t number(unsigned low_bits) {
        const auto zeros = static_cast<unsigned>(std::countr_zero(peek() | std::uint64_t{1} << (35 - low_bits)));
        position_ += zeros + 1;
        if (zeros <= longest_unary) [[likely]] {
            return zeros << low_bits | bits(low_bits);
        }
        const unsigned doublings = zeros - longest_unary;
        return ((longest_unary - 1 + (1U << doublings)) << low_bits) + bits(doublings + low_bits);
    }

    /// In two's complement.
    std::uint32_t difference(unsigned low_bits) { return unzigzag(number(low_bits)); }

private:
    [[nodiscard]] std::uint64_t peek() const {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes_.data() + std::min(position_ / 8, bytes_.size()), sizeof word);
        return word >> (position_ % 8);
    }

    std::span<const std::uint8_t> bytes_;
    std::size_t position_ = 0;
};

} // namespace animc::pack
