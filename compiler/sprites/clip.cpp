#include "compiler/sprites/clip.hpp"

#include "compiler/model/speller.hpp"
#include "compiler/sprites/combat.hpp"

#include <utility>

namespace animc::sprites {
namespace {

animpack_rect lower_rect(const aseprite::Rect& rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

void add_cues(const ClipDraft& clip, Content& content) {
    std::vector<animpack_cue> cues;
    for (std::uint32_t frame = 0; frame < clip.frames.size(); ++frame) {
        if (const std::string_view effect = clip.frames[frame].effect; !effect.empty()) {
            cues.push_back({frame, frame, ANIMPACK_EVENT_EFFECT, 0, content.add_text(effect), 0});
        }
    }
    for (const auto& [frame, cel] : clip.cels) {
        cues.push_back(
            {frame, frame, ANIMPACK_EVENT_USER_DATA, 0, content.add_text(cel->text), content.add_text(cel->layer)});
    }
    std::ranges::stable_sort(cues, {}, &animpack_cue::first);
    content.add(tables::cues, cues);
}

void add_slices(const ClipDraft& clip, Content& content) {
    std::vector<animpack_slice> slices;
    for (const SliceDraft& draft : clip.slices) {
        const bool continues = !slices.empty() && clip.slices[slices.size() - 1].slice == draft.slice;
        animpack_slice row = draft.row;
        row.name = continues ? slices.back().name : content.add_text(draft.slice->name);
        row.user_data = continues ? slices.back().user_data : content.add_text(draft.slice->user_data);
        slices.push_back(row);
    }
    content.add(tables::slices, slices);
}

void lower_clip(const ClipDraft& clip, const pack::SpriteClip& header, const Reporter& report, Content& content) {
    const std::vector<FrameDraft>& frames = clip.frames;
    content.add_row(tables::sprite_clip, header);
    std::uint64_t end = 0;
    std::ranges::transform(frames, content.extend(tables::frame_ends, frames.size()).begin(),
                           [&end](const FrameDraft& frame) { return to_u32(end += frame.duration_ms); });
    if (end > INT32_MAX) {
        report(Rule::over_limit, clip.at, "`{}` lasts {} ms, past the limit of {}", clip.name, end, INT32_MAX);
    }
    std::ranges::transform(frames, content.extend(tables::sprite_frames, frames.size()).begin(), &FrameDraft::picture);
    if (clip.has_combat) {
        std::ranges::transform(frames, content.extend(tables::combat_frames, frames.size()).begin(),
                               &FrameDraft::combat);
    }
    const animpack_text user_data = content.add_text(clip.user_data);
    content.edit(tables::sprite_clip)[0].user_data = user_data;
    add_cues(clip, content);
    add_slices(clip, content);
}

} // namespace

SliceDraft slice_draft(const aseprite::Slice& slice, const aseprite::SliceKey& key, std::uint32_t first,
                       std::uint32_t last) {
    const aseprite::Rect pivot = key.pivot.value_or(aseprite::Rect{});
    return {{.first = first,
             .last = last,
             .color = slice.color,
             .flags = flag_if(key.center.has_value(), ANIMPACK_SLICE_HAS_CENTER) |
                      flag_if(key.pivot.has_value(), ANIMPACK_SLICE_HAS_PIVOT),
             .bounds = lower_rect(key.bounds),
             .center = lower_rect(key.center.value_or(aseprite::Rect{})),
             .pivot = {pivot.x, pivot.y}},
            &slice};
}

animpack_sprite_frame lower_picture(const aseprite::Frame& frame, std::optional<aseprite::Rect> atlas,
                                    const Reporter& report) {
    const aseprite::Rect& rect = frame.rect;
    const aseprite::Rect trim = frame.trim.value_or(aseprite::Rect{0, 0, rect.width, rect.height});
    const aseprite::Rect canvas = frame.canvas.value_or(trim);
    bool fits = true;
    const auto unsigned_16 = [&fits](std::int32_t value) {
        fits = fits && std::in_range<std::uint16_t>(value);
        return static_cast<std::uint16_t>(value);
    };
    const auto signed_16 = [&fits](std::int32_t value) {
        fits = fits && std::in_range<std::int16_t>(value);
        return static_cast<std::int16_t>(value);
    };
    const animpack_sprite_frame picture{unsigned_16(rect.x),
                                        unsigned_16(rect.y),
                                        unsigned_16(rect.width),
                                        unsigned_16(rect.height),
                                        signed_16(trim.x),
                                        signed_16(trim.y),
                                        unsigned_16(trim.width),
                                        unsigned_16(trim.height),
                                        unsigned_16(canvas.width),
                                        unsigned_16(canvas.height),
                                        frame.rotated};
    const auto [across, down] = frame.rotated ? std::pair(rect.height, rect.width) : std::pair(rect.width, rect.height);
    if (!fits) {
        report(Rule::over_limit, frame.at, "the frame's place or size is negative, or past the limit of 65535 pixels");
    } else if (atlas && (rect.x + across > atlas->width || rect.y + down > atlas->height)) {
        report(Rule::sheet_frame_outside, frame.at, "the frame of {} x {} at {}, {} lies outside the atlas of {} x {}",
               across, down, rect.x, rect.y, atlas->width, atlas->height);
    }
    return picture;
}

void add_clips(std::span<ClipDraft> clips, std::optional<Content> atlas, Compilation& compilation) {
    std::unordered_map<std::string_view, std::size_t> by_name;
    std::vector<std::string_view> names;
    Speller speller;
    for (const ClipDraft& clip : clips) {
        by_name.emplace(clip.name, names.size());
        names.push_back(clip.name);
    }
    for (std::size_t index = 0; index < clips.size(); ++index) {
        ClipDraft& clip = clips[index];
        pack::SpriteClip header = clip.header;
        header.image = atlas ? sibling(index, clips.size()) : 0;
        if (const auto next = clip.next ? by_name.find(clip.next->value) : by_name.end(); next != by_name.end()) {
            header.next = sibling(index, next->second);
        } else if (clip.next) {
            compilation.report(Rule::unknown_reference, clip.next->at, "`{}` goes on to `{}`, which does not exist{}",
                               clip.name, clip.next->value, speller(clip.next->value, names));
        }
        add_slice_boxes(clip, compilation.settings);
        validate_combat(clip, compilation.settings, compilation.report);
        lower_clip(clip, header, compilation.report, compilation.add_member(clip.name, ANIMPACK_CLIP, clip.at));
    }
    if (atlas) {
        compilation.add_member("image", ANIMPACK_IMAGE, {}) = std::move(*atlas);
    }
}

} // namespace animc::sprites
