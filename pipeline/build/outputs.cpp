#include "pipeline/build/outputs.hpp"

#include "formats/common/text.hpp"
#include "pipeline/failure.hpp"
#include "pipeline/output/depfile.hpp"
#include "pipeline/output/id_header.hpp"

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

} // namespace

bool is_pack(const std::string& path) {
    animpack* pack = nullptr;
    const animpack_status status = animpack_open_file(path.c_str(), nullptr, &pack);
    animpack_close(pack);
    return status != ANIMPACK_NOT_A_PACK;
}

bool holds(const std::string& path, std::uint64_t size, std::uint64_t hash) {
    const system::Status status = system::status(path);
    return status.type == FileType::regular && status.signature.size == size &&
           hash_of(system::read_file(path, SIZE_MAX).view()) == hash;
}

void write_if_changed(const std::string& path, std::string_view bytes) {
    if (system::status(path).signature.size != bytes.size() || !holds(path, bytes.size(), hash_of(bytes))) {
        system::replace_file(path, bytes);
    } else {
        system::remove_litter(path);
    }
}

void refuse_source_as_output(const std::string& path) {
    if (system::status(path).type == FileType::regular &&
        (could_be_input(path) || could_be_input(std::filesystem::canonical(path).native())) && !is_pack(path)) {
        throw usage_error("`{}` looks like a source, and is not overwritten", path);
    }
}

void refuse_other_file_as_output(const std::string& path) {
    const system::Status status = system::status(path);
    if (status.type == FileType::regular && status.signature.size > 0 &&
        std::filesystem::canonical(path).extension() != ".animpack" && !is_pack(path) &&
        !system::read_file(path).view().starts_with(id_header_start)) {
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

void write_side_outputs(const Project& project, const BuildRequest& request, const Outcome& outcome) {
    if (!request.header.empty()) {
        write_if_changed(request.header, id_header_text(PackFile(request.output), request.header));
    }
    if (request.depfile.empty()) {
        return;
    }
    // A missing file is covered by its folder, which changes when the file appears.
    std::vector<std::string> inputs;
    outcome.each_input([&](std::string_view input, FileType type) {
        if (type != FileType::missing) {
            inputs.push_back(project.absolute(input));
        }
    });
    if (project.manifest_path()) {
        inputs.push_back(*project.manifest_path());
    }
    write_if_changed(request.depfile, depfile_text(request.output, inputs));
    // Make runs a rule until its target is newer than every input, even one that changed nothing.
    system::touch(request.output);
}

} // namespace animc
