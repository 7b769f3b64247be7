// Each family beside what a game would do without a compiler: tar and zstd.
#include "tests/bench/made.hpp"
#include "tests/bench/table.hpp"

#include <fmt/core.h>

namespace animc::bench {
namespace {

struct Family {
    std::string_view name;
    fs::path folder;
    Words extensions;
    Words options;
    Target default_time, release_size;
};

void bench_family(const Setup& setup, const Family& family) {
    const fs::path sources = setup.scratch / "sources";
    fs::remove_all(sources);
    gather(setup.corpus / family.folder, family.extensions, sources, family.options);
    const fs::path output = setup.scratch / "out";
    const auto build = [&](const char* profile) {
        fs::remove_all(output);
        return run(animc({"build", sources, "-o", output / "pack", "--profile", profile}) + family.options);
    };
    const auto archive = [&](std::string_view level) {
        return run({"sh", "-c",
                    fmt::format("tar -C '{}' --sort=name -cf - . | zstd {} -qfo '{}'", sources.string(), level,
                                (output / "archive").string())});
    };
    row(fmt::format("{}: cold default build", family.name), "`tar \\| zstd -3 -T2`",
        compare(
            11, [&] { return build("dev"); }, [&] { return archive("-3 -T2"); }),
        family.default_time);
    row("... cold release build", "`tar \\| zstd -19`",
        compare(
            3, [&] { return build("release"); }, [&] { return archive("-19"); }),
        {1});
    const auto size_of = [&](const char* file) { return static_cast<double>(fs::file_size(output / file)); };
    row("... release size", "the same", {size_of("pack"), size_of("archive")}, family.release_size, Unit::bytes);
}

} // namespace

void bench_families(const Setup& setup) {
    if (setup.corpus.empty()) {
        skip("Each family's build and size", "needs --corpus");
        return;
    }
    bench_family(setup, {"AF and BK", "omf", {".AF", ".BK"}, {}, {2}, {1, 0.85}});
    bench_family(setup, {"IFP", "renderware", {".ifp"}, {}, {2}, {0.33, 0.25}});
    bench_family(setup, {"DFF", "renderware", {".dff"}, {}, {0.25}, {}});
    bench_family(setup, {"Oni XML", "oni/xml-in", {".xml"}, {}, {}, {0.5}});
    bench_family(setup,
                 {"Kandria without images", "kandria/2021-04-09", {".lisp", ".json"}, {"--no-images"}, {}, {0.5}});
}

} // namespace animc::bench
