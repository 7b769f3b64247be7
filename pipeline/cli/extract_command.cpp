#include "compiler/model/diagnostic.hpp"
#include "pipeline/cli/command.hpp"
#include "pipeline/cli/source_options.hpp"
#include "pipeline/extract/extract.hpp"
#include "pipeline/output/terminal.hpp"

namespace animc {
namespace {

ExitStatus run_extract(const Arguments& arguments) {
    const std::string folder = arguments.text("output").value_or("");
    if (folder.empty()) {
        throw usage_error("say where the sources go, with -o DIR");
    }
    const Workers workers(thread_count(arguments));
    const PackFile pack(arguments.operands[0]);
    const std::size_t files = extract::write_sources(pack, folder, workers);
    print(
        fmt::format("{}: {} in {}\n", printable(folder), counted(pack.asset_count(), "asset"), counted(files, "file")));
    return ExitStatus::success;
}

} // namespace

Command extract_command() {
    return {"extract",
            "PACK -o DIR",
            "Write a pack's assets as PNG, .omf, .anim.yaml and glTF sources",
            "animc extract game.animpack -o sources",
            1,
            1,
            {{"output,o", "DIR", "Where the files go; it must be new or empty"},
             {"jobs,j", "N", "Threads to use (default: all cores)"}},
            run_extract};
}

} // namespace animc
