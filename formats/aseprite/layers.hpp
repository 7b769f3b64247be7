// The layer chunks of an .ase file. They come depth first, each with its depth in the tree of groups.
#pragma once

#include "formats/aseprite/document.hpp"
#include "formats/common/byte_reader.hpp"

namespace animc::aseprite {

class LayerReader {
public:
    /// Adds the next layer. `file_flags` are those of the header.
    void read(ByteReader& in, std::uint32_t file_flags, std::vector<Layer>& layers, FormatErrors& errors);

private:
    struct OpenGroup {
        std::size_t layer = 0;
        std::int32_t child_count = 0;
    };

    std::vector<OpenGroup> groups_;
    std::int32_t top_count_ = 0;
};

} // namespace animc::aseprite
