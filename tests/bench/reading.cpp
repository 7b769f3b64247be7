// Reading one character: in process beside librw, SBCL and Node, and as a whole `check`.
#include "compiler/compile.hpp"
#include "formats/aseprite/sheet.hpp"
#include "formats/kandria/sprite_data.hpp"
#include "tests/bench/peers/peers.hpp"
#include "tests/bench/table.hpp"

#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

namespace animc::bench {
namespace {

/// Hands out the same bytes, whatever is asked for.
class OneFile final : public FileReader {
public:
    explicit OneFile(std::string_view bytes = "") : bytes_(bytes) {}
    std::variant<File, Unreadable> read(const std::string& path) override { return File{path, bytes_}; }
    bool may_exist(const std::string& /*path*/) override { return false; }

private:
    std::string_view bytes_;
};

std::size_t count_assets(const File& file, FileReader&& files) {
    return compile(file, Origin::named, {.images = false}, files).assets.size();
}

/// It crashes on some files, so it tries each in a process of its own.
[[maybe_unused]] bool librw_accepts(std::string bytes) {
    const pid_t child = fork();
    if (child == 0) {
        close(STDOUT_FILENO);
        close(STDERR_FILENO);
        if constexpr (has_librw) {
            _exit(read_with_librw(bytes) ? 0 : 1);
        }
        _exit(1);
    }
    int status = 1;
    waitpid(child, &status, 0);
    return status == 0;
}

void bench_skeletons(const Setup& setup) {
    if constexpr (has_librw) {
        Words models;
        std::size_t size = 0;
        for (const fs::path& file : files_in(setup.corpus / "renderware", {".dff"})) {
            if (std::string bytes = read(file); count_assets({"a.dff", bytes}, OneFile()) > 0 && librw_accepts(bytes)) {
                size += bytes.size();
                models.push_back(std::move(bytes));
            }
        }
        const auto ours = [&] {
            for (const std::string& model : models) {
                keep(static_cast<long>(count_assets({"a.dff", model}, OneFile())));
            }
        };
        const auto theirs = [&] {
            for (std::string& model : models) {
                read_with_librw(model);
            }
        };
        row(fmt::format("Skeletons out of {} DFF files, {}", models.size(),
                        amount(static_cast<double>(size), Unit::bytes)),
            "librw",
            compare(
                101, [&] { return seconds_of(ours); }, [&] { return seconds_of(theirs); }),
            {0.5});
    } else {
        skip("Skeletons out of DFF files", "needs --librw");
    }
}

void bench_kandria(const Setup& setup) {
    if (!is_installed("sbcl") || !is_installed("node")) {
        skip("Kandria's player, in process", "needs sbcl and node");
        return;
    }
    const fs::path folder = setup.corpus / "kandria/2021-04-09";
    const fs::path scripts = ANIMC_SOURCE_DIR "/tests/bench/peers";
    constexpr int repeats = 20;
    const Dialogue sbcl({"sbcl", "--script", scripts / "read.lisp", folder / "player.lisp", std::to_string(repeats)});
    const Dialogue node({"node", scripts / "parse.js", folder / "player.json", std::to_string(repeats)});
    const auto theirs = [&] {
        double microseconds = 0;
        for (const Dialogue* reader : {&sbcl, &node}) {
            reader->say_line();
            microseconds += std::stod(reader->hear_line());
        }
        return microseconds * 1e-6 / repeats;
    };
    const std::string lisp = read(folder / "player.lisp");
    const std::string json = read(folder / "player.json");
    const auto repeated = [](const std::function<std::size_t()>& work) -> Trial {
        return [work] {
            const auto repeat = [&] {
                for (int time = 0; time < repeats; ++time) {
                    if (work() == 0) {
                        throw std::runtime_error("Kandria's player is empty");
                    }
                }
            };
            return seconds_of(repeat) / repeats;
        };
    };
    const auto parse = [&] {
        FormatErrors errors;
        return kandria::parse_sprite_data(lisp, errors).entries.size() +
               aseprite::parse_sheet(json, errors).frames.size();
    };
    const auto compile = [&] { return count_assets({"player.lisp", lisp}, OneFile(json)); };
    const std::vector<double> times = medians(15, {repeated(parse), repeated(compile), theirs});
    row("Read Kandria's player, in process", "SBCL's reader and Node's JSON", {times[0], times[2]}, {0.2});
    row("... and check it, and make its clips", "the same", {times[1], times[2]});
}

void bench_check(const Setup& setup, std::string_view name, const fs::path& source) {
    constexpr double limit_seconds = 0.003;
    const Words command = animc({"check", setup.corpus / source});
    row(fmt::format("`check` of {}", name), "a fixed limit",
        {medians(101, {[&] { return run(command); }})[0], limit_seconds}, {1});
}

} // namespace

void bench_reading(const Setup& setup) {
    if (setup.corpus.empty()) {
        skip("Reading and checking one character", "needs --corpus");
        return;
    }
    bench_skeletons(setup);
    bench_kandria(setup);
    bench_check(setup, "an OMF fighter", "omf/FIGHTR1.AF");
    bench_check(setup, "an Oni character of 30 files", "oni/xml-in");
    bench_check(setup, "a skinned DFF", "renderware/timic3_wuzimu.dff");
    bench_check(setup, "Kandria's player", "kandria/2021-04-09/player.lisp");
}

} // namespace animc::bench
