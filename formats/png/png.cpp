#include "formats/png/png.hpp"

#include "formats/common/format_error.hpp"

#include <spng.h>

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

} // namespace animc::png
