#include "compiler/sprites/atlas.hpp"

#include "formats/common/text.hpp"
#include "formats/png/png.hpp"

namespace animc::sprites {
namespace {

std::optional<File> find_atlas(const aseprite::Sheet& sheet, const Reporter& report, Compilation& compilation) {
    const std::string beside = fmt::format("{}.png", without_extension(file_name(report.file())));
    if (!sheet.image || sheet.image->value.empty()) {
        const std::variant<File, Unreadable> found = compilation.find_file(report.file(), {&beside, 1});
        const Unreadable* failure = std::get_if<Unreadable>(&found);
        if (failure != nullptr && failure->rule == Rule::missing_file) {
            report(Rule::sheet_no_image, {}, "the sheet names no atlas and `{}` is not beside it, so it has no pixels",
                   beside);
            return std::nullopt;
        }
        return compilation.require_file(report, {}, {&beside, 1}, without_images_help);
    }
    // Older versions write the artist's own absolute path, and some a path from where they were run.
    const std::string& written = sheet.image->value;
    const std::string name(file_name(written));
    const bool is_absolute = written[0] == '/' || written[0] == '\\';
    return compilation.require_file(report, sheet.image->at, std::array{is_absolute ? name : written, name, beside},
                                    without_images_help);
}

} // namespace

std::optional<Content> load_image(const File& png, Compilation& compilation, bool needs_pixels) {
    return parse(compilation.reporter_for(png), [&](FormatErrors&) {
        const png::Size size = png::read_size(png.bytes);
        Content image;
        image.add_row(tables::pictures, {size.width, size.height, ANIMPACK_RGBA8, 0});
        if (compilation.settings.makes_pack || needs_pixels) {
            png::decode(png.bytes, image.extend(tables::pixels, size.rgba_bytes()));
        } else {
            png::check_chunks(png.bytes);
        }
        return image;
    });
}

std::optional<Content> load_atlas(const aseprite::Sheet& sheet, const Reporter& sheet_report,
                                  const std::optional<Reference>& albedo, Compilation& compilation, bool needs_pixels) {
    if (!compilation.settings.images) {
        return std::nullopt;
    }
    const std::optional<File> png =
        albedo ? compilation.require_file(compilation.report, albedo->at, {&albedo->value, 1}, without_images_help)
               : find_atlas(sheet, sheet_report, compilation);
    std::optional<Content> image = png ? load_image(*png, compilation, needs_pixels) : std::nullopt;
    if (image && sheet.size) {
        const aseprite::Rect size = size_of(*image);
        if (size.width != sheet.size->value.width || size.height != sheet.size->value.height) {
            sheet_report(Rule::sheet_image_size, sheet.size->at, "the sheet is {} x {}, but `{}` is {} x {}",
                         sheet.size->value.width, sheet.size->value.height, file_name(png->path), size.width,
                         size.height)
                .help = "export both again";
        }
    }
    return image;
}

aseprite::Rect size_of(const Content& image) {
    const animpack_picture& picture = image.rows(tables::pictures)[0];
    return {0, 0, static_cast<std::int32_t>(picture.width), static_cast<std::int32_t>(picture.height)};
}

} // namespace animc::sprites
