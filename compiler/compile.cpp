#include "compiler/compile.hpp"

#include "compiler/gltf/compile.hpp"
#include "compiler/model/suppressions.hpp"
#include "compiler/native/compile.hpp"
#include "compiler/omf/compile.hpp"
#include "compiler/oni/compile.hpp"
#include "compiler/renderware/compile.hpp"
#include "compiler/skeletal/motion_queue.hpp"
#include "compiler/skeletal/skeleton_sources.hpp"
#include "compiler/sprites/compile.hpp"
#include "formats/common/encoding.hpp"
#include "formats/common/text.hpp"

namespace animc {
namespace {

constexpr auto formats = std::to_array<SourceFormat>({
    {".omf", Storage::text, Ownership::ours, compile_omf_strings},
    {".af", Storage::binary, Ownership::ours, compile_omf_fighter},
    {".bk", Storage::binary, Ownership::ours, compile_omf_scene},
    {".xml", Storage::text, Ownership::shared, compile_oni_xml},
    {".oni", Storage::binary, Ownership::ours, compile_oni_binary},
    {".dat", Storage::binary, Ownership::shared, compile_oni_binary},
    {".dae", Storage::text, Ownership::shared, compile_oni_collada, 1},
    {".dff", Storage::binary, Ownership::ours, compile_dff},
    {".ifp", Storage::binary, Ownership::ours, compile_ifp},
    {".anm", Storage::binary, Ownership::ours, compile_anm},
    {".gltf", Storage::text, Ownership::shared, compile_gltf, 1},
    {".glb", Storage::binary, Ownership::shared, compile_gltf, 1},
    {".lisp", Storage::text, Ownership::shared, compile_kandria},
    {".json", Storage::text, Ownership::shared, compile_sheet, 1},
    {".ase", Storage::binary, Ownership::shared, compile_ase, 2},
    {".aseprite", Storage::binary, Ownership::ours, compile_ase, 2},
    {".anim.yaml", Storage::text, Ownership::ours, compile_native},
    {".anim.yml", Storage::text, Ownership::ours, compile_native},
});

void compile_as(const SourceFormat& format, const File& file, const Settings& settings, FileReader& files,
                const Surroundings& surroundings, Unit& unit) {
    std::optional<DecodedText> decoded;
    if (format.storage == Storage::text) {
        decoded.emplace(file.bytes);
    }
    const std::string_view stem = std::string_view(file.path).substr(0, file.path.size() - format.extension.size());
    SkeletonLibrary alone;
    SkeletonFinder skeletons(surroundings.skeletons != nullptr ? *surroundings.skeletons : alone, file.path, files);
    MotionQueue motions(unit, settings.motion_passes, surroundings.for_each);
    Compilation compilation(unit, stem, decoded ? decoded->text() : file.bytes, settings, files, skeletons, motions);
    format.compile(compilation);
    motions.finish();
    if (decoded && unit.is_source) {
        Suppressions(decoded->text()).report_unknown_rules(compilation.report);
    }
}

/// A stage that was broken off leaves assets without their rows, and records of assets that it never added.
void drop_half_made(Unit& unit) {
    unit.assets.clear();
    unit.rosters.clear();
    unit.throws.clear();
    unit.extensions.clear();
}

void pass_over(Unit& unit, Origin origin, Ownership ownership, std::string_view reason) {
    const Reporter report(unit.diagnostics, unit.path);
    unit.is_source = false;
    if (origin == Origin::named) {
        report(Rule::not_a_source, {}, "the file cannot be compiled: {}", reason);
    } else if (ownership == Ownership::ours) {
        report(Rule::skipped_file, {}, "the file is left out: {}", reason);
    }
}

} // namespace

std::span<const SourceFormat> source_formats() {
    return formats;
}

const SourceFormat* format_of(std::string_view path) {
    const auto* found = std::ranges::find_if(
        formats, [path](const SourceFormat& format) { return ends_ignoring_case(path, format.extension); });
    return found == formats.end() ? nullptr : found;
}

bool is_text_file(std::string_view path) {
    const SourceFormat* format = format_of(path);
    return format != nullptr ? format->storage == Storage::text
                             : ends_ignoring_case(path, ".yaml") || ends_ignoring_case(path, ".yml");
}

Unit compile(const File& file, Origin origin, const Settings& settings, FileReader& files,
             const Surroundings& surroundings) {
    Unit unit;
    unit.path = file.path;
    const Reporter report(unit.diagnostics, unit.path);
    const SourceFormat* format = format_of(file.path);
    if (format == nullptr) {
        pass_over(unit, origin, Ownership::shared, "animc reads no files with its extension");
    } else if (const std::optional<Unreadable> pointer = lfs_pointer(file)) {
        report(pointer->rule, {}, "{}", pointer->reason);
    } else {
        try {
            compile_as(*format, file, settings, files, surroundings, unit);
            if (!unit.is_source) {
                pass_over(unit, origin, Ownership::shared, "it holds no animation, collection or body");
            }
        } catch (const FormatError& error) {
            drop_half_made(unit);
            if (error.fault() == Fault::foreign) {
                pass_over(unit, origin, format->ownership, error.what());
            } else {
                static_cast<void>(report.accept({error}));
            }
        } catch (const std::overflow_error& flood) {
            constexpr std::size_t examples = 10;
            unit = {.path = file.path, .diagnostics = {unit.diagnostics.begin(), unit.diagnostics.begin() + examples}};
            report(Rule::over_limit, {}, "{}", flood.what());
        }
    }
    return unit;
}

} // namespace animc
