#include "pipeline/build/outputs.hpp"
#include "pipeline/cli/command.hpp"
#include "pipeline/cli/source_options.hpp"
#include "pipeline/output/terminal.hpp"
#include "pipeline/report/report.hpp"

namespace animc {
namespace {

ExitStatus run_report(const Arguments& arguments) {
    const std::string& path = arguments.operands[0];
    const std::string output = arguments.text("output").value_or("");
    if (output.empty()) {
        throw usage_error("say where the page goes, with -o FILE");
    }
    const Workers workers(thread_count(arguments));
    const PackFile pack(path);
    refuse_source_as_output(output);
    if (system::status(output).type == system::FileType::regular && is_pack(output)) {
        throw usage_error("`{}` is a pack, and is not overwritten", output);
    }
    report::Request request{file_name(path), system::status(path).signature.size};
    for (const std::string& name : arguments.all("skeleton")) {
        if (pack.describe(request.skeletons.emplace_back(pack.find(name))).kind != ANIMPACK_SKELETON) {
            throw usage_error("`{}` is not a skeleton", name);
        }
    }
    const std::vector<std::string> pieces = report::write_page(pack, request, workers);
    system::replace_file(output, std::vector<std::string_view>(pieces.begin(), pieces.end()),
                         system::Durability::rebuildable);
    print(fmt::format("{}: {}, {}\n", printable(output), counted(pack.asset_count(), "asset"),
                      human_size(system::status(output).signature.size)));
    return ExitStatus::success;
}

} // namespace

Command report_command() {
    return {"report",
            "PACK -o FILE",
            "Write a web page that plays and charts a pack, offline",
            "animc report game.animpack -o game.html",
            1,
            1,
            {{"output,o", "FILE", "Where the page goes"},
             {"skeleton", "ASSET", "Show motions that have no skeleton on this one of the pack; may be repeated"},
             {"jobs,j", "N", "Threads to use (default: all cores)"}},
            run_report};
}

} // namespace animc
