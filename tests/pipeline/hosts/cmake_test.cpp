// The three ways into a CMake project, and the installed tree.
#include "tests/pipeline/hosts/host.hpp"

namespace animc::test {
namespace {

const std::string game_output = "boxer/idle\nboxer/jab (light attack)\n";
const std::string runtime_only = " -DANIMC_BUILD_COMPILER=OFF -DANIMC_EXECUTABLE=" + shell_word(ANIMC_PROGRAM);

void build_and_play(const Host& host, const std::string& options) {
    host.copy_in("examples/cmake", "game");
    host.run("cmake -S game -B build -G Ninja " + options + " && cmake --build build");
    CHECK(host.run("build/game build/game.animpack") == game_output);
}

TEST_CASE("CMake rebuilds a pack once for each change, with a moved installation", "[hosts]") {
    const std::string generator = GENERATE("Ninja", "Unix Makefiles");
    CAPTURE(generator);
    const Host host;
    host.install("my tools");
    host.copy_in("examples/cmake", "my game");
    host.run("cmake -S 'my game' -B 'my game/my build' -DCMAKE_PREFIX_PATH=\"$PWD/my tools\" -G " +
             shell_word(generator));
    const std::string pack = "my game/my build/game.animpack";
    const std::string build = "cmake --build 'my game/my build'";
    const auto rebuild = [&] {
        std::string log = host.run(build);
        CHECK_THAT(log, contains("built in") && !contains("Configuring"));
        CHECK_THAT(host.run(build), !contains("Building") && !contains("Linking"));
        return log;
    };
    rebuild();
    CHECK(host.run("'my game/my build/game' " + shell_word(pack)) == game_output);

    host.change("mkdir 'my game/moves/new folder' && echo 'bite: A3' > 'my game/moves/new folder/grey wolf.omf'");
    CHECK_THAT(rebuild(), contains("game.c"));
    CHECK(host.asset_names(pack) == Words{"boxer/idle", "boxer/jab", "new folder/grey wolf/bite"});

    // The ids stay as they are, so the game is not compiled again.
    host.change("echo 'bite: A4' > 'my game/moves/new folder/grey wolf.omf'");
    CHECK_THAT(rebuild(), !contains("game.c"));

    host.change("rm -r 'my game/moves/new folder'");
    rebuild();
    CHECK(host.asset_names(pack) == Words{"boxer/idle", "boxer/jab"});

    const std::string header = host.read("my game/my build/generated/moves.h");
    host.change("rm 'my game/my build/generated/moves.h'");
    host.run(build);
    CHECK(host.read("my game/my build/generated/moves.h") == header);

    host.change("echo 'bad: A-5' > 'my game/moves/bad.omf'");
    CHECK_THAT(host.fail(build), contains("moves/bad.omf:1:"));
    CHECK_THAT(host.fail(build), contains("moves/bad.omf:1:"));
}

TEST_CASE("animc_add_pack takes a manifest, a profile and options, and sees odd names change", "[hosts]") {
    const std::string generator = GENERATE("Ninja", "Unix Makefiles");
    CAPTURE(generator);
    const Host host;
    host.write("CMakeLists.txt",
               "cmake_minimum_required(VERSION 3.10)\nproject(data NONE)\n"
               "include(\"" ANIMC_SOURCE_DIR "/pipeline/plugins/cmake/AnimcAddPack.cmake\")\n"
               "animc_add_pack(data OUTPUT packs/a.animpack MANIFEST animc.yaml PROFILE $<1:release>\n"
               "               OPTIONS --root one)\n");
    host.write("animc.yaml", "sources: [one]\n");
    host.write("one/a.omf", "x: A1\n");
    host.write("one/b.omf", "y: B1\n");
    host.run("cmake -B build -G " + shell_word(generator) + " && cmake --build build");
    const auto check_is_fresh = [&] {
        host.run("cmake --build build");
        host.build({"--profile", "release", "--root", "one"});
        CHECK(host.read("build/packs/a.animpack") == host.read("out.animpack"));
    };
    check_is_fresh();
    host.change("echo 'sources: [one]\nexclude: [one/b.omf]' > animc.yaml");
    check_is_fresh();
    CHECK(host.asset_names("build/packs/a.animpack") == Words{"a/x"});
    for (const std::string name : {"a=b", "a;b", "a:b", "a#$'&b", "100%"}) {
        CAPTURE(name);
        const std::string file = shell_word("one/" + name + ".omf");
        for (const std::string& edit : {"echo 'z: A1' > " + file, "echo 'z: A2' > " + file, "rm " + file}) {
            host.change(edit);
            check_is_fresh();
        }
    }
}

TEST_CASE("animc_add_pack says what is wrong with a call", "[hosts]") {
    const auto [arguments, options, message] = GENERATE(table<std::string, std::string, std::string>({
        {"SOURCES a", "", "animc_add_pack: give OUTPUT, and SOURCES or MANIFEST"},
        {"OUTPUT a", "", "animc_add_pack: give OUTPUT, and SOURCES or MANIFEST"},
        {"OUTPUT a SOURCE b", "", "animc_add_pack: unknown arguments: SOURCE;b"},
        {"OUTPUT a SOURCES b", "-DANIMC_EXECUTABLE=missing", "animc_add_pack: set ANIMC_EXECUTABLE"},
    }));
    const Host host;
    host.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.21)\nproject(data NONE)\n"
                                 "include(\"" ANIMC_SOURCE_DIR "/pipeline/plugins/cmake/AnimcAddPack.cmake\")\n"
                                 "animc_add_pack(data " +
                                     arguments + ")\n");
    CHECK_THAT(host.fail("cmake -B build " + options), contains(message));
}

