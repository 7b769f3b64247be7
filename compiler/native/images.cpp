#include "compiler/native/images.hpp"

#include "compiler/sprites/atlas.hpp"
#include "formats/common/text.hpp"
#include "formats/png/png.hpp"

#include <cstring>

namespace animc::native {
namespace {

constexpr std::uint32_t colors = 256;

struct Pixels {
    png::Size size;
    std::vector<std::uint8_t> bytes;
};

enum class Depth : std::uint8_t { index = 1, rgba = 4 };

std::optional<Pixels> load(const Name& path, Depth depth, std::size_t& room, Compilation& compilation) {
    const std::optional<File> file =
        compilation.require_file(compilation.report, path.at, {&path.value, 1}, sprites::without_images_help);
    if (!file) {
        return std::nullopt;
    }
    return parse(compilation.reporter_for(*file), [&](FormatErrors&) {
        Pixels pixels{png::read_size(file->bytes), {}};
        const std::size_t size = pixels.size.rgba_bytes() / 4 * static_cast<std::size_t>(depth);
        if (size > room) {
            throw FormatError(Fault::over_limit, {}, "with it, the images of `{}` pass the limit of {} bytes",
                              file_name(compilation.unit.path), most_image_bytes);
        }
        room -= size;
        pixels.bytes.resize(size);
        (depth == Depth::rgba ? png::decode : png::decode_indices)(file->bytes, pixels.bytes);
        return pixels;
    });
}

bool add_pictures(const Image& image, std::size_t& room, Compilation& compilation, Content& content) {
    const auto format = static_cast<std::uint32_t>(image.format + 1);
    std::vector<std::uint8_t> all;
    bool is_whole = true;
    for (const Image::Picture& picture : image.pictures) {
        const std::optional<Pixels> pixels =
            picture.path.value.empty()
                ? Pixels{{picture.size[0], picture.size[1]}, {}}
                : load(picture.path, format == ANIMPACK_RGBA8 ? Depth::rgba : Depth::index, room, compilation);
        if (!pixels) {
            is_whole = false;
            continue;
        }
        content.add_row(tables::pictures, {pixels->size.width, pixels->size.height, format, to_u32(all.size())});
        all.insert(all.end(), pixels->bytes.begin(), pixels->bytes.end());
    }
    content.add(format == ANIMPACK_RGBA8 ? tables::pixels : tables::indexed_pixels, all);
    return is_whole;
}

bool add_palettes(const Name& palettes_path, const Name& remaps_path, std::size_t& room, Compilation& compilation,
                  Content& content) {
    const std::optional<Pixels> palettes = load(palettes_path, Depth::rgba, room, compilation);
    const std::optional<Pixels> remaps = load(remaps_path, Depth::index, room, compilation);
    if (!palettes || !remaps) {
        return false;
    }
    const std::size_t count = palettes->size.height;
    if (palettes->size.width != colors) {
        compilation.report(Rule::malformed, palettes_path.at, "a palette is a row of {} pixels, not {}", colors,
                           palettes->size.width);
        return false;
    }
    if (remaps->size.width != colors || remaps->bytes.size() != count * sizeof(animpack_remaps)) {
        compilation.report(Rule::malformed, remaps_path.at, "the remap tables of {} must be {} x {} pixels",
                           counted(count, "palette"), colors, count * sizeof(animpack_remaps) / colors);
        return false;
    }
    std::memcpy(content.extend(tables::palettes, count).data(), palettes->bytes.data(), palettes->bytes.size());
    std::memcpy(content.extend(tables::remaps, count).data(), remaps->bytes.data(), remaps->bytes.size());
    return true;
}

} // namespace

std::optional<Content> load_image(const Image& image, std::size_t& room, Compilation& compilation) {
    if (image.pictures.empty() || image.palettes.has_value() != image.remaps.has_value()) {
        compilation.report(Rule::malformed, image.name.at, "`{}` {}", image.name.value,
                           image.pictures.empty() ? "has no pictures"
                                                  : "needs both `palettes` and `remaps`, or neither");
        return std::nullopt;
    }
    Content content;
    if (!add_pictures(image, room, compilation, content) ||
        (image.palettes && !add_palettes(*image.palettes, *image.remaps, room, compilation, content))) {
        return std::nullopt;
    }
    std::vector<animpack_text> labels;
    for (const std::string& label : image.labels) {
        labels.push_back(content.add_text(label));
    }
    content.add(tables::labels, labels);
    return content;
}

} // namespace animc::native
