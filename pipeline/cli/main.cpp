#include "pipeline/cli/command.hpp"
#include "pipeline/output/terminal.hpp"

#include <zstd.h>

namespace animc {
namespace {

std::string overview(std::span<const Command> commands) {
    std::string text = "animc compiles combat animation into one pack that an engine maps.\n\nUsage: animc COMMAND "
                       "[ARGUMENT...]\n\nCommands:\n";
    for (const Command& command : commands) {
        text += fmt::format("  {:<8} {}\n", command.name, command.summary);
    }
    return text + "\nOptions:\n  -h, --help     Show this help; after a command, show that command's\n      --version  "
                  "Show the version\n"
                  "\nExample:\n  animc build moves -o game.animpack\n";
}

ExitStatus run(std::vector<std::string> words) {
    const std::array commands{build_command(),   check_command(),  watch_command(),   init_command(),
                              explain_command(), list_command(),   dump_command(),    sample_command(),
                              throw_command(),   frames_command(), diff_command(),    report_command(),
                              extract_command(), verify_command(), compile_command(), link_command()};
    if (words.empty()) {
        print_error(overview(commands));
        return ExitStatus::usage_or_io;
    }
    if (words[0] == "--version" || words[0] == "version") {
        print(fmt::format("animc {} (zstd {})\n", ANIMC_VERSION, ZSTD_versionString()));
        return ExitStatus::success;
    }
    if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
        if (words.size() == 1) {
            print(overview(commands));
            return ExitStatus::success;
        }
        words = {words[1], "--help"};
    }
    const auto* command = std::ranges::find(commands, words[0], &Command::name);
    if (command == commands.end()) {
        std::array<std::string_view, commands.size()> names;
        std::ranges::transform(commands, names.begin(), &Command::name);
        const std::string hint = suggestion(words[0], names);
        throw usage_error("there is no command `{}`{}", words[0], hint.empty() ? "; `animc --help` lists them" : hint);
    }
    const Arguments arguments = parse_arguments(*command, {words.begin() + 1, words.end()});
    if (arguments.has("help")) {
        print(help_text(*command));
        return ExitStatus::success;
    }
    return command->run(arguments);
}

} // namespace
} // namespace animc

int main(int argc, char** argv) {
    using namespace animc;
    system::prepare_process();
    try {
        return static_cast<int>(run({argv + 1, argv + argc}));
    } catch (const std::exception& error) {
        print_failure(error);
        const auto* failure = dynamic_cast<const Failure*>(&error);
        return static_cast<int>(failure != nullptr ? failure->status() : ExitStatus::usage_or_io);
    }
}
