#include "compiler/oni/compile.hpp"

#include "compiler/oni/body.hpp"
#include "compiler/oni/importer.hpp"
#include "compiler/oni/motion.hpp"
#include "compiler/oni/validate.hpp"
#include "formats/common/text.hpp"
#include "formats/oni/binary.hpp"
#include "formats/oni/enums.hpp"
#include "formats/oni/xml.hpp"

namespace animc {
namespace {

void add_body(const oni::Body& body, Compilation& compilation) {
    if (const std::optional<std::vector<BoneDraft>> bones = oni::resolve_body(body, compilation.report)) {
        lower_skeleton(*bones, compilation.report, compilation.add_asset(body.name, ANIMPACK_SKELETON, body.at));
    }
}

struct InstanceCompiler {
    Compilation& compilation;
    oni::Importer& importer;
    bool is_xml;

    /// A link that is a path brings that file into the build, as it does for OniSplit.
    [[nodiscard]] Reference follow(const oni::Link& link, std::string_view tag) const {
        if (!link.file.empty()) {
            if (const std::optional<File> file =
                    compilation.require_file(compilation.report, link.at, {&link.file, 1})) {
                compilation.unit.imports.push_back(file->path);
                // The file gives the name, and the path may spell it in another case.
                return {oni::instance_name(tag, without_extension(file_name(file->path))), link.at};
            }
        }
        return {link.name, link.at};
    }

    void operator()(oni::Animation& animation) const {
        if ((animation.imported && !importer.fill(animation)) ||
            !oni::validate(animation, is_xml, compilation.report)) {
            return;
        }
        oni::normalise(animation, compilation.report);
        for (oni::Link& link : animation.direct) {
            link.name = follow(link, "TRAM").value;
        }
        if (const std::optional<oni::Throw>& thrown = animation.throw_source) {
            compilation.unit.throws.push_back(
                {compilation.asset_count(), thrown->distance.at, animation.variant.at, thrown->target_type.at, is_xml});
        }
        oni::lower_motion(animation, compilation);
    }

    void operator()(const oni::Collection& collection) const {
        Roster roster{compilation.asset_count(), follow(collection.parent, "TRAC"), {}, true};
        for (const oni::Collection::Entry& entry : collection.entries) {
            if (!entry.animation.name.empty()) {
                roster.entries.push_back({follow(entry.animation, "TRAM"), entry.weight});
            }
        }
        compilation.unit.rosters.push_back(std::move(roster));
        compilation.add_asset(collection.name, ANIMPACK_MOVESET, collection.at);
    }

    void operator()(const oni::Body& body) const { add_body(body, compilation); }
};

template <typename Read> void compile_instances(Compilation& compilation, bool is_xml, Read read) {
    oni::Importer importer(compilation);
    std::optional<std::vector<oni::Instance>> instances =
        parse(compilation.report, [&](FormatErrors& errors) { return read(importer, errors); });
    if (!instances) {
        return;
    }
    // Most of a game's levels and instance files hold textures and the like, which is nothing to warn about.
    compilation.unit.is_source = !instances->empty() || compilation.unit.level || !compilation.unit.diagnostics.empty();
    for (oni::Instance& instance : *instances) {
        std::visit(InstanceCompiler{compilation, importer, is_xml}, instance);
    }
}

/// The n of leveln_Final.
std::uint32_t level_number(std::string_view stem) {
    const std::string_view name = file_name(stem);
    const auto* digits = std::ranges::find_if(name, is_digit);
    return parse_number<std::uint32_t>({digits, std::find_if_not(digits, name.end(), is_digit)}).value_or(UINT32_MAX);
}

} // namespace

void compile_oni_xml(Compilation& compilation) {
    compile_instances(compilation, true, [&](oni::Importer& importer, FormatErrors& errors) {
        const auto import_body = [&](const Located<std::string>& path) { return importer.body(path); };
        return oni::parse_xml(compilation.data, file_name(compilation.stem), import_body, errors);
    });
}

void compile_oni_collada(Compilation& compilation) {
    // COLLADA holds anything, so a file is a body only if its name or its count of parts says so.
    const std::string_view name = file_name(compilation.stem);
    if (name.starts_with("TRAM")) {
        throw FormatError(Fault::foreign, {}, "it is an animation's motion, so name the XML that imports it");
    }
    const bool is_named_body = name.starts_with("TRBS");
    std::optional<oni::Body> body;
    try {
        body = oni::Figure(collada::parse(compilation.data, collada::Detail::body)).body({});
    } catch (const FormatError&) {
        if (is_named_body) {
            throw;
        }
    }
    if (!body || (!is_named_body && body->parts.size() != oni::bones.names.size())) {
        throw FormatError(Fault::foreign, {},
                          "it holds no Oni body of 19 parts, and its name does not start with TRBS");
    }
    body->name = oni::instance_name("TRBS", name);
    add_body(*body, compilation);
}

void compile_oni_binary(Compilation& compilation) {
    if (oni::is_level_file(compilation.data)) {
        compilation.unit.level = level_number(compilation.stem);
    }
    const std::string_view name = file_name(compilation.stem);
    struct NoRawFile {};
    const auto level_raw = [&] {
        const std::optional<File> raw =
            compilation.require_file(compilation.report, {}, std::array{std::string(name) + ".raw"});
        return raw ? raw->bytes : throw NoRawFile();
    };
    try {
        compile_instances(compilation, false, [&](oni::Importer& /*importer*/, FormatErrors& errors) {
            return oni::parse_binary(compilation.data, name, level_raw, errors);
        });
    } catch (const NoRawFile&) {
        // It has been reported, and no animation can be read without it.
    }
}

} // namespace animc
