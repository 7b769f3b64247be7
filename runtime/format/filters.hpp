// The arithmetic that a filter and its inverse share. docs/pack-format.md describes the steps.
#pragma once

#include "runtime/format/layout.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

namespace animc::pack {

/// Numbers from 0 outward: 0, -1, 1, -2 become 0, 1, 2, 3.
template <typename Word> constexpr Word zigzag(Word value) {
    return static_cast<Word>(std::uint32_t{value} << 1U ^ (0U - (std::uint32_t{value} >> (8 * sizeof(Word) - 1))));
}

constexpr std::uint32_t unzigzag(std::uint32_t code) {
    return (code >> 1U) ^ (0U - (code & 1U));
}

/// Swaps each float that is a count of hundredths with the word that holds that count, so it is its own inverse.
inline std::uint32_t swap_decimal(std::uint32_t word) {
    constexpr std::uint32_t code_count = 1U << 20U;
    const auto float_for = [](std::uint32_t code) {
        return std::bit_cast<std::uint32_t>(static_cast<float>(static_cast<std::int32_t>(unzigzag(code)) / 100.0));
    };
    if (word < code_count) {
        return float_for(word);
    }
    if ((word & 0x7FFFFFFFU) >= std::bit_cast<std::uint32_t>(8192.0F)) {
        return word;
    }
    const double hundredths = std::bit_cast<float>(word) * 100.0;
    const auto count = static_cast<std::int32_t>(hundredths + (hundredths < 0 ? -0.5 : 0.5));
    const std::uint32_t code = zigzag(static_cast<std::uint32_t>(count));
    return code < code_count && float_for(code) == word ? code : word;
}

/// `lanes` are whole rows of a table.
template <typename Lane> void swap_decimals(std::span<Lane> lanes, std::size_t lane_count, unsigned decimal_lanes) {
    if constexpr (sizeof(Lane) == sizeof(float)) {
        for (std::size_t lane = 0; lane < lane_count && decimal_lanes != 0; ++lane, decimal_lanes >>= 1U) {
            for (std::size_t index = lane; (decimal_lanes & 1U) != 0 && index < lanes.size(); index += lane_count) {
                lanes[index] = swap_decimal(lanes[index]);
            }
        }
    }
}

using ByteOrder = std::array<std::uint8_t, 256>;

/// All bytes by their rank after `previous`: first those at the listed differences from it, then the rest by nearness.
inline ByteOrder successors(std::uint8_t previous, std::span<const std::uint8_t> differences) {
    ByteOrder order;
    std::array<bool, 256> is_placed{};
    std::size_t rank = 0;
    const auto place = [&](std::uint32_t difference) {
        if (const auto value = static_cast<std::uint8_t>(previous + difference); !is_placed[value]) {
            is_placed[value] = true;
            order[rank++] = value;
        }
    };
    for (const std::uint8_t difference : differences) {
        place(difference);
    }
    for (std::uint32_t code = 0; code < order.size(); ++code) {
        place(unzigzag(code));
    }
    return order;
}

/// In the length of a run, this byte adds its value and is followed by another.
inline constexpr std::uint8_t run_goes_on = 255;

constexpr bool is_valid(Filter filter, std::size_t row_size) {
    if (filter.lane_size == 0) {
        return filter.form == Form::all_rows ||
               (row_size == 1 && (filter.form == Form::strings || filter.form == Form::sparse));
    }
    return (filter.lane_size == 2 || filter.lane_size == 4) && row_size % filter.lane_size == 0 &&
           std::max(filter.sum_lane, filter.addend_lane) < row_size / filter.lane_size &&
           filter.form <= Form::distinct_rows;
}

} // namespace animc::pack
