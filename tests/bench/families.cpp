// Each family beside what a game would do without a compiler: tar and zstd.
#include "tests/bench/bench.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace animc::bench {
namespace {

struct Family {
    std::string_view name;
    fs::path folder;
    Words extensions;
    Words options;
};

/// Copies the family's files that animc accepts, so that both sides get the same.
fs::path gather(const Setup& setup, const Family& family) {
    fs::path folder = setup.scratch / "sources";
    fs::remove_all(folder);
    fs::create_directories(folder);
    for (const fs::path& file : fs::directory_iterator(setup.corpus / family.folder)) {
        if (std::ranges::count(family.extensions, file.extension().string()) == 0 ||
            file.stem().extension() == ".expected") {
            continue;
        }
        try {
            run(animc({"check", file, "--no-images"}));
            fs::copy(file, folder);
        } catch (const std::runtime_error&) {
            fmt::print(stderr, "left out, as it is damaged: {}\n", file.filename().string());
        }
    }
    return folder;
}

void bench_family(const Setup& setup, const Family& family) {
    const fs::path sources = gather(setup, family);
    const fs::path output = setup.scratch / "out";
    const auto build = [&](const char* profile) {
        fs::remove_all(output);
        Words command = animc({"build", sources, "-o", output / "pack", "--profile", profile});
        command.insert(command.end(), family.options.begin(), family.options.end());
        return run(command);
    };
    const auto archive = [&](std::string_view level) {
        return run({"sh", "-c",
                    fmt::format("tar -C '{}' -cf - . | zstd {} -qfo '{}'", sources.string(), level,
                                (output / "archive").string())});
    };
    row(fmt::format("{}: cold default build", family.name), "`tar \\| zstd -3 -T2`",
        compare(
            15, [&] { return build("dev"); }, [&] { return archive("-3 -T2"); }),
        0);
    row("... cold release build", "`tar \\| zstd -19`",
        compare(
            3, [&] { return build("release"); }, [&] { return archive("-19"); }),
        0);
    const auto size_of = [&](const char* file) { return static_cast<double>(fs::file_size(output / file)); };
    row("... release size", "the same", {size_of("pack"), size_of("archive")}, 0, Unit::bytes);
}

void bench_check(const Setup& setup, std::string_view name, const fs::path& source, const Words& options) {
    constexpr double limit_seconds = 0.003;
    Words command = animc({"check", setup.corpus / source});
    command.insert(command.end(), options.begin(), options.end());
    row(fmt::format("`check` of {}", name), "a fixed limit",
        compare(
            101, [&] { return run(command); }, [] { return limit_seconds; }),
        1);
}

} // namespace

void bench_families(const Setup& setup) {
    if (setup.corpus.empty()) {
        skip("Each family's build, size and check", "--corpus");
        return;
    }
    bench_check(setup, "an OMF fighter", "omf/FIGHTR1.AF", {});
    bench_check(setup, "an Oni character of 30 files", "oni/xml-in", {});
    bench_check(setup, "a skinned DFF", "renderware/timic3_wuzimu.dff", {});
    bench_check(setup, "Kandria's player", "kandria/2021-04-09/player.lisp", {});
    bench_family(setup, {"AF and BK", "omf", {".AF", ".BK"}, {}});
    bench_family(setup, {"IFP", "renderware", {".ifp"}, {}});
    bench_family(setup, {"DFF", "renderware", {".dff"}, {}});
    bench_family(setup, {"Oni XML", "oni/xml-in", {".xml"}, {}});
    bench_family(setup, {"Kandria without images", "kandria/2021-04-09", {".lisp", ".json"}, {"--no-images"}});
}

} // namespace animc::bench
