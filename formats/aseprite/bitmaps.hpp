#pragma once

#include "formats/aseprite/document.hpp"

#include <memory>

struct libdeflate_decompressor;

namespace animc::aseprite {

/// The most in one cel, tileset, frame or atlas.
inline constexpr std::uint64_t most_pixels = std::uint64_t{16384} * 8192;

/// Inflates bitmaps. Each of its slots keeps the last one, so that a run of linked cels is inflated once.
class Bitmaps {
public:
    Bitmaps();

    /// Valid until the slot is next used. Throws FormatError.
    std::string_view inflated(const Bitmap& bitmap, std::size_t slot);

private:
    struct Slot {
        const char* source = nullptr;
        std::string bytes;
    };

    std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater_;
    std::map<std::size_t, Slot> slots_;
};

} // namespace animc::aseprite
