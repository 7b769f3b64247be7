// Large made projects: rebuilds beside Ninja, and opening a pack whatever its size.
#include "tests/bench/bench.hpp"

#include <animpack.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <array>
#include <random>
#include <thread>

namespace animc::bench {
namespace {

std::string random_move(std::mt19937& random) {
    constexpr std::array<std::string_view, 8> tags{"", "", "x+4", "x-2", "s3l50", "zz", "cp", "jljm"};
    std::string move;
    for (std::size_t frame = 0, count = 4 + random() % 8; frame < count; ++frame) {
        move += fmt::format("{}{}{}{}", frame == 0 ? "" : "-", tags[random() % tags.size()],
                            static_cast<char>('A' + frame), 1 + random() % 9);
    }
    return move;
}

std::string random_source(std::mt19937& random, int moves) {
    std::string text;
    for (int move = 0; move < moves; ++move) {
        text += fmt::format("move{}: {}\n", move, random_move(random));
    }
    return text;
}

void bench_rebuilds(const Setup& setup) {
    constexpr int moves_each = 3;
    std::mt19937 random(1);
    Words files;
    std::string ninja = "rule pack\n  command = touch $out\nbuild stamp: pack";
    for (int index = 0; index < 10'000; ++index) {
        files.push_back(fmt::format("sources/folder{}/fighter{}.omf", index / 100, index));
        write(setup.scratch / files.back(), random_source(random, moves_each));
        ninja += " " + files.back();
    }
    write(setup.scratch / "build.ninja", ninja + "\n");
    const fs::path before = fs::current_path();
    fs::current_path(setup.scratch);
    const Words build = animc({"build", "sources", "-o", "out/game.animpack"});
    const Trial run_ninja = [] { return run({"ninja"}); };
    const Trial run_build = [&] { return run(build); };
    // Until files have settled, animc does not trust their times and reads them again.
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    compare(2, run_build, run_ninja);

    const auto stat_half = [&](std::size_t half) {
        struct stat status {};
        for (std::size_t index = half * files.size() / 2; index < (half + 1) * files.size() / 2; ++index) {
            keep(stat(files[index].c_str(), &status));
        }
    };
    const auto stat_all = [&] {
        const std::jthread other(stat_half, 0);
        stat_half(1);
    };
    row("10,000 sources, nothing changed", "Ninja finding nothing to do", compare(41, run_build, run_ninja), 0.75);
    row("... the same", "two threads of `stat`, in process",
        compare(41, run_build, [&] { return seconds_of(stat_all); }), 0);
    const auto edit_and_build = [&] {
        write(files[random() % files.size()], random_source(random, moves_each));
        const double seconds = run(build);
        run_ninja();
        return seconds;
    };
    row("... one source edited", "Ninja finding nothing to do", compare(21, edit_and_build, run_ninja), 4);
    const auto cold = [](const char* threads) {
        return run(animc({"build", "sources", "-o", "out/cold.animpack", "--no-cache", threads}));
    };
    row("... no cache, two threads", "one thread",
        compare(
            9, [&] { return cold("-j2"); }, [&] { return cold("-j1"); }),
        0);
    fs::current_path(before);
}

void bench_opening(const Setup& setup) {
    std::mt19937 random(2);
    const auto finder = [&](int assets) -> Trial {
        const fs::path source = setup.scratch / fmt::format("{}/moves.omf", assets);
        const fs::path pack = source.parent_path() / "moves.animpack";
        write(source, random_source(random, assets));
        run(animc({"build", source, "-o", pack, "--no-cache"}));
        return [&random, pack, assets] {
            const std::string name = fmt::format("moves/move{}", random() % static_cast<unsigned>(assets));
            animpack* opened = nullptr;
            const double seconds = seconds_of([&] {
                if (animpack_open_file(pack.c_str(), nullptr, &opened) != ANIMPACK_OK ||
                    animpack_find(opened, name.c_str()) == ANIMPACK_NONE) {
                    throw std::runtime_error("the pack lacks " + name);
                }
            });
            animpack_close(opened);
            return seconds;
        };
    };
    const Trial large = finder(100'000);
    row("Open a pack of 100,000 assets and find one", "a pack of 100", compare(4001, large, finder(100)), 1);
}

} // namespace

void bench_scale(const Setup& setup) {
    bench_opening(setup);
    bench_rebuilds(setup);
}

} // namespace animc::bench