TEST_CASE("add_subdirectory builds the runtime alone when cross-compiling", "[hosts]") {
    const Host host;
    // Naming the system is what makes CMake cross-compile.
    build_and_play(host, "-DCMAKE_SYSTEM_NAME=Linux -DANIMC_CHECKOUT=" + source_word("") + runtime_only);
    CHECK_THAT(host.read("build/CMakeCache.txt"), !contains("Boost_DIR") && !contains("yaml-cpp"));
}

TEST_CASE("FetchContent builds a shared runtime that exports the C API and no more", "[hosts]") {
    const Host host;
    host.publish("animc", {"CMakeLists.txt", "LICENSE", "cmake", "runtime", "pipeline/plugins"});
    build_and_play(host,
                   "-DBUILD_SHARED_LIBS=ON -DANIMC_INSTALL=ON -DANIMC_GIT_URL=\"file://$PWD/animc\"" + runtime_only);
    const std::string declared =
        host.run(R"(sed -n 's/^ANIMPACK_API[^(]*\(animpack_[a-z0-9_]*\)(.*/\1/p' animc/runtime/include/*.h | sort)");
    CHECK_THAT(declared, contains("animpack_open_file\n"));
    host.run("cmake --install build --prefix \"$PWD/shared\"");
    CHECK(host.run("nm -D --defined-only -j shared/lib*/libanimpack.so | sort") == declared);

    host.run("rm -r build game");
    build_and_play(host, "-DCMAKE_PREFIX_PATH=\"$PWD/shared\"");
}

TEST_CASE("FetchContent builds all of animc, and the pack with it", "[hosts][.full]") {
    const Host host;
    host.publish("animc",
                 {"CMakeLists.txt", "LICENSE", "cmake", "compiler", "configs", "formats", "pipeline", "runtime"});
    build_and_play(host, "-DANIMC_GIT_URL=\"file://$PWD/animc\"");
    CHECK_THAT(host.run("ninja -C build -t commands game_pack"), contains("_deps/animc-build/animc build"));

    host.run("cmake -B build -S game -DBUILD_SHARED_LIBS=ON -DANIMC_INSTALL=ON && cmake --build build && "
             "cmake --install build --prefix \"$PWD/first\" && mv first moved && rm -r build && "
             "moved/bin/animc build game/moves -o moved.animpack");
    CHECK(host.asset_names("moved.animpack") == Words{"boxer/idle", "boxer/jab"});
}

TEST_CASE("Each package, once unpacked, builds a project", "[hosts]") {
    const Host host;
    host.require_tools({"cpack", "dpkg-deb", "dpkg-shlibdeps", "file"});
    const std::string cpack = "cpack -B out --config " + shell_word(ANIMC_BINARY_DIR "/CPackConfig.cmake");
    SECTION("tar") {
        host.run(cpack + " -G TGZ && mkdir usr && tar -xf out/animc-*.tar.gz -C usr --strip-components 1");
    }
    SECTION("deb") {
        host.run(cpack + " -G DEB && dpkg-deb -x out/animc_*.deb .");
        CHECK_THAT(host.run("dpkg-deb -f out/animc_*.deb Depends"), contains("libc6 (>=") && contains("libzstd-dev"));
    }
    build_and_play(host, "-DCMAKE_PREFIX_PATH=\"$PWD/usr\"");
    CHECK_THAT(host.run("ninja -C build -t commands game_pack"), contains("work/usr/bin/animc build"));
}

TEST_CASE("An installation serves pkg-config, Make, man and bash", "[hosts]") {
    const Host host;
    host.install("usr");
    // As whole paths only, as the checkout may be /animc.
    const std::string places =
        "(?<![a-z./})])(\\Q" + host.path().parent_path().native() + "\\E|\\Q" ANIMC_SOURCE_DIR "\\E)(?![\\w.])";
    const Run search = host.shell("grep -rIP " + shell_word(places) + " usr");
    CHECK(search.out == "");
    CHECK(search.status == 1);
    CHECK(host.run("ls usr/include/animpack.* | xargs -n1 basename") ==
          host.run("ls " + source_word("runtime/include")));

    host.copy_in("examples/make", "game");
    host.run("make -C game -I ../usr/include ANIMC=../usr/bin/animc");
    host.run("export PKG_CONFIG_PATH=$(dirname $(find usr -name animpack.pc)); cc -std=c99 -Igame/build " +
             source_word("examples/cmake/game.c") + " $(pkg-config --cflags --libs animpack) -o play");
    CHECK(host.run("./play game/build/game.animpack") == game_output);

    host.require_tools({"groff"});
    const Run manual = host.shell("groff -man -ww -Tascii -P-cbou -rLL=200n usr/share/man/man1/animc.1");
    CHECK(manual.err.empty());
    CHECK_THAT(manual.out, contains("animc link OBJECT... -o PACK\n") &&
                               contains("--depfile FILE\n              Write the inputs as a rule"));

    const auto complete = [&](const std::string& words) {
        return host.run("bash -c " +
                        shell_word(". usr/share/bash-completion/completions/animc; COMP_WORDS=(animc " + words +
                                   "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _animc animc "
                                   "\"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"; "
                                   "echo ${COMPREPLY[*]}"));
    };
    CHECK(complete("ver") == "verify\n");
    CHECK(complete("build moves --no-") == "--no-cache --no-images\n");
    CHECK(complete("link --throws ''") == "keep raise\n");
    CHECK(complete("build -o ''") == "\n");
}

} // namespace
} // namespace animc::test
