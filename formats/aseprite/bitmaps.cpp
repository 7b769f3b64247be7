#include "formats/aseprite/bitmaps.hpp"

#include <libdeflate.h>

namespace animc::aseprite {

Bitmaps::Bitmaps() : inflater_(libdeflate_alloc_decompressor(), libdeflate_free_decompressor) {
    if (!inflater_) {
        throw std::bad_alloc();
    }
}

std::string_view Bitmaps::inflated(const Bitmap& bitmap, std::size_t slot) {
    if (bitmap.area() > most_pixels) {
        throw FormatError(Fault::over_limit, bitmap.at, "the picture is {} x {}, past the limit of {} pixels",
                          bitmap.width, bitmap.height, most_pixels);
    }
    constexpr std::size_t best_deflate_ratio = 1032;
    const std::size_t size = bitmap.area() * bitmap.item_size;
    if (size > bitmap.data.size() * (bitmap.is_compressed ? best_deflate_ratio : 1)) {
        throw malformed(bitmap.at, "the picture has too little data for {} x {}", bitmap.width, bitmap.height);
    }
    if (!bitmap.is_compressed) {
        return bitmap.data.substr(0, size);
    }
    auto& [source, bytes] = slots_[slot];
    if (source != bitmap.data.data()) {
        bytes.resize(size);
        if (libdeflate_zlib_decompress(inflater_.get(), bitmap.data.data(), bitmap.data.size(), bytes.data(), size,
                                       nullptr) != LIBDEFLATE_SUCCESS) {
            throw malformed(bitmap.at, "the picture's compressed data is damaged");
        }
        source = bitmap.data.data();
    }
    return bytes;
}

} // namespace animc::aseprite
