// Incremental builds, and `animc watch`.
#include "tests/pipeline/said.hpp"
#include "tests/support/oni_files.hpp"
#include "tests/support/sprite_files.hpp"

#include <fmt/format.h>

#include <csignal>
#include <random>
#include <thread>

namespace animc::test {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// animc hashes a file that changed just now, and trusts the times of an older one.
void let_files_settle() {
    std::this_thread::sleep_for(30ms);
}

/// A project of every kind of input, and the things that happen to one.
class Edits {
public:
    Edits(const Workspace& work, unsigned seed) : work_(work), random_(seed) {
        work.write("src/hero.lisp", R"((:source "../art/hero.json"))");
        work.write("src/TRACown.xml", trac_xml("../lib/TRACbase.xml", {{"TRAMown"}, {"TRAMvictim"}}));
        work.write("src/TRAMown.xml", throw_tram(12).xml());
        work.write("src/TRAMvictim.xml", victim_tram().xml());
        work.write("known.txt", "");
        for (const auto& edit : {&Edits::change_manifest, &Edits::change_sheet, &Edits::change_pixels,
                                 &Edits::change_parent, &Edits::change_inherited_throw, &Edits::write_strings}) {
            (this->*edit)();
        }
    }

    /// Returns what it did.
    std::string make_one() {
        const std::vector<std::pair<const char*, void (Edits::*)()>> edits{{"strings", &Edits::write_strings},
                                                                           {"rename", &Edits::rename},
                                                                           {"delete", &Edits::remove},
                                                                           {"break", &Edits::toggle_error},
                                                                           {"sheet", &Edits::change_sheet},
                                                                           {"pixels", &Edits::change_pixels},
                                                                           {"parent", &Edits::change_parent},
                                                                           {"throw", &Edits::change_inherited_throw},
                                                                           {"extend", &Edits::change_extension},
                                                                           {"manifest", &Edits::change_manifest},
                                                                           {"options", &Edits::change_options},
                                                                           {"baseline", &Edits::change_baseline},
                                                                           {"output", &Edits::damage_output},
                                                                           {"cache", &Edits::damage_cache},
                                                                           {"settle", &Edits::settle}};
        const auto& [name, edit] = edits[below(edits.size())];
        (this->*edit)();
        return name;
    }

    [[nodiscard]] const std::string& options() const { return options_; }

private:
    std::size_t below(std::size_t count) { return random_() % count; }
    std::string one_of(const Words& choices) { return choices[below(choices.size())]; }
    std::string any_strings_file() { return fmt::format("src/{}{}.omf", one_of({"", "sub/"}), below(3)); }

    /// Keeps the file's time, and most edits keep its size too.
    void rewrite(const std::string& file, const std::string& bytes) const {
        std::error_code is_new;
        const fs::file_time_type time = fs::last_write_time(work_.path(file), is_new);
        work_.write(file, bytes);
        if (!is_new) {
            fs::last_write_time(work_.path(file), time);
        }
    }

    void damage(const fs::path& file) {
        std::string bytes = fs::exists(file) ? work_.read(file) : "";
        const std::size_t way = below(3);
        if (way == 0 || bytes.empty()) {
            fs::remove(file);
            return;
        }
        const std::size_t place = below(bytes.size());
        bytes[place] = static_cast<char>(~bytes[place]);
        rewrite(file, way == 1 ? bytes : bytes.substr(0, place));
    }

