#include "runtime/reader/unfilter.hpp"

namespace animc::pack {
namespace {

/// Joins byte planes into one column, in a loop that compilers vectorise.
template <typename Lane>
void join_planes(const std::uint8_t* __restrict planes, std::size_t count, Lane* __restrict column) {
    for (std::size_t row = 0; row < count; ++row) {
        std::uint32_t value = 0;
        for (std::size_t plane = 0; plane < sizeof(Lane); ++plane) {
            value |= std::uint32_t{planes[plane * count + row]} << (8 * plane);
        }
        column[row] = static_cast<Lane>(value);
    }
}

template <typename Lane>
void unfilter_lanes(std::byte* bytes, std::size_t lane_count, unsigned delta_lanes, std::span<const std::uint32_t> ends,
                    std::byte* scratch) {
    const std::size_t count = ends.back();
    auto* columns = reinterpret_cast<Lane*>(scratch);
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        join_planes(reinterpret_cast<const std::uint8_t*>(bytes) + lane * sizeof(Lane) * count, count,
                    columns + lane * count);
    }
    for (std::size_t lane = 0; lane < lane_count; ++lane, delta_lanes >>= 1U) {
        const Lane* column = columns + lane * count;
        Lane* out = reinterpret_cast<Lane*>(bytes) + lane;
        std::size_t row = 0;
        if ((delta_lanes & 1U) == 0) {
            for (; row < count; ++row) {
                out[row * lane_count] = column[row];
            }
            continue;
        }
        for (const std::uint32_t end : ends) {
            for (std::uint32_t sum = 0; row < end; ++row) {
                const std::uint32_t zigzag = column[row];
                sum += (zigzag >> 1U) ^ (0U - (zigzag & 1U));
                out[row * lane_count] = static_cast<Lane>(sum);
            }
        }
    }
}

} // namespace

void unfilter(std::byte* rows, std::size_t row_size, Filter filter, std::span<const std::uint32_t> ends,
              std::byte* scratch) {
    if (filter.lane_size == 2) {
        unfilter_lanes<std::uint16_t>(rows, row_size / 2, filter.delta_lanes, ends, scratch);
    } else if (filter.lane_size == 4) {
        unfilter_lanes<std::uint32_t>(rows, row_size / 4, filter.delta_lanes, ends, scratch);
    }
}

} // namespace animc::pack
