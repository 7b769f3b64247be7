#include "formats/aseprite/palette.hpp"

namespace animc::aseprite {

void PaletteReader::read(ByteReader& in) {
    has_new_chunk_ = true;
    const auto [size, first, last] = in.read<std::array<std::uint32_t, 3>>();
    in.skip(8);
    for (std::size_t index = size; size > 0 && index < colors_.size(); ++index) {
        set(index, {});
    }
    for (std::size_t index = first; index <= last; ++index) {
        const bool has_name = (in.read<std::uint16_t>() & 1U) != 0;
        set(index, in.read<Rgba>());
        in.skip(has_name ? in.read<std::uint16_t>() : 0);
    }
}

void PaletteReader::read_old(ByteReader& in, unsigned bits) {
    const auto channel = [&] {
        const auto value = in.read<std::uint8_t>();
        return static_cast<std::uint8_t>(bits == 6 ? value << 2U | value >> 4U : value);
    };
    std::size_t index = 0;
    for (auto packets = in.read<std::uint16_t>(); packets > 0 && !has_new_chunk_; --packets) {
        const auto [skipped, count] = in.read<std::array<std::uint8_t, 2>>();
        index += skipped;
        for (const std::size_t end = index + (count == 0 ? 256 : count); index < end; ++index) {
            set(index, {channel(), channel(), channel(), 255});
        }
    }
}

/// A palette may be longer than a pixel's byte can reach.
void PaletteReader::set(std::size_t index, Rgba color) {
    if (index < colors_.size()) {
        colors_[index] = color;
    }
}

} // namespace animc::aseprite
