// Gathers the files of a Kandria sprite.
#include "compiler/sprites/atlas.hpp"
#include "compiler/sprites/compile.hpp"
#include "compiler/sprites/kandria_join.hpp"
#include "formats/common/encoding.hpp"
#include "formats/common/text.hpp"

namespace animc {
namespace {

Reference sheet_path(const kandria::SpriteData& data, std::string_view stem) {
    if (data.animation_data) {
        return *data.animation_data;
    }
    if (data.source) {
        return {ends_ignoring_case(data.source->value, ".json")
                    ? data.source->value
                    : fmt::format("{}.json", without_extension(data.source->value)),
                data.source->at};
    }
    return {fmt::format("{}.json", file_name(stem)), {}};
}

std::optional<File> find_sheet(const kandria::SpriteData& data, Compilation& compilation) {
    const Reference path = sheet_path(data, compilation.stem);
    std::variant<File, Unreadable> found = compilation.find_file(compilation.unit.path, {&path.value, 1});
    const Unreadable* failure = std::get_if<Unreadable>(&found);
    if (failure == nullptr) {
        return std::get<File>(std::move(found));
    }
    if (failure->rule == Rule::missing_file && data.source && !ends_ignoring_case(data.source->value, ".json")) {
        compilation
            .report(failure->rule, path.at, "{}; it must be exported from `{}`, which animc does not read",
                    failure->reason, data.source->value)
            .help = fmt::format(R"(aseprite -b "{}" --list-tags --format json-array --data "{}" --sheet "{}.png")",
                                data.source->value, path.value, without_extension(path.value));
    } else {
        compilation.report(failure->rule, path.at, "{}", failure->reason);
    }
    return std::nullopt;
}

std::optional<aseprite::Sheet> read_sheet(const File& file, const Reporter& report) {
    return parse(report, [&](FormatErrors& errors) {
        try {
            return aseprite::parse_sheet(DecodedText(file.bytes).text(), errors);
        } catch (const FormatError& error) {
            if (error.fault() == Fault::foreign) {
                throw malformed({}, "{}", error.what());
            }
            throw;
        }
    });
}

void add_palette(const kandria::SpriteData& data, Compilation& compilation) {
    const std::variant<File, Unreadable> found =
        compilation.find_file(compilation.unit.path, {&data.palette->value, 1});
    if (const Unreadable* failure = std::get_if<Unreadable>(&found)) {
        compilation.report(failure->rule == Rule::missing_file ? Rule::kandria_missing_palette : failure->rule,
                           data.palette->at, "{}", failure->reason);
    } else if (std::optional<Content> image = sprites::load_image(std::get<File>(found), compilation)) {
        std::vector<animpack_text> labels;
        for (const std::string& name : data.palette_names) {
            labels.push_back(image->add_text(name));
        }
        image->add(tables::labels, labels);
        compilation.add_member("palette", ANIMPACK_IMAGE, data.palette->at) = std::move(*image);
    }
}

} // namespace

void compile_kandria(Compilation& compilation) {
    const auto data = parse(compilation.report,
                            [&](FormatErrors& errors) { return kandria::parse_sprite_data(compilation.data, errors); });
    if (!data) {
        return;
    }
    const std::optional<File> file = find_sheet(*data, compilation);
    if (!file) {
        return;
    }
    compilation.unit.parts.push_back(file->path);
    const Reporter sheet_report = compilation.reporter_for(*file);
    const std::optional<aseprite::Sheet> sheet = read_sheet(*file, sheet_report);
    if (!sheet) {
        return;
    }
    std::optional<Content> atlas = sprites::load_atlas(*sheet, sheet_report, data->albedo, compilation);
    sprites::ResolvedSheet resolved(*sheet, atlas, sheet_report);
    sprites::add_clips(sprites::join(*data, resolved, compilation.report, sheet_report), std::move(atlas), compilation);
    if (data->palette && compilation.settings.images) {
        add_palette(*data, compilation);
    }
}

} // namespace animc
