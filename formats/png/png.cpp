#include "formats/png/png.hpp"

#include "formats/common/byte_reader.hpp"

#include <spng.h>
#include <zlib.h>

#include <memory>

namespace animc::png {
namespace {

using Decoder = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

void check(int status) {
    if (status != 0) {
        throw malformed({}, "the PNG cannot be read: {}", spng_strerror(status));
    }
}

Decoder open(std::string_view bytes) {
    Decoder decoder(spng_ctx_new(0), spng_ctx_free);
    check(spng_set_png_buffer(decoder.get(), bytes.data(), bytes.size()));
    constexpr std::size_t largest_chunk = std::size_t{16} << 20U;
    check(spng_set_chunk_limits(decoder.get(), largest_chunk, 4 * largest_chunk));
    return decoder;
}

} // namespace

Size read_size(std::string_view bytes) {
    spng_ihdr header{};
    check(spng_get_ihdr(open(bytes).get(), &header));
    if (header.bit_depth > 8) {
        throw FormatError(Fault::unsupported, {}, "the PNG has 16 bits a channel, and a pack holds 8");
    }
    constexpr std::uint64_t most_pixels = std::uint64_t{16384} * 8192;
    if (std::uint64_t{header.width} * header.height > most_pixels) {
        throw FormatError(Fault::over_limit, {}, "the PNG is {} x {}, past the limit of {} pixels", header.width,
                          header.height, most_pixels);
    }
    return {header.width, header.height};
}

void decode(std::string_view bytes, std::span<std::uint8_t> rgba) {
    check(spng_decode_image(open(bytes).get(), rgba.data(), rgba.size(), SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
}

void check_chunks(std::string_view bytes) {
    constexpr std::size_t signature_size = 8;
    ByteReader in(bytes, "the PNG", signature_size);
    const auto big_endian = [&in] { return __builtin_bswap32(in.read<std::uint32_t>()); };
    // Like the decoder, it asks nothing of what follows the pixels, nor of chunks that may be left out.
    for (bool has_pixels = false;;) {
        if (has_pixels && bytes.substr(std::min(in.position() + 4, bytes.size()), 4) != "IDAT") {
            return;
        }
        const Span at = in.here();
        const std::string_view chunk = in.take(big_endian() + std::size_t{4});
        const bool is_critical = chunk[0] < 'a';
        if (big_endian() != crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size()) && is_critical) {
            throw malformed(at, "the PNG cannot be read: invalid chunk checksum");
        }
        has_pixels = chunk.starts_with("IDAT");
    }
}

} // namespace animc::png
