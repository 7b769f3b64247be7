#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace animc::png {

struct Size {
    std::uint32_t width = 0, height = 0;

    [[nodiscard]] std::size_t rgba_bytes() const { return std::size_t{width} * height * 4; }
};

/// All throw FormatError. `rgba` must have room for the size's pixels.
Size read_size(std::string_view bytes);
void decode(std::string_view bytes, std::span<std::uint8_t> rgba);
/// A byte a pixel, of a file that has a palette.
void decode_indices(std::string_view bytes, std::span<std::uint8_t> indices);

/// Finds a file that is cut short or damaged by its checksums, in a fraction of the time that decoding takes.
void check_chunks(std::string_view bytes);

/// A file that `decode` reads back as the same pixels. Throws std::runtime_error for a size that PNG cannot hold.
/// The pixels are RGBA, or indices into `palette` if that holds any RGBA colours.
std::string encode_png(Size size, std::span<const std::uint8_t> pixels, std::span<const std::uint8_t> palette = {});

} // namespace animc::png
