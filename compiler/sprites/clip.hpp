// A sprite clip before it is lowered, whichever source it comes from.
#pragma once

#include "compiler/compilation.hpp"
#include "formats/aseprite/sheet.hpp"

namespace animc::sprites {

struct FrameDraft {
    std::uint32_t duration_ms = 0;
    animpack_sprite_frame picture{};
    animpack_combat_frame combat{.flags = ANIMPACK_INTERRUPTABLE, .multiplier = {1, 1}};
    std::string_view effect;
    Span combat_at;
    bool box_is_slice = false;
    std::optional<Span> box_at{}; // where it has a place of its own
};

struct SliceDraft {
    animpack_slice row{}; // without its texts
    const aseprite::Slice* slice = nullptr;
};

struct CelDraft {
    std::uint32_t frame = 0;
    const aseprite::CelText* cel = nullptr;
};

struct ClipDraft {
    std::string name;
    Span at;
    pack::SpriteClip header; // without its links and text
    std::optional<Reference> next;
    std::string_view user_data;
    bool has_combat = false;
    std::vector<FrameDraft> frames;
    std::vector<SliceDraft> slices;
    std::vector<CelDraft> cels;
};

/// A key of a slice, over some frames of a clip.
SliceDraft slice_draft(const aseprite::Slice& slice, const aseprite::SliceKey& key, std::uint32_t first,
                       std::uint32_t last);

/// Checks a frame's rectangles against the atlas and the pack's 16 bits. The trim and canvas default to the rectangle.
animpack_sprite_frame lower_picture(const aseprite::Frame& frame, std::optional<aseprite::Rect> atlas,
                                    const Reporter& report);

/// Completes and validates the clips' combat data, resolves `next` among them, and adds them and then their atlas to
/// the unit.
void add_clips(std::span<ClipDraft> clips, std::optional<Content> atlas, Compilation& compilation);

} // namespace animc::sprites
