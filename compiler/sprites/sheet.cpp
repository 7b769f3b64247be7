#include "compiler/sprites/sheet.hpp"

#include "compiler/sprites/atlas.hpp"
#include "compiler/sprites/tag_frames.hpp"

#include <numeric>

namespace animc::sprites {
namespace {

/// A key holds until the next, and one of no size hides its slice.
void add_slice(const aseprite::Slice& slice, const aseprite::Tag& tag, ClipDraft& clip) {
    const auto later =
        std::ranges::upper_bound(slice.keys, tag.from, {}, &aseprite::SliceKey::frame) - slice.keys.begin();
    for (auto index = static_cast<std::size_t>(later > 0 ? later - 1 : 0);
         index < slice.keys.size() && slice.keys[index].frame <= tag.to; ++index) {
        const aseprite::SliceKey& key = slice.keys[index];
        const std::int64_t until =
            index + 1 < slice.keys.size() ? slice.keys[index + 1].frame - std::int64_t{1} : tag.to;
        const std::int64_t first = std::max(key.frame, tag.from);
        const std::int64_t last = std::min<std::int64_t>(until, tag.to);
        if (first > last || key.bounds.width <= 0 || key.bounds.height <= 0) {
            continue;
        }
        clip.slices.push_back(slice_draft(slice, key, static_cast<std::uint32_t>(first - tag.from),
                                          static_cast<std::uint32_t>(last - tag.from)));
    }
}

} // namespace

ResolvedSheet::ResolvedSheet(const aseprite::Sheet& sheet, const std::optional<Content>& atlas, const Reporter& report)
    : tags(sheet.tags), tag_frames(resolve_tag_frames(sheet, report)), sheet_(sheet) {
    const std::optional<aseprite::Rect> stated = sheet.size ? std::optional(sheet.size->value) : std::nullopt;
    frames.reserve(sheet.frames.size());
    for (const aseprite::Frame& frame : sheet.frames) {
        const Located<std::int32_t> duration = frame.duration_ms.value_or(Located<std::int32_t>{0, frame.at});
        if (duration.value <= 0) {
            report(Rule::sheet_duration, duration.at, "the frame needs a duration of at least 1 ms");
        }
        frames.push_back({.duration_ms = static_cast<std::uint32_t>(std::max(duration.value, 1)),
                          .picture = lower_picture(frame, atlas ? size_of(*atlas) : stated, report)});
    }
    if (tags.empty()) {
        tags.push_back({.to = static_cast<std::int32_t>(frames.size()) - 1});
        std::vector<std::size_t>& all = tag_frames.emplace_back(frames.size());
        std::iota(all.begin(), all.end(), 0);
    }
    for (aseprite::Tag& tag : tags) {
        if (tag.name.empty()) {
            tag.name = "clip";
        }
    }
}

void ResolvedSheet::count_copied(std::size_t size) {
    constexpr std::size_t most = std::size_t{128} << 20U;
    if ((copied_ += size) > most) {
        throw FormatError(Fault::over_limit, {}, "the tags' slices and user data are past the limit of {} bytes in all",
                          most);
    }
}

ClipDraft ResolvedSheet::clip(std::size_t tag_index) {
    const aseprite::Tag& tag = tags[tag_index];
    ClipDraft clip{.name = tag.name, .at = tag.at, .user_data = tag.user_data};
    clip.header = {.direction = static_cast<std::uint16_t>(tag.direction), .repeat = tag.repeat, .color = tag.color};
    for (const std::size_t frame : tag_frames[tag_index]) {
        clip.frames.push_back(frames[frame]);
    }
    for (const aseprite::Slice& slice : sheet_.slices) {
        // A slice may become a box on every frame.
        count_copied(slice.name.size() + slice.user_data.size() + clip.frames.size() * sizeof(animpack_box));
        add_slice(slice, tag, clip);
    }
    count_copied(clip.slices.size() * sizeof(animpack_slice));
    const std::vector<aseprite::CelText>& cels = sheet_.cel_texts;
    for (auto cel = std::ranges::lower_bound(cels, tag.from, {}, &aseprite::CelText::frame);
         cel != cels.end() && cel->frame <= tag.to; ++cel) {
        count_copied(sizeof(animpack_cue) + cel->layer.size() + cel->text.size());
        clip.cels.push_back({static_cast<std::uint32_t>(std::int64_t{cel->frame} - tag.from), &*cel});
    }
    return clip;
}

} // namespace animc::sprites
