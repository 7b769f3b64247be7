#include "pipeline/build/outputs.hpp"

#include "formats/common/text.hpp"
#include "pipeline/failure.hpp"
#include "pipeline/output/depfile.hpp"
#include "pipeline/output/id_header.hpp"

#include <set>

namespace animc {
namespace {

using system::FileType;

bool could_be_input(std::string_view path) {
    const auto has_extension = [path](std::string_view extension) { return ends_ignoring_case(path, extension); };
    return format_of(path) != nullptr || is_text_file(path) ||
           std::ranges::any_of(std::array{".png", ".raw", ".sep"}, has_extension);
}

/// By identity, since links give a file many paths.
void refuse_input_as_output(const Project& project, const std::string& output, const Outcome& outcome) {
    const system::Status target = system::status(output);
    if (target.type != FileType::regular) {
        return;
    }
    outcome.each_input([&, next = outcome.inputs.begin()](std::string_view input, FileType type) mutable {
        const std::uint64_t inode = next++->signature.inode;
        if (type == FileType::regular && (inode == 0 || inode == target.signature.inode) &&
            system::status(project.absolute(input)).signature == target.signature) {
            throw usage_error("`{}` is an input of this build, and is not overwritten", project.shown(input));
        }
    });
}

/// Leaves a file that already has these bytes alone, which spares whatever depends on it.
void write_if_changed(const std::string& path, std::string_view bytes, const BuildRequest& request) {
    if (system::status(path).signature.size == bytes.size() && read_if_same(path, bytes.size(), hash_of(bytes))) {
        system::remove_litter(path);
        return;
    }
    // animc would find what a power cut did to the file, but a build system goes by its time, and would not ask.
    system::replace_file(path, bytes,
                         request.depfile.empty() ? system::Durability::rebuildable : system::Durability::precious);
}

std::vector<std::string> prerequisites(const Project& project, const Outcome& outcome) {
    std::vector<std::string> paths;
    std::set<std::string> awaiting; // folders, which change when a missing file appears
    outcome.each_input([&](std::string_view input, FileType type) {
        if (std::error_code ignored; type == FileType::missing && is_symlink(Path(project.absolute(input)), ignored)) {
            paths.emplace_back(always_run); // Its target may appear in any folder.
        } else if (type == FileType::missing) {
            awaiting.insert(Path(project.absolute(input)).parent_path());
        } else {
            paths.push_back(project.absolute(input));
        }
    });
    std::ranges::copy_if(awaiting, std::back_inserter(paths),
                         [](const std::string& folder) { return system::status(folder).type == FileType::folder; });
    return paths;
}

/// Folders do not count, as the build's own outputs may have changed them.
bool has_edited_file(const Project& project, const Outcome& outcome) {
    const Stamper stamper(project);
    bool has_one = false;
    outcome.each_input([&, next = outcome.inputs.begin()](std::string_view input, FileType type) mutable {
        Fingerprint seen = *next++;
        has_one = has_one || (type == FileType::regular &&
                              stamper.check(std::string(input).c_str(), seen) == Stamper::State::changed);
    });
    return has_one;
}

} // namespace

bool is_pack(const std::string& path) {
    animpack* pack = nullptr;
    const animpack_status status = animpack_open_file(path.c_str(), nullptr, &pack);
    animpack_close(pack);
    return status != ANIMPACK_NOT_A_PACK;
}

std::optional<system::FileBytes> read_if_same(const std::string& path, std::uint64_t size, std::uint64_t hash) {
    if (const system::Status status = system::status(path);
        status.type != FileType::regular || status.signature.size != size) {
        return std::nullopt;
    }
    system::FileBytes bytes = system::read_file(path, SIZE_MAX);
    return hash_of(bytes.view()) == hash ? std::optional(std::move(bytes)) : std::nullopt;
}

void refuse_source_as_output(const std::string& path) {
    if (system::status(path).type == FileType::regular &&
        (could_be_input(path) || could_be_input(std::filesystem::canonical(path).native())) && !is_pack(path)) {
        throw usage_error("`{}` looks like a source, and is not overwritten", path);
    }
    if (const SourceFormat* format = format_of(path); format != nullptr && format->ownership == Ownership::ours) {
        throw usage_error("`{}` would be taken for a source; give it another extension", path);
    }
}

void refuse_other_file_as_output(const std::string& path) {
    const system::Status status = system::status(path);
    if (status.type == FileType::other ||
        (status.type == FileType::regular && status.signature.size > 0 &&
         std::filesystem::canonical(path).extension() != ".animpack" && !is_pack(path) &&
         !system::read_file(path).view().starts_with(id_header_start))) {
        throw usage_error("`{}` was not written by animc, and a manifest cannot overwrite it", path);
    }
}

void refuse_to_overwrite_inputs(const Project& project, const BuildRequest& request, const Outcome& outcome) {
    std::vector<Path> outputs;
    for (const std::string& output : {request.output, request.depfile, request.header}) {
        if (!output.empty()) {
            refuse_source_as_output(output);
            if (std::ranges::find(outputs, normal_path(output)) != outputs.end()) {
                throw usage_error("`{}` is named for two outputs", output);
            }
            outputs.push_back(normal_path(output));
            refuse_input_as_output(project, output, outcome);
        }
    }
}

void check_depfile_names(const Project& project, const BuildRequest& request, const Outcome& outcome,
                         Diagnostics& diagnostics) {
    if (request.depfile.empty()) {
        return;
    }
    outcome.each_input([&](std::string_view input, FileType type) {
        if (type != FileType::missing && !fits_depfile(file_name(project.absolute(input)))) {
            Reporter(diagnostics, std::string(input))(
                Rule::depfile_name, {},
                "this name cannot be written in a depfile, so the rule will run on every build");
        }
    });
}

void write_side_outputs(const Project& project, const BuildRequest& request, const Outcome& outcome,
                        std::string_view pack) {
    if (!request.depfile.empty()) {
        write_if_changed(request.depfile, depfile_text(request.output, prerequisites(project, outcome)), request);
    }
    if (!request.header.empty()) {
        write_if_changed(request.header, id_header_text(pack, request.header), request);
    }
}

void write_pack(const BuildRequest& request, std::string_view pack) {
    write_if_changed(request.output, pack, request);
}

void date_pack(const Project& project, const BuildRequest& request, const BuildResult& result) {
    if (request.depfile.empty()) {
        return;
    }
    // Make runs a rule until its target is newer than every input, even one that changed nothing.
    system::touch(request.output);
    // That would hide an edit that was saved during the build.
    if (!result.was_current && has_edited_file(project, result.outcome)) {
        write_if_changed(request.depfile, depfile_text(request.output, std::array{std::string(always_run)}), request);
    }
}

} // namespace animc
