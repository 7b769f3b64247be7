#include "formats/png/png.hpp"

#include "formats/common/byte_reader.hpp"

#include <libdeflate.h>
#include <png.h>

#include <csetjmp>
#include <memory>

namespace animc::png {
namespace {

/// libpng's full interface, because its simple one applies gamma, and a pack holds the pixels as they are.
class Decoder {
public:
    explicit Decoder(std::string_view bytes) : rest_(bytes) {
        png_set_read_fn(png_, this, read_bytes);
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1); // all but the pixels and their colours
        guarded([this] { png_read_info(png_, info_); });
    }
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

    [[nodiscard]] Size size() const { return {png_get_image_width(png_, info_), png_get_image_height(png_, info_)}; }
    [[nodiscard]] int bit_depth() const { return png_get_bit_depth(png_, info_); }
    [[nodiscard]] std::uint64_t row_bytes() const { return png_get_rowbytes(png_, info_); }

    void read_rgba(std::uint8_t* pixels) {
        guarded([this, pixels] {
            png_set_expand(png_);
            png_set_gray_to_rgb(png_);
            png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
            read_rows(pixels, 4);
        });
    }

    void read_indices(std::uint8_t* pixels) {
        if (png_get_color_type(png_, info_) != PNG_COLOR_TYPE_PALETTE) {
            throw malformed({}, "the PNG must have a palette, because its pixels stand for palette indices");
        }
        guarded([this, pixels] {
            png_set_packing(png_);
            read_rows(pixels, 1);
        });
    }

private:
    void read_rows(std::uint8_t* pixels, std::size_t pixel_size) {
        int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        for (const auto [width, height] = size(); passes > 0; --passes) {
            for (std::size_t row = 0; row < height; ++row) {
                png_read_row(png_, pixels + row * width * pixel_size, nullptr);
            }
        }
    }

    /// libpng fails by longjmp, so `calls` may own nothing.
    template <typename Calls> void guarded(Calls calls) {
        if (setjmp(png_jmpbuf(png_)) != 0) {
            png_destroy_read_struct(&png_, &info_, nullptr);
            throw malformed({}, "the PNG cannot be read: {}", error_);
        }
        calls();
    }

    static void fail(png_structp png, const char* message) {
        static_cast<Decoder*>(png_get_error_ptr(png))->error_ = message;
        png_longjmp(png, 1);
    }

    static void read_bytes(png_structp png, png_bytep into, std::size_t count) {
        std::string_view& rest = static_cast<Decoder*>(png_get_io_ptr(png))->rest_;
        if (rest.copy(reinterpret_cast<char*>(into), count) < count) {
            png_error(png, "it is cut short");
        }
        rest.remove_prefix(count);
    }

    std::string_view rest_;
    std::string error_;
    png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, const char*) {});
    png_infop info_ = png_create_info_struct(png_);
};

} // namespace

Size read_size(std::string_view bytes) {
    const Decoder decoder(bytes);
    const Size size = decoder.size();
    if (decoder.bit_depth() > 8) {
        throw FormatError(Fault::unsupported, {}, "the PNG has 16 bits a channel, and a pack holds 8");
    }
    constexpr std::uint64_t most_pixels = std::uint64_t{16384} * 8192;
    if (std::uint64_t{size.width} * size.height > most_pixels) {
        throw FormatError(Fault::over_limit, {}, "the PNG is {} x {}, past the limit of {} pixels", size.width,
                          size.height, most_pixels);
    }
    // Deflate shrinks nothing further, so the header alone cannot make a reader allocate.
    constexpr std::uint64_t best_ratio = 1032;
    if (decoder.row_bytes() * size.height > bytes.size() * best_ratio) {
        throw malformed({}, "the PNG cannot be read: it is too short for {} x {} pixels", size.width, size.height);
    }
    return size;
}

void decode(std::string_view bytes, std::span<std::uint8_t> rgba) {
    Decoder(bytes).read_rgba(rgba.data());
}

void decode_indices(std::string_view bytes, std::span<std::uint8_t> indices) {
    Decoder(bytes).read_indices(indices.data());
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
        if (big_endian() != libdeflate_crc32(0, chunk.data(), chunk.size()) && is_critical) {
            throw malformed(at, "the PNG cannot be read: invalid chunk checksum");
        }
        has_pixels = chunk.starts_with("IDAT");
    }
}

std::string encode_png(Size size, std::span<const std::uint8_t> pixels, std::span<const std::uint8_t> palette) {
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = size.width,
                    .height = size.height,
                    .format = palette.empty() ? PNG_FORMAT_RGBA : PNG_FORMAT_RGBA_COLORMAP,
                    .colormap_entries = static_cast<png_uint_32>(palette.size() / 4)};
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
    // Left uninitialised, so that the pages past the file's end are never touched.
    const auto bytes = std::make_unique_for_overwrite<char[]>(length); // NOLINT(modernize-avoid-c-arrays)
    if (png_image_write_to_memory(&image, bytes.get(), &length, 0, pixels.data(), 0, palette.data()) == 0) {
        throw std::runtime_error(fmt::format("a PNG of {} x {} cannot be written: {}", size.width, size.height,
                                             static_cast<const char*>(image.message)));
    }
    return {bytes.get(), length};
}

} // namespace animc::png
