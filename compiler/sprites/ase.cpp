#include "compiler/sprites/ase.hpp"

#include "compiler/sprites/packing.hpp"
#include "formats/aseprite/painter.hpp"
#include "formats/common/text.hpp"

namespace animc::sprites {
namespace {

/// A frame under no tag is in no clip, so it needs no pixels.
std::vector<std::size_t> frames_in_clips(const aseprite::Sheet& sheet) {
    std::vector<std::int32_t> reach(sheet.frames.size(), sheet.tags.empty() ? INT32_MAX : -1);
    for (const aseprite::Tag& tag : sheet.tags) {
        std::int32_t& last = reach[static_cast<std::size_t>(tag.from)];
        last = std::max(last, tag.to);
    }
    std::vector<std::size_t> frames;
    for (std::int32_t frame = 0, last = -1; frame < std::ssize(reach); ++frame) {
        if (last = std::max(last, reach[static_cast<std::size_t>(frame)]); frame <= last) {
            frames.push_back(static_cast<std::size_t>(frame));
        }
    }
    return frames;
}

Content paint_atlas(aseprite::Document& document, std::span<const std::size_t> frames) {
    aseprite::Painter painter(document, frames);
    AtlasPacker packer;
    std::vector<aseprite::Frame> pictures = document.sheet.frames;
    std::vector<std::size_t> numbers(pictures.size());
    for (const std::size_t frame : frames) {
        aseprite::Picture picture = painter.paint(frame);
        pictures[frame].trim = picture.bounds;
        numbers[frame] = packer.add(std::move(picture));
    }
    Content atlas = packer.pack();
    for (std::size_t frame = 0; frame < pictures.size(); ++frame) {
        pictures[frame].rect = packer.place_of(numbers[frame]);
        pictures[frame].canvas = document.canvas;
    }
    document.sheet.frames = std::move(pictures);
    return atlas;
}

/// The result has no pixels, and only takes the atlas's name.
Content check_pixels(const aseprite::Document& document, std::span<const std::size_t> frames) {
    aseprite::Painter painter(document, frames);
    for (const std::size_t frame : frames) {
        painter.check(frame);
    }
    Content image;
    image.add_row(tables::pictures, {static_cast<std::uint32_t>(document.canvas.width),
                                     static_cast<std::uint32_t>(document.canvas.height), ANIMPACK_RGBA8, 0});
    return image;
}

} // namespace

std::optional<SheetWithAtlas> load_ase(std::string_view bytes, const Settings& settings, const Reporter& report) {
    return parse(report, [&](FormatErrors& errors) {
        aseprite::Document document = aseprite::parse_document(bytes, errors);
        std::optional<Content> atlas;
        if (settings.images) {
            const std::vector<std::size_t> frames = frames_in_clips(document.sheet);
            atlas = settings.makes_pack ? paint_atlas(document, frames) : check_pixels(document, frames);
        }
        return SheetWithAtlas{std::move(document.sheet), std::move(atlas)};
    });
}

bool is_ase(std::string_view path) {
    return ends_ignoring_case(path, ".ase") || ends_ignoring_case(path, ".aseprite");
}

} // namespace animc::sprites