    void write_strings() {
        rewrite(any_strings_file(), fmt::format("a: {}A{}\n", one_of({"zp", "zc", "ub"}), 1 + below(9)));
    }
    void rename() {
        std::error_code is_missing;
        fs::rename(work_.path(any_strings_file()), work_.path(any_strings_file()), is_missing);
    }
    void remove() { fs::remove_all(work_.path(one_of({any_strings_file(), any_strings_file(), "src/sub"}))); }
    void toggle_error() { rewrite("src/maybe.omf", below(4) == 0 ? "a: A0\n" : "a: A1\n"); }
    void change_sheet() { rewrite("art/hero.json", Sheet{{100 + static_cast<int>(below(9))}}.json("hero.png").dump()); }
    void change_pixels() {
        rewrite("art/hero.png", png_file(8, 8, std::string(256, static_cast<char>(below(256)))));
        if (below(6) == 0) {
            fs::remove(work_.path("art/hero.png"));
        }
    }
    void change_parent() {
        rewrite("lib/TRACbase.xml", trac_xml("", {{"TRAMbase.xml", 10 + static_cast<int>(below(9))}, {"TRAMvictim"}}));
    }
    void change_inherited_throw() { rewrite("lib/TRAMbase.xml", throw_tram(static_cast<float>(10 + below(6))).xml()); }
    void change_extension() {
        rewrite("src/more.anim.yaml", fmt::format("extend: {{TRAMown: {{cancelable: [[0, 0.0{}]]}}}}\n", below(9)));
    }
    void change_manifest() {
        rewrite("animc.yaml", "sources: src\nbaseline: known.txt\n" +
                                  one_of({"", "omf: {map: {zc: zp}}", "omf: {semantics: wiki}", "exclude: sub",
                                          "rules: {omf-ignored-tag: off}", "throws: raise", "images: false",
                                          "profiles: {dev: {level: 3, block_kib: 1}}"}));
    }
    void change_options() {
        options_ = one_of({"", "-j1", "--store", "--no-images", "--throws raise", "--profile release", "--root src",
                           "--deny-warnings"});
    }
    void change_baseline() {
        REQUIRE(work_.shell(one_of({"animc check --write-baseline known.txt", ": >known.txt"})).status <= 1);
    }
    void damage_output() { damage(work_.path("out.animpack")); }
    void damage_cache() {
        std::error_code is_missing;
        const fs::directory_iterator listing(work_.path(".animc-cache"), is_missing);
        for (const fs::path& file : std::vector<fs::path>(begin(listing), end(listing))) {
            if (below(2) == 0) {
                damage(file);
            }
        }
    }
    void settle() {
        let_files_settle();
        REQUIRE(work_.shell("animc build -o out.animpack " + options_).status <= 1);
    }

    const Workspace& work_;
    std::mt19937 random_;
    std::string options_;
};

/// Whether out.animpack is what a build without a cache gives.
bool is_fresh(const Workspace& work, const std::string& sources) {
    return work.shell("animc build --no-cache -o ../clean " + sources + " && cmp out.animpack ../clean").status == 0;
}

class Watch {
public:
    Watch(const Workspace& work, const std::string& arguments)
        : work_(work),
          process_(std::stoi(work.shell("timeout 120 animc watch " + arguments + " >../log 2>&1 & echo $!").out)) {}
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch() { kill(process_, SIGTERM); }

    /// Whether the log comes to end with this.
    [[nodiscard]] bool says(const std::string& ending) const {
        for (int tries = 0; tries < 2000; ++tries) {
            if (log().ends_with(ending)) {
                return true;
            }
            std::this_thread::sleep_for(10ms);
        }
        UNSCOPED_INFO(log().substr(0, 2000));
        return false;
    }

    [[nodiscard]] std::string log() const { return said(work_, "head -100 ../log").out; }

private:
    const Workspace& work_;
    pid_t process_;
};

} // namespace

TEST_CASE("after any edits, a cached build gives the bytes and diagnostics of a clean one") {
    const Workspace work;
    const unsigned seed = GENERATE(1U, 2U, 3U);
    Edits edits(work, seed);
    Words history;
    int successes = 0;
    for (int step = 0; step < 70; ++step) {
        history.push_back(edits.make_one());
        INFO(fmt::format("seed {}: {}", seed, fmt::join(history, " ")));
        const std::string build = "animc build -o out.animpack " + edits.options();
        const Run cached = work.shell(build);
        const Run clean = work.shell(fmt::format(
            "mv out.animpack ../kept 2>/dev/null; {} --no-cache; status=$?; mv out.animpack ../clean 2>/dev/null; "
            "mv ../kept out.animpack 2>/dev/null; exit $status",
            build));
        REQUIRE(cached.err == clean.err);
        REQUIRE(cached.status == clean.status);
        if (clean.status == 0) {
            REQUIRE((work.read("out.animpack") == work.read("../clean")));
            ++successes;
        }
    }
    CHECK(successes > 15);
}

TEST_CASE("--explain says why each source was compiled") {
    const Workspace work;
    work.copy_in("examples/cast/kandria", "src");
    work.write("src/a.omf", "a: A1\n");
    const auto reasons = [&](const std::string& before) {
        return work.shell(before + "; animc build src -o x --explain 2>&1 | grep compiled").out;
    };
    const auto for_both = [](const char* reason) {
        return fmt::format("animc: compiled `src/a.omf`: {0}\nanimc: compiled `src/fencer.lisp`: {0}\n", reason);
    };
    CHECK(reasons(":") == for_both("the cache is empty"));
    CHECK(said(work, "touch src/* && animc build src -o x --explain") ==
          Said{0, "x: 5 assets from 2 sources, up to date\n", ""});
    CHECK(reasons("echo >>src/a.omf") == "animc: compiled `src/a.omf`: it changed\n");
    CHECK(reasons("echo >>src/fencer.json") == "animc: compiled `src/fencer.lisp`: `src/fencer.json` changed\n");
    CHECK(reasons("cp src/a.omf src/b.omf") == "animc: compiled `src/b.omf`: it is new\n");
    CHECK(reasons("rm src/b.omf x") == "");
    CHECK(reasons("truncate -s 40 .animc-cache/*") == for_both("the cache was damaged"));
    CHECK(reasons("echo 'images: false' >src/animc.yaml") == for_both("the settings or animc itself changed"));
}

