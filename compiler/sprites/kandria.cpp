// Gathers the files of a Kandria sprite.
#include "compiler/sprites/ase.hpp"
#include "compiler/sprites/atlas.hpp"
#include "compiler/sprites/compile.hpp"
#include "compiler/sprites/kandria_join.hpp"
#include "compiler/sprites/stale_export.hpp"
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

/// Where the sprite's .ase may be.
std::vector<std::string> source_paths(const kandria::SpriteData& data, std::string_view own_path) {
    return data.source && sprites::is_ase(data.source->value) ? std::vector{data.source->value}
                                                              : sprites::ase_names_for(own_path);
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

void add_sprite(const kandria::SpriteData& data, sprites::ResolvedSheet& sheet, std::optional<Content> atlas,
                const Reporter& sheet_report, Compilation& compilation) {
    std::vector<sprites::ClipDraft> clips = sprites::join(data, sheet, compilation.report, sheet_report);
    sprites::add_clips(clips, std::move(atlas), compilation);
    if (data.palette && compilation.settings.images) {
        add_palette(data, compilation);
    }
}

void compile_with_export(const kandria::SpriteData& data, const File& file, std::span<const std::string> sources,
                         Compilation& compilation) {
    compilation.unit.parts.push_back(file.path);
    std::optional<File> source = sprites::claim_source(compilation.unit.path, sources, compilation);
    if (!source) { // The export was found in any letter case, and shows the one on disk.
        source = sprites::claim_source(file.path, sprites::ase_names_for(file.path), compilation);
    }
    const Reporter report = compilation.reporter_for(file);
    const std::optional<aseprite::Sheet> sheet = read_sheet(file, report);
    if (!sheet) {
        return;
    }
    std::optional<Content> atlas = sprites::load_atlas(*sheet, report, data.albedo, compilation, source.has_value());
    sprites::ResolvedSheet resolved(*sheet, atlas, report);
    if (source) {
        sprites::compare_with_source(resolved, atlas, *source, report);
    }
    add_sprite(data, resolved, std::move(atlas), report, compilation);
}

void compile_with_ase(const kandria::SpriteData& data, const File& file, Compilation& compilation) {
    compilation.unit.parts.push_back(file.path);
    const Reporter report = compilation.reporter_for(file);
    if (auto loaded = sprites::load_ase(file.bytes, compilation.settings, report)) {
        sprites::ResolvedSheet resolved(loaded->sheet, loaded->atlas, report);
        add_sprite(data, resolved, std::move(loaded->atlas), report, compilation);
    }
}

} // namespace

void compile_kandria(Compilation& compilation) {
    const auto data = parse(compilation.report,
                            [&](FormatErrors& errors) { return kandria::parse_sprite_data(compilation.data, errors); });
    if (!data) {
        return;
    }
    const Reference path = sheet_path(*data, compilation.stem);
    const std::vector<std::string> sources = source_paths(*data, compilation.unit.path);
    const std::variant<File, Unreadable> sheet = compilation.find_file(compilation.unit.path, {&path.value, 1});
    const Unreadable* no_sheet = std::get_if<Unreadable>(&sheet);
    if (no_sheet == nullptr) {
        compile_with_export(*data, std::get<File>(sheet), sources, compilation);
        return;
    }
    if (no_sheet->rule != Rule::missing_file || (data->source && !sprites::is_ase(data->source->value))) {
        compilation.report(no_sheet->rule, path.at, "{}", no_sheet->reason);
        return;
    }
    const std::variant<File, Unreadable> source = compilation.find_file(compilation.unit.path, sources);
    if (const Unreadable* failure = std::get_if<Unreadable>(&source)) {
        compilation.report(failure->rule, data->source.value_or(path).at, "there is no export `{}`, and {}", path.value,
                           failure->reason);
    } else {
        compile_with_ase(*data, std::get<File>(source), compilation);
    }
}

} // namespace animc
