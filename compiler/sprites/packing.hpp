#pragma once

#include "compiler/model/content.hpp"
#include "formats/aseprite/picture.hpp"

#include <unordered_map>

namespace animc::sprites {

/// Gathers pictures into an atlas, with a transparent pixel between them. Its calls throw FormatError past the limits.
class AtlasPacker {
public:
    /// Pictures with the same pixels get the same number.
    std::size_t add(aseprite::Picture picture);

    /// The image. After this, `place_of` knows where each picture lies in it.
    Content pack();
    [[nodiscard]] aseprite::Rect place_of(std::size_t number) const { return pictures_[number].bounds; }

private:
    aseprite::Rect arrange();

    std::vector<aseprite::Picture> pictures_;
    std::unordered_multimap<std::uint64_t, std::size_t> by_hash_;
    std::uint64_t area_ = 0; // with the gaps
};

} // namespace animc::sprites
