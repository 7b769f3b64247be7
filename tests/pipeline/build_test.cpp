// What a build finds, how it names assets, and what it writes.
#include "tests/pipeline/said.hpp"

#include <animpack.h>
#include <fmt/core.h>

#include <random>

namespace animc::test {

TEST_CASE("the example cast is clean, and gives the same bytes on any thread count and from any folder") {
    const Workspace work;
    work.copy_in("examples/cast", "cast");
    work.copy_in("examples/cast", "else where/é");
    const std::string build = "animc build --no-cache --deny-warnings " + GENERATE(as<std::string>(), "", "--store");
    const Run run = work.shell(fmt::format("(cd cast && {0} -j1) && LC_ALL=C {0} -j2 'else where/é/animc.yaml' && "
                                           "cd cast/native && {0} -j2 -o ../../below.animpack",
                                           build));
    CHECK(run.err == "");
    REQUIRE(run.status == 0);
    CHECK(said(work, "cmp cast/cast.animpack else*/é/cast.animpack && cmp cast/cast.animpack below.animpack") ==
          Said{});
    CHECK(said(work, "zstd -qt below.animpack && animc verify below.animpack >/dev/null") == Said{});
}

TEST_CASE("equal data is stored once") {
    const Workspace work;
    std::mt19937 random(1);
    std::string line = "long: A1";
    for (int frame = 0; frame < 2000; ++frame) {
        line += fmt::format("-x+{}B{}", random() % 100, 1 + random() % 9);
    }
    work.write("a.omf", line);
    work.build({".", "--store"});
    const std::size_t alone = work.read("out.animpack").size();
    work.write("b.omf", line);
    work.build({".", "--store"});
    CHECK(alone > 10'000);
    CHECK(work.read("out.animpack").size() < alone + 200);
    const nlohmann::json assets = work.assets({"."});
    CHECK(assets.at("a/long").at("frames") == assets.at("b/long").at("frames"));
}

TEST_CASE("a failed build keeps the old pack, and leaves nothing behind") {
    const Workspace work;
    work.write("a.omf", "jab: A2\n");
    work.build({"a.omf"});
    const std::string old = work.read("out.animpack");
    const std::string build = "animc build a.omf -o out.animpack --no-cache";
    SECTION("an error") {
        work.write("a.omf", "jab: A0\n");
        CHECK(said(work, build) ==
              Said{1, "",
                   "a.omf:1:6: error: every frame lasts 0 ticks, so nothing plays [omf-no-frames]\n"
                   "    1 | jab: A0\n      |      ^~\n"
                   "animc: 1 error; out.animpack was not written\n"});
    }
    SECTION("a denied warning") {
        work.write("a.omf", "jab: oB2\n");
        CHECK(said(work, build + " --deny-warnings") ==
              Said{1, "",
                   "a.omf:1:6: warning: `o` is not a tag, and the game ignores it [omf-ignored-tag]\n"
                   "    1 | jab: oB2\n      |      ^\n"
                   "animc: 1 warning; out.animpack was not written\n"});
    }
    SECTION("a full quota") {
        work.write("a.omf", "jab: B2\n");
        // A build that counts lines would also fail to write its counts.
        CHECK(work.shell("(ulimit -f 0; export LLVM_PROFILE_FILE=/dev/null; " + build + "; echo $?) 2>&1 | cat").out ==
              "animc: error: cannot write `out.animpack`: File too large\n2\n");
    }
    CHECK(work.read("out.animpack") == old);
    CHECK(work.shell("ls -A").out == "a.omf\nout.animpack\n");
}

TEST_CASE("no output overwrites a source") {
    const Workspace work;
    work.write("a.omf", "jab: A2\n");
    work.write("b.omf", "jab: B2\n");
    std::filesystem::create_symlink("b.omf", work.path("link"));
    const std::string target = GENERATE("a.omf", "b.omf", "link");
    for (const std::string command : {"build a.omf -o", "build a.omf -o x --header", "build a.omf -o x --depfile",
                                      "compile a.omf -o", "check a.omf --write-baseline"}) {
        CHECK(said(work, fmt::format("animc {} {}", command, target)) ==
              refusal("`" + target + "` looks like a source, and is not overwritten"));
    }
    CHECK(work.shell("animc build a.omf -o x --trace " + target).status == 2);
    CHECK(work.read("a.omf") + work.read("b.omf") == "jab: A2\njab: B2\n");
}

TEST_CASE("no output overwrites an object or another output, or passes for a source") {
    const Workspace work;
    work.write("a.omf", "jab: A2\n");
    CHECK(said(work, "animc compile a.omf -o a.animobj && animc link a.animobj -o a.animobj") ==
          refusal("`a.animobj` is an input of this build, and is not overwritten"));
    CHECK(said(work, "animc build a.omf -o x --trace x >/dev/null") ==
          refusal("`x` is not a trace, and is not overwritten"));
    CHECK(said(work, "animc build a.omf -o x --trace new.omf >/dev/null") ==
          refusal("`new.omf` would be taken for a source; give it another extension"));
    CHECK(said(work, "animc build a.omf -o NEW.AF") ==
          refusal("`NEW.AF` would be taken for a source; give it another extension"));
    CHECK(said(work, "for run in 1 2; do animc build . -o game.dat --no-cache --depfile d; done; grep -c game.dat d")
              .out == "game.dat: 1 asset from 1 source, built\ngame.dat: 1 asset from 1 source, built\n1\n");
}

TEST_CASE("a folder is listed once for all the sources that spell a name in it otherwise") {
    const Workspace work;
    work.write("lib/TRACbase.xml", "<Oni><TRAC/></Oni>");
    for (int file = 0; file < 5; ++file) {
        work.write(fmt::format("src/TRAC{}.xml", file),
                   "<Oni><TRAC><ParentCollection>../lib/tracBASE.xml</ParentCollection></TRAC></Oni>");
    }
    CHECK(said(work, "ASAN_OPTIONS=detect_leaks=0 strace -o ../calls -e trace=openat animc check src -j1 && "
                     "grep -c '/lib\", .*O_DIRECTORY' ../calls") ==
          Said{0, "1\n", "animc: checked 6 sources: nothing to report\n"});
}

TEST_CASE("an asset is named by its path below the root") {
    const Workspace work;
    work.write("game/cast/hero.v2.omf", "high kick: A2\n");
    work.write("game/props/crème brûlée.omf", "wobble: A2\n");
    const auto names = [&](const Words& arguments) {
        work.build(arguments);
        return asset_names(work);
    };
    CHECK(names({"game/cast/hero.v2.omf"}) == Words{"hero.v2/high kick"});
    CHECK(names({"game/cast/"}) == Words{"hero.v2/high kick"});
    CHECK(names({"game/props", "game/cast", "./game/cast/hero.v2.omf"}) ==
          Words{"cast/hero.v2/high kick", "props/crème brûlée/wobble"});
    CHECK(names({"game/cast", "--root", "."}) == Words{"game/cast/hero.v2/high kick"});
    CHECK(said(work, "animc check game/cast --root game/props") ==
          refusal("the root `" + work.path("game/props").native() + "` is not a folder that holds all the sources"));
    work.write("game/animc.yaml", "");
    CHECK(names({"game/cast"}) == Words{"cast/hero.v2/high kick"});
}

TEST_CASE("a search of a folder takes our files and passes over the rest") {
    const Workspace work;
    for (const char* file : {"a.OMF", "deep/er/b.omf", ".hidden/c.omf", ".d.omf", "out/e.omf", "f.omf.bak"}) {
        work.write(file, "jab: A2\n");
    }
    work.write("g.Anim.YML", "clips: {idle: {frames: [{duration_ms: 1}]}}\n");
    work.write("out/CMakeCache.txt", "");
    work.write("package.json", R"({"name": "game"})");
    work.write("layout.xml", "<ui/>");
    work.write("notes.txt", "jab: A2\n");
    REQUIRE(work.shell("ln -s .. deep/up && ln -s self self && ln -s none gone.json && mkfifo pipe.omf").status == 0);
    CHECK(said(work, "animc build . -o out.animpack") == Said{0, "out.animpack: 3 assets from 3 sources, built\n", ""});
    CHECK(asset_names(work) == Words{"a/jab", "deep/er/b/jab", "g/idle"});

    CHECK(
        work.findings({"layout.xml", "notes.txt"}) ==
        Words{
            "layout.xml:1:1: error: the file cannot be compiled: it is not XML from OniSplit [not-a-source]",
            "notes.txt@0: error: the file cannot be compiled: animc reads no files with its extension [not-a-source]"});
    CHECK(said(work, "animc check pipe.omf") == refusal("`pipe.omf` is neither a file nor a folder"));
    CHECK(said(work, "mkdir empty && animc check empty") ==
          refusal("found no animation sources; their names end in .omf, .af, .bk, .xml, .oni, .dat, .dae, .dff, .ifp, "
                  ".anm, .gltf, .glb, .lisp, .json, .ase, .aseprite, .anim.yaml, .anim.yml"));
}

TEST_CASE("two sources cannot claim one name") {
    const Workspace work;
    work.write("a.anim.yaml", "clips: {jab: {frames: [{duration_ms: 1}]}}\n");
    work.write("a.omf", "idle: A1\njab: A2\n");
    CHECK(work.findings({"."}) ==
          Words{"a.omf:2:1: error: `a/jab` is also the name of an asset in `a.anim.yaml` [duplicate-asset]"});
}

TEST_CASE("a source reaches only the files of its project") {
    const Workspace work;
    work.write("lib/TRACbase.xml", "<Oni><TRAC/></Oni>");
    const auto refer_to = [&](const std::string& path) {
        work.write("game/TRACown.xml", "<Oni><TRAC><ParentCollection>\n" + path + "</ParentCollection></TRAC></Oni>");
    };
    const auto outside = [&] {
        return work.shell("cd game && animc check . --format msvc | grep outside-project | cut -d: -f3-").out;
    };
    const std::string verdict = "` lies outside the project; a manifest's `allow` can let it in [outside-project]\n";
    refer_to("../lib/TRACbase.xml");
    CHECK(outside() == " `../lib/TRACbase.xml" + verdict);
    SECTION("the working folder is inside") {
        CHECK(work.findings({"game"}) == Words{});
    }
    SECTION("the git work tree is inside, until a manifest narrows it") {
        REQUIRE(work.shell("git init -q").status == 0);
        CHECK(outside() == "");
        work.write("game/animc.yaml", "");
        CHECK(outside() == " `../lib/TRACbase.xml" + verdict);
    }
    SECTION("the manifest allows more") {
        work.write("game/animc.yaml", "allow: [../lib]\n");
        CHECK(work.findings({"game"}) == Words{});
        refer_to("..\\LIB\\tracbase.xml");
        CHECK(outside() == "");
    }
    SECTION("a link does not bring a file inside") {
        std::filesystem::create_symlink("../lib", work.path("game/.lib"));
        refer_to(".lib/TRACbase.xml");
        CHECK(outside() == " `.lib/TRACbase.xml" + verdict);
    }
}

TEST_CASE("the header's ids find their assets from C") {
    const Workspace work;
    work.write("hero.omf", "high kick: A2\nJab: A1\njab: B1\n");
    work.copy_in("examples/cast/native/wrestler.anim.yaml", "3d.anim.yaml");
    work.build({".", "--header", "ids.h"});
    work.write("main.c", R"(#include "ids.h"
#include "ids.h"
#include <inttypes.h>
#include <stdio.h>
#ifdef IDS_HERO_JAB
#error two names that differ only in case must not share a macro
#endif
int main(void) {
    printf("%" PRIu64 " %" PRIu64 " %d", IDS_HERO_HIGH_KICK, IDS_3D_CHOP, IDS_state_Standing);
    return 0;
}
)");
    CHECK(said(work, "cc -std=c99 -Wall -Wextra -pedantic -Werror main.c -o main && ./main") ==
          Said{0, fmt::format("{} {} 7", animpack_id_of("hero/high kick"), animpack_id_of("3d/chop")), ""});
}

} // namespace animc::test
