#pragma once

#include "compiler/model/content.hpp"
#include "formats/omf/game_file.hpp"

#include <unordered_map>

namespace animc::omf {

/// The pictures of one file. Sprites with the same pixels share one.
class Pictures {
public:
    animpack_omf_sprite add(const Sprite& sprite);
    [[nodiscard]] bool empty() const { return sprites_.empty(); }

    /// Throws FormatError for a damaged sprite.
    void draw(Content& image, bool keeps_pixels) const;

private:
    std::vector<const Sprite*> sprites_;
    std::unordered_multimap<std::uint64_t, std::uint16_t> by_hash_;
};

void lower_backdrop(const Backdrop& backdrop, Content& image);

} // namespace animc::omf
