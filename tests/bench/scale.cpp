// Large made projects: rebuilds beside Ninja, threads, growth, and opening a pack whatever its size.
#include "tests/bench/made.hpp"
#include "tests/bench/table.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <thread>

namespace animc::bench {
namespace {

void bench_rebuilds(const Words& files) {
    write("./build.ninja",
          fmt::format("rule pack\n  command = touch $out\nbuild stamp: pack {}\n", fmt::join(files, " ")));
    const Words build = animc({"build", "sources", "-o", "out/game.animpack"});
    const Trial run_ninja = [] { return run({"ninja"}); };
    const Trial run_build = [&] { return run(build); };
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
    const std::vector<double> idle = medians(31, {run_build, run_ninja, [&] { return seconds_of(stat_all); }});
    row("10,000 sources, nothing changed", "Ninja finding nothing to do", {idle[0], idle[1]}, {0.75});
    row("... the same", "two threads of `stat`, in process", {idle[0], idle[2]}, {.aim = 1.2});
    std::mt19937 random(2);
    const auto edit_and_build = [&] {
        write(files[random() % files.size()], random_source(random));
        const double seconds = run(build);
        run_ninja();
        return seconds;
    };
    row("... one source edited", "Ninja finding nothing to do", compare(21, edit_and_build, run_ninja), {4, 2});
}

/// The command for a build, once nothing is left of the last.
Words cold_build(const Words& arguments) {
    fs::remove_all("out");
    return animc({"build", "-o", "out/game.animpack"}) + arguments;
}

void bench_threads(std::string_view work, const Words& arguments, int rounds) {
    row(fmt::format("{}, two threads", work), "one thread",
        compare(
            rounds, [&] { return run(cold_build(arguments + Words{"-j2"})); },
            [&] { return run(cold_build(arguments + Words{"-j1"})); }),
        {1 / 1.8});
}

/// What the machine gives to two threads that share nothing, which no program can better.
void bench_machine() {
    const auto work = [] {
        std::mt19937 random(1);
        for (int source = 0; source < 10'000; ++source) {
            keep(std::ssize(random_source(random)));
        }
    };
    const auto apart = [&] {
        const std::jthread other(work);
        work();
    };
    row("This machine: two loops that share nothing", "one after the other",
        compare(
            15, [&] { return seconds_of(apart); }, [&] { return seconds_of(work) + seconds_of(work); }));
}

void bench_growth(const Setup& setup) {
    write_sources("many", 100'000);
    row("Cold build of 100,000 sources", "10,000 sources",
        compare(
            5, [] { return run(cold_build({"many"})); }, [] { return run(cold_build({"sources"})); }),
        {11});
    row("... its peak memory", "the same",
        {peak_bytes(setup, cold_build({"many"})), peak_bytes(setup, cold_build({"sources"}))}, {11}, Unit::bytes);
}

void bench_opening() {
    std::mt19937 random(2);
    const auto finder = [&](int assets) -> Trial {
        const fs::path source = fmt::format("{}/moves.omf", assets);
        const fs::path pack = source.parent_path() / "moves.animpack";
        write(source, random_source(random, assets));
        run(animc({"build", source, "-o", pack, "--no-cache"}));
        return [&random, pack, assets] {
            const std::string name = fmt::format("moves/move{}", random() % static_cast<unsigned>(assets));
            Pack opened{nullptr, animpack_close};
            return seconds_of([&] {
                opened = open_pack(pack);
                if (animpack_find(opened.get(), name.c_str()) == ANIMPACK_NONE) {
                    throw std::runtime_error("the pack lacks " + name);
                }
            });
        };
    };
    const Trial large = finder(100'000);
    row("Open a pack of 100,000 assets and find one", "a pack of 100", compare(4001, large, finder(100)), {1});
    const auto mapper = [&random](const std::string& pack) -> Trial {
        return [&random, pack, size = fs::file_size(pack)] {
            void* bytes = nullptr;
            const double seconds = seconds_of([&] {
                const int file = open(pack.c_str(), O_RDONLY);
                bytes = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
                close(file);
                keep(static_cast<const char*>(bytes)[random() % (size / 4)]);
            });
            munmap(bytes, size);
            return seconds;
        };
    };
    row("... a bare `mmap` of it, and one byte read", "the same",
        compare(4001, mapper("100000/moves.animpack"), mapper("100/moves.animpack")));
}

} // namespace

void bench_scale(const Setup& setup) {
    bench_opening();
    bench_rebuilds(write_sources("sources", 10'000));
    bench_threads("... cold build", {"sources"}, 15);
    if (setup.corpus.empty()) {
        skip("AF and BK: cold default build, two threads", "needs --corpus");
    } else {
        bench_threads("AF and BK: cold default build", {setup.corpus / "omf"}, 15);
    }
    bench_machine();
    bench_growth(setup);
}

} // namespace animc::bench
