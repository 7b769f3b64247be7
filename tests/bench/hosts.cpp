// The CMake rule and the pre-commit hook, each beside the bare command that it wraps.
#include "tests/bench/made.hpp"
#include "tests/bench/table.hpp"

#include <fmt/core.h>

namespace animc::bench {
namespace {

void bench_cmake(const std::string& input) {
    write("project/CMakeLists.txt", "cmake_minimum_required(VERSION 3.21)\nproject(game NONE)\n"
                                    "include(\"" ANIMC_SOURCE_DIR "/pipeline/plugins/cmake/AnimcAddPack.cmake\")\n"
                                    "animc_add_pack(game OUTPUT game.animpack SOURCES sources)\n");
    run({"cmake", "-S", "project", "-B", "tree", "-G", "Ninja", std::string("-DANIMC_EXECUTABLE=") + ANIMC_PROGRAM});
    const Words rule{"ninja", "-C", "tree"};
    const Words bare = animc({"build", "project/sources", "-o", "out/game.animpack"});
    std::mt19937 random(1);
    const auto after_edit = [&random](const Words& command) -> Trial {
        return [&random, command] {
            write("project/sources/edited.omf", random_source(random));
            return run(command);
        };
    };
    row(fmt::format("{}: the CMake rule under Ninja, one file edited", input), "`animc build`",
        compare(7, after_edit(rule), after_edit(bare)));
    run(rule);
    let_files_settle();
    row("... nothing changed", "`animc build`",
        compare(
            11, [&] { return run(rule); }, [&] { return run(bare); }));
}

void bench_hook() {
    run({"git", "-C", "project", "init"});
    run({"git", "-C", "project", "add", "sources", "CMakeLists.txt"});
    const std::string path = fmt::format("PATH={}:{}", fs::path(ANIMC_PROGRAM).parent_path().string(), getenv("PATH"));
    const Words hook{
        "env",     "-C", "project", path, fs::path(ANIMC_SOURCE_DIR) / "pipeline/plugins/pre-commit/animc-hook",
        "--staged"};
    row("... the pre-commit hook", "`animc check`",
        compare(
            7, [&] { return run(hook); },
            [] {
                return run(animc({"check", "project"}));
            }));
}

void bench_both(const std::string& input) {
    bench_cmake(input);
    bench_hook();
    for (const char* folder : {"project", "tree", "out"}) {
        fs::remove_all(folder);
    }
}

} // namespace

void bench_hosts(const Setup& setup) {
    write_sources("project/sources", 1);
    bench_both("One file");
    if (setup.corpus.empty()) {
        skip("A whole game: the CMake rule and the hook", "needs --corpus");
        return;
    }
    gather_game(setup, "project/sources");
    bench_both("A whole game");
}

} // namespace animc::bench
