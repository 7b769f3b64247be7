// The palette chunks of an .ase file. Each changes some colours, from its frame on.
#pragma once

#include "formats/aseprite/document.hpp"
#include "formats/common/byte_reader.hpp"

namespace animc::aseprite {

class PaletteReader {
public:
    void read(ByteReader& in);
    /// An old chunk has `bits` a channel and no alpha. It counts only until a new one is met.
    void read_old(ByteReader& in, unsigned bits);

    [[nodiscard]] const Palette& colors() const { return colors_; }

private:
    void set(std::size_t index, Rgba color);

    Palette colors_{};
    bool has_new_chunk_ = false;
};

} // namespace animc::aseprite
