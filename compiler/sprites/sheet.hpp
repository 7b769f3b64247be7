#pragma once

#include "compiler/sprites/clip.hpp"

namespace animc::sprites {

/// An Aseprite sheet that has been validated.
class ResolvedSheet {
public:
    ResolvedSheet(const aseprite::Sheet& sheet, const std::optional<Content>& atlas, const Reporter& report);

    /// A sheet without tags has one, over all its frames. Each has a name.
    std::vector<aseprite::Tag> tags;
    std::vector<std::vector<std::size_t>> tag_frames; // empty for a tag that has an error
    std::vector<FrameDraft> frames;

    /// Throws FormatError once the clips have copied too much of the sheet's slices and user data.
    [[nodiscard]] ClipDraft clip(std::size_t tag);
    [[nodiscard]] const aseprite::Sheet& sheet() const { return sheet_; }

private:
    void count_copied(std::size_t size);

    const aseprite::Sheet& sheet_;
    std::size_t copied_ = 0;
};

} // namespace animc::sprites