TEST_CASE("one edit compiles one source and compresses few blocks") {
    const Workspace work;
    for (int file = 0; file < 300; ++file) {
        std::string line = "a: A1";
        for (int frame = 0; frame < 200; ++frame) {
            line += fmt::format("-x+{}B{}", file, 1 + frame % 7);
        }
        work.write(fmt::format("{}.omf", file), line);
    }
    REQUIRE(work.animc({"build", ".", "-o", "out.animpack"}).status == 0);
    work.write("150.omf", "a: C3\n");
    CHECK_THAT(work.animc({"build", ".", "-o", "out.animpack", "--explain"}).err,
               Catch::Matchers::Matches("animc: compiled `150.omf`: it changed\n"
                                        "animc: compressed [1-4] of [1-9][0-9] blocks\n"));
    CHECK(is_fresh(work, "."));
}

TEST_CASE("an edit during a build is seen by the next") {
    const Workspace work;
    work.write("a.omf", "a: A1\n");
    for (int file = 0; file < 700; ++file) {
        work.write(fmt::format("z{:0200}.omf", file), "a: A1\n");
    }
    let_files_settle();
    // The explanations overflow the pipe, which holds the build between reading its sources and saving its cache.
    const Run run =
        work.shell("cp -p a.omf ../old; animc build . -o out.animpack --depfile ../d --explain 2>&1 | (read -r first; "
                   "echo 'a: A2' >a.omf; touch -r ../old a.omf; echo \"$first\"; cat >/dev/null)");
    CHECK(run.out == "animc: compiled `a.omf`: the cache is empty\n");
    CHECK_FALSE(is_fresh(work, "."));
    // The pack is newer than the edit, so Make must be told.
    CHECK(work.read("../d") == "out.animpack: \\\n  animc-always-run\n\nanimc-always-run:\n");
    CHECK(work.shell("animc build . -o out.animpack --depfile ../d && ! grep always-run ../d").status == 0);
    CHECK(is_fresh(work, "."));
}

TEST_CASE("a depfile names the folder of a file that was looked for in vain") {
    const Workspace work;
    Sheet{{100}}.write(work, "art/hero");
    work.build({"art/hero.json", "--depfile", "d"});
    CHECK(work.read("d").find("\n" + work.path("art").native() + ":\n") != std::string::npos);
}

TEST_CASE("a link that leads nowhere is reported, and the cache sees its target appear") {
    const Workspace work;
    work.write("src/a.omf", "a: A1\n");
    fs::create_symlink("../made.omf", work.path("src/b.omf"));
    let_files_settle();
    CHECK(said(work, "animc build src -o x") ==
          Said{0, "x: 1 asset from 1 source, 1 warning, built\n",
               "src/b.omf: warning: the file is left out: it is a link that leads nowhere [skipped-file]\n"});
    REQUIRE(work.shell("animc build src -o y --depfile d").status == 0);
    CHECK(work.read("d").find("\nanimc-always-run:\n") != std::string::npos);
    work.write("made.omf", "a: A1\n");
    CHECK(said(work, "animc build src -o x") == Said{0, "x: 2 assets from 2 sources, built\n", ""});
}

TEST_CASE("builds may share a cache, and an output, at once") {
    const Workspace work;
    work.copy_in("examples/cast", "cast");
    for (int round = 1; round < 9; ++round) {
        work.write("cast/new.omf", fmt::format("a: A{}\n", round));
        const Run run = work.shell("for out in out.animpack out.animpack 'other --store' 'third --no-images'; do "
                                   "(animc build cast --cache shared -o $out >/dev/null || echo failed) & done; wait");
        CHECK(run.out + run.err == "");
        CHECK(is_fresh(work, "cast"));
        CHECK(work.shell("animc build cast --no-cache --store -o ../clean && cmp other ../clean").status == 0);
    }
}

