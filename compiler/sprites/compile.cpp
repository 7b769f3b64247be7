// Aseprite's own files and its exports, without combat data from Kandria.
#include "compiler/sprites/compile.hpp"

#include "compiler/sprites/ase.hpp"
#include "compiler/sprites/atlas.hpp"
#include "compiler/sprites/stale_export.hpp"

namespace animc {
namespace {

void add_tags(sprites::ResolvedSheet& sheet, std::optional<Content> atlas, Compilation& compilation) {
    std::vector<sprites::ClipDraft> clips;
    for (std::size_t tag = 0; tag < sheet.tags.size(); ++tag) {
        if (!sheet.tag_frames[tag].empty()) {
            clips.push_back(sheet.clip(tag));
        }
    }
    sprites::add_clips(clips, std::move(atlas), compilation);
}

} // namespace

void compile_ase(Compilation& compilation) {
    if (auto loaded = sprites::load_ase(compilation.data, compilation.settings, compilation.report)) {
        sprites::ResolvedSheet resolved(loaded->sheet, loaded->atlas, compilation.report);
        add_tags(resolved, std::move(loaded->atlas), compilation);
    }
}

void compile_sheet(Compilation& compilation) {
    const Reporter& report = compilation.report;
    const auto sheet =
        parse(report, [&](FormatErrors& errors) { return aseprite::parse_sheet(compilation.data, errors); });
    const std::optional<File> source =
        sprites::claim_source(report.file(), sprites::ase_names_for(report.file()), compilation);
    if (!sheet) {
        return;
    }
    std::optional<Content> atlas = sprites::load_atlas(*sheet, report, std::nullopt, compilation, source.has_value());
    sprites::ResolvedSheet resolved(*sheet, atlas, report);
    if (source) {
        sprites::compare_with_source(resolved, atlas, *source, report);
    }
    add_tags(resolved, std::move(atlas), compilation);
}

} // namespace animc
