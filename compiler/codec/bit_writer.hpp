#pragma once

#include "runtime/format/filters.hpp"
#include "runtime/format/key_code.hpp"

#include <vector>

namespace animc::codec {

/// Only counts what it is given.
class BitCounter {
public:
    void bits(std::uint64_t /*value*/, unsigned count) { size_ += count; }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    std::size_t size_ = 0;
};

class BitWriter {
public:
    /// Up to 56.
    void bits(std::uint64_t value, unsigned count) {
        if (end_ + 2 * sizeof pending_ > bytes_.size()) [[unlikely]] {
            bytes_.resize(2 * bytes_.size() + 1024);
        }
        pending_ |= value << pending_count_;
        pending_count_ += count;
        std::memcpy(&bytes_[end_], &pending_, sizeof pending_);
        end_ += pending_count_ / 8;
        pending_ >>= pending_count_ / 8 * 8;
        pending_count_ %= 8;
    }

    std::vector<std::uint8_t> finish() && {
        bits(0, 7);
        bytes_.resize(end_);
        return std::move(bytes_);
    }

private:
    std::vector<std::uint8_t> bytes_;
    std::size_t end_ = 0;
    std::uint64_t pending_ = 0;
    unsigned pending_count_ = 0;
};

template <typename Out> bool write_flag(Out& out, bool flag) {
    out.bits(flag ? 1 : 0, 1);
    return flag;
}

/// The inverse of the runtime's `BitReader::number`.
template <typename Out> void write_number(Out& out, std::uint32_t value, unsigned low_bits) {
    const std::uint32_t high = value >> low_bits;
    if (high <= pack::longest_unary) [[likely]] {
        const std::uint64_t low = value & ((1U << low_bits) - 1);
        out.bits((low << 1U | 1U) << high, high + 1 + low_bits);
        return;
    }
    const auto doublings = static_cast<unsigned>(std::bit_width(high - (pack::longest_unary - 1)) - 1);
    out.bits(std::uint64_t{1} << (pack::longest_unary + doublings), pack::longest_unary + doublings + 1);
    out.bits(value - ((pack::longest_unary - 1 + (1U << doublings)) << low_bits), doublings + low_bits);
}

/// In two's complement.
template <typename Out> void write_difference(Out& out, std::uint32_t difference, unsigned low_bits) {
    write_number(out, pack::zigzag(difference), low_bits);
}

} // namespace animc::codec