TEST_CASE("git ignores the cache, and the cache leaves a folder of someone else's alone") {
    const Workspace work;
    work.write("src/a.omf", "a: A1\n");
    CHECK(work.shell("git init -q && animc build src -o x >/dev/null && git status --porcelain -uall").out ==
          "?? src/a.omf\n?? x\n");
    CHECK(work.shell("animc build src -o x --cache src >/dev/null; git status --porcelain -uall | grep omf").out ==
          "?? src/a.omf\n");
    CHECK(said(work, "animc build src -o y --cache x") == Said{0, "y: 1 asset from 1 source, built\n", ""});
}

TEST_CASE("the cache evicts its oldest files, and no others") {
    const Workspace work;
    work.write("a.omf", "a: A1\n");
    work.write("c/notes.txt", "");
    SECTION("past 1 GiB") {
        REQUIRE(work.shell("truncate -s 2G c/0.animc-outcome").status == 0);
    }
    SECTION("past 256 files") {
        for (int file = 0; file < 300; ++file) {
            work.write(fmt::format("c/{}.animc-outcome", file), "");
        }
    }
    REQUIRE(work.shell("touch -t 200001010000 c/0.* c/notes.txt && animc build a.omf -o x --cache c").status == 0);
    CHECK_FALSE(fs::exists(work.path("c/0.animc-outcome")));
    CHECK(fs::exists(work.path("c/notes.txt")));
    CHECK(std::stoi(work.shell("ls c | grep -c animc-").out) <= 257);
    CHECK(said(work, "animc build a.omf -o x --cache c").out == "x: 1 asset from 1 source, up to date\n");
}

TEST_CASE("--trace writes an event for each stage and source") {
    const Workspace work;
    work.write("a.omf", "a: A1\n");
    for (int run = 0; run < 2; ++run) {
        work.build({".", "--trace", "trace.json"});
    }
    const nlohmann::json trace = nlohmann::json::parse(work.read("trace.json"));
    Words names;
    for (const nlohmann::json& event : trace.at("traceEvents")) {
        CHECK(event.at("ph") == "X");
        CHECK(event.at("dur") >= 0);
        names.push_back(event.at("name"));
    }
    for (const std::string name : {"discover", "a.omf", "compile", "link", "emit", "write"}) {
        CHECK_THAT(names, Catch::Matchers::VectorContains(name));
    }
}

TEST_CASE("a long build draws a progress bar on a terminal, and erases it") {
    const Workspace work;
    work.write("a.omf", "a: A1\n");
    const Run run =
        work.shell("ASAN_OPTIONS=detect_leaks=0 timeout 60 script -qc 'strace -o ../calls -P \"$PWD/a.omf\" "
                   "-e inject=read:delay_enter=400000 animc build a.omf -o x -j1' /dev/null");
    CHECK(run.out.find("\rcompile  [##############################] 1/1\r\x1B[K") != std::string::npos);
}

TEST_CASE("watch builds on every save, and survives errors") {
    const Workspace work;
    const auto built = [](int assets, int sources) {
        return fmt::format("out.animpack: {} assets from {} source{}, built\n", assets, sources,
                           sources > 1 ? "s" : "");
    };
    work.write("src/a.omf", "a: A1\nb: A1\n");
    work.write("animc.yaml", "output: out.animpack\n");
    const Watch watch(work, "");
    REQUIRE(watch.says(built(2, 1)));

    work.write("src/a.omf", "a: A1\nb: A1\nc: A1\n");
    REQUIRE(watch.says(built(3, 1)));
    work.write("src/a.omf", "a: A0\n");
    REQUIRE(watch.says("animc: 1 error; out.animpack was not written\n"));
    CHECK(asset_names(work) == Words{"src/a/a", "src/a/b", "src/a/c"});

    work.write("src/.a.omf.swap", "x: A1\ny: A1\n");
    fs::rename(work.path("src/.a.omf.swap"), work.path("src/a.omf"));
    REQUIRE(watch.says(built(2, 1)));
    work.write("src/new/b.omf", "a: A1\nb: A1\n");
    REQUIRE(watch.says(built(4, 2)));

    work.write("animc.yaml", "outptu: out.animpack\n");
    REQUIRE(watch.says("      | ^~~~~~\n"));
    fs::remove(work.path("animc.yaml"));
    REQUIRE(watch.says("or run `animc init`\n"));
    work.write("animc.yaml", "output: out.animpack\nexclude: new\n");
    REQUIRE(watch.says(built(2, 1))); // The log is cut at 100 lines, so this also finds a loop that does not wait.
    CHECK(is_fresh(work, ""));
}

} // namespace animc::test
