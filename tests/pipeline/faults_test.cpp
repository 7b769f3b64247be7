// After each fault the sources and the old pack are whole, the status is honest, and the next run is right.
#include "tests/pipeline/said.hpp"
#include "tests/runtime/built_pack.hpp"

#include <unistd.h>

namespace animc::test {
namespace {

const std::string build = "animc build src -o out/game.animpack --header out/ids.h --depfile out/game.d -j1";

/// A project that has been built and then edited, with copies of the pack from before and after.
class Edited : public Workspace {
public:
    Edited() {
        write("src/a.omf", "jab: A1\n");
        write("src/b.omf", "hook: B1\n");
        run(test::build + " && cp out/game.animpack ../old.animpack");
        write("src/a.omf", "jab: A2\nkick: C3\n");
        run("animc build src -o ../new.animpack --no-cache && cp -a out ../out-before");
    }

    void run(const std::string& command) const {
        const Run result = shell(command);
        INFO(command << '\n' << result.err);
        REQUIRE(result.status == 0);
    }

    [[nodiscard]] std::string pack() const {
        const std::string bytes = read("out/game.animpack");
        return bytes == read("../old.animpack") ? "old" : bytes == read("../new.animpack") ? "new" : "neither";
    }

    [[nodiscard]] std::string litter() const { return shell("find . -name '*.tmp'").out; }

    void check_next_build() const {
        run(test::build);
        CHECK(pack() == "new");
        CHECK(read("out/ids.h").find("IDS_A_KICK") != std::string::npos);
        CHECK(read("out/game.d").ends_with("b.omf:\n"));
        CHECK(litter() == "");
    }
};

/// Runs the command that follows, and logs its system calls. LeakSanitizer cannot run under a tracer.
const std::string strace = "ASAN_OPTIONS=detect_leaks=0 strace -o ../calls ";

/// Runs `command` with a fault on the first call of a system call, then on the second, and so on for as many as it
/// makes. Files change only in system calls, so this meets every state that a random moment could.
template <typename Check>
void at_each_call(const Workspace& work, const std::string& calls, const std::string& fault, const std::string& command,
                  Check check) {
    int count = 1;
    for (;; ++count) {
        const Run run = work.shell(
            strace + fmt::format("-e trace={0} -e inject={0}:{1}:when={2} {3}; exit $?", calls, fault, count, command));
        if (run.status < 128 && work.read("../calls").find("(INJECTED)") == std::string::npos) {
            break;
        }
        INFO(fault << " at call " << count << " of " << calls << '\n' << run.err);
        check(run);
    }
    CHECK(count > 1);
}

/// Root may write anywhere, unless it gives that up.
std::string as_ordinary_user(const std::string& command) {
    return geteuid() == 0 ? "setpriv --bounding-set=-dac_override --inh-caps=-dac_override " + command : command;
}

TEST_CASE("a build that is killed at any write leaves the old pack or the new", "[faults]") {
    const Edited work;
    const std::string calls = GENERATE("flock", "writev", "/^rename", "/^unlink", "fchmod");
    at_each_call(work, calls, "signal=KILL", build, [&](const Run& run) {
        CHECK(run.status == 137);
        CHECK(work.pack() != "neither");
        // Make would not run the rule again.
        CHECK((work.pack() == "old" || work.read("out/ids.h").find("IDS_A_KICK") != std::string::npos));
        work.check_next_build();
        work.run("rm -r out && cp -a ../out-before out");
    });
}

TEST_CASE("the litter of a killed build goes even if there is nothing left to write", "[faults]") {
    const Edited work;
    CHECK(work.shell(strace + "-e inject=/^rename:signal=KILL " + build + "; exit $?").status == 137);
    CHECK(work.litter() != "");
    work.write("src/a.omf", "jab: A1\n");
    work.run(build + GENERATE("", " --no-cache"));
    CHECK(work.pack() == "old");
    CHECK(work.litter() == "");
}

TEST_CASE("--fix that is killed or runs out of room leaves each source as it was or mended", "[faults]") {
    const Workspace work;
    const auto spoil = [&] {
        work.write("a.omf", "jab: oA1\n");
        work.write("b.omf", "jab: oB1\n");
    };
    spoil();
    const std::string calls = GENERATE("writev", "fsync", "/^rename");
    const bool kills = GENERATE(true, false);
    at_each_call(work, calls, kills ? "signal=KILL" : "error=ENOSPC", "animc check . --fix -j1", [&](const Run& run) {
        const std::string both = work.read("a.omf") + work.read("b.omf");
        if (run.status == 0 || both == "jab: A1\njab: B1\n") {
            CHECK(both == "jab: A1\njab: B1\n");
        } else {
            CHECK(run.status == (kills ? 137 : 2));
            CHECK((both == "jab: oA1\njab: oB1\n" || both == "jab: A1\njab: oB1\n"));
        }
        CHECK(work.shell("animc check . --fix && ls -A && cat *").out == "a.omf\nb.omf\njab: A1\njab: B1\n");
        spoil();
    });
}

TEST_CASE("the litter of a killed --fix goes even if the source is then mended by hand", "[faults]") {
    const Workspace work;
    work.write("a.omf", "jab: oA1\n");
    CHECK(work.shell(strace + "-e inject=/^rename:signal=KILL animc check . --fix -j1; ls -A | wc -l").out == "2\n");
    work.write("a.omf", "jab: A1\n");
    CHECK(work.shell("animc check . --fix && ls -A").out == "a.omf\n");
}

TEST_CASE("what a build system will trust is on the disk before it takes its name", "[faults]") {
    const Edited work;
    work.write("src/c.omf", "jab: A1\n");
    work.run(strace + "-e trace=fsync,/^rename " + build + " --no-cache");
    CHECK(work.shell(R"(sed -n 's/^fsync.*/sync/p; s/^rename.*\/\([a-z.]*\).*/\1/p' ../calls)").out ==
          "sync\ngame.d\nsync\nids.h\nsync\ngame.animpack\n");
}

TEST_CASE("a pack that a power cut has emptied or zeroed is written again", "[faults]") {
    const Edited work;
    work.check_next_build();
    work.run(
        GENERATE(as<std::string>(), ": >out/game.animpack", "tr -c '\\0' '\\0' <../new.animpack >out/game.animpack"));
    CHECK(work.pack() == "neither");
    work.check_next_build();
}

TEST_CASE("a write that fails only on closing, as on a network drive, keeps the old pack", "[faults]") {
    const Edited work;
    const std::string plain = "animc build src -o out/game.animpack --no-cache -j1";
    work.run(strace + "-e inject=/^rename:signal=KILL " + plain + "; mv out/.animc-*.tmp ..");
    CHECK(said(work, strace + "-P \"$PWD/out/$(basename ../.animc-*.tmp)\" -e inject=close:error=EDQUOT " + plain) ==
          refusal("cannot write `out/game.animpack`: Disk quota exceeded"));
    CHECK(work.pack() == "old");
    CHECK(work.litter() == "");
}

TEST_CASE("a folder whose listing breaks off is not taken for a smaller one", "[faults]") {
    const Edited work;
    CHECK(said(work, strace + "-P \"$PWD/src\" -e inject=getdents64:error=EIO:when=2+ " + build + " --no-cache") ==
          refusal("cannot list `" + work.path("src").native() + "`: Input/output error"));
    CHECK(work.pack() == "old");
}

TEST_CASE("output waits for a pipe that is full and does not block", "[faults]") {
    const Workspace work;
    CHECK(said(work, strace + "-e inject=writev:error=EAGAIN:when=1 animc explain zp") ==
          said(work, "animc explain zp"));
}

TEST_CASE("watch builds again if a save made it fail", "[faults]") {
    const Edited work;
    work.run(strace +
             "-f -P \"$PWD/src/a.omf\" -e inject=read:retval=0:when=1 sh -c 'echo $$ >../pid; exec animc watch src "
             "-o out/game.animpack --no-cache -j1' >../log 2>&1 & "
             "for try in $(seq 1000); do [ -s ../log ] || sleep 0.02; done; kill $(cat ../pid); wait; grep -q INJECTED "
             "../calls");
    CHECK(said(work, "cat ../log").out == "out/game.animpack: 3 assets from 2 sources, built\n");
    CHECK(work.pack() == "new");
}

TEST_CASE("build and watch survive being killed at random moments", "[faults]") {
    const Edited work;
    const std::string command = GENERATE("build", "watch");
    Dice dice(1);
    for (int round = 0; round < 15; ++round) {
        work.run(fmt::format("printf 'jab: A1\\n' >src/a.omf && {0} || exit; "
                             "printf 'jab: A2\\nkick: C3\\n' >src/.saved; animc {1}{2} & "
                             "sleep 0.{3:04}; mv src/.saved src/a.omf; sleep 0.{4:04}; kill -9 $!; wait $!; true",
                             build, command, build.substr(build.find(" src")), dice.below(40), dice.below(200)));
        CHECK(work.pack() != "neither");
        work.check_next_build();
    }
}

TEST_CASE("a disk that fills at any write fails the build only if an output is lost", "[faults]") {
    const Edited work;
    const std::string calls = GENERATE("writev", "/^rename");
    at_each_call(work, calls, "error=ENOSPC", build, [&](const Run& run) {
        if (run.status == 0) {
            CHECK(work.pack() == "new");
            CHECK(work.read("out/ids.h").find("IDS_A_KICK") != std::string::npos);
        } else {
            CHECK(run.status == 2);
            CHECK_THAT(run.err, Catch::Matchers::Matches("animc: error: cannot write `.+`: No space left on device\n"));
            CHECK(work.pack() == (run.err.find("standard output") == std::string::npos ? "old" : "new"));
        }
        CHECK(work.litter() == "");
        work.check_next_build();
        work.run("rm -r out && cp -a ../out-before out");
    });
}

TEST_CASE("a read-only pack or folder is left as it is", "[faults]") {
    const Edited work;
    const std::string locked = GENERATE("out/game.animpack", "out");
    work.run("chmod a-w " + locked);
    CHECK(said(work, as_ordinary_user(build)) ==
          refusal(fmt::format("cannot write `{}`: Permission denied", locked == "out" ? "out/ids.h" : locked)));
    CHECK(work.pack() == "old");
    CHECK(work.litter() == "");
    work.run("chmod u+w " + locked);
    work.check_next_build();
}

TEST_CASE("a read-only cache costs only time, and a read-only source is not fixed", "[faults]") {
    const Edited work;
    work.run("chmod -R a-w out/.animc-cache && " + as_ordinary_user(build) + " && chmod -R u+w out/.animc-cache");
    CHECK(work.pack() == "new");
    work.check_next_build();

    work.write("c.omf", "jab: oA1\n");
    CHECK(said(work, "chmod a-w c.omf && " + as_ordinary_user("animc check c.omf --fix")) ==
          refusal("cannot write `" + work.path("c.omf").native() + "`: Permission denied"));
    CHECK(work.read("c.omf") == "jab: oA1\n");
}

TEST_CASE("builds that write other bytes to one pack at once leave one of them whole", "[faults]") {
    const Edited work;
    work.run("animc build src --store --no-cache -o ../stored.animpack");
    for (int round = 0; round < 5; ++round) {
        // Each lingers over its writes, so that they overlap.
        const Run run = work.shell("rm out/game.animpack; for option in '' --store '' --store; do "
                                   "(ASAN_OPTIONS=detect_leaks=0 strace -o /dev/null -e trace=flock,writev "
                                   "-e inject=flock,writev:delay_enter=3000 " +
                                   build + " $option >/dev/null || echo failed) & done; wait");
        CHECK(run.out + run.err == "");
        CHECK((work.pack() == "new" || work.read("out/game.animpack") == work.read("../stored.animpack")));
        CHECK(work.litter() == "");
        work.check_next_build();
    }
}

TEST_CASE("a source that is cut short while it is read is not remembered so", "[faults]") {
    const Edited work;
    // The read finds the end at once, although the file had a size when it was opened.
    const Said result = said(work, strace + "-P \"$PWD/src/a.omf\" -e inject=read:retval=0 " + build);
    CHECK(result == refusal("cannot read `" + work.path("src/a.omf").native() + "`: it was cut short meanwhile"));
    CHECK(work.pack() == "old");
    work.check_next_build();
}

TEST_CASE("sources may be truncated and rewritten throughout a build", "[faults]") {
    const Workspace work;
    work.copy_in("examples/cast", "cast");
    work.copy_in("examples/cast", "../clean");
    const Run run = work.shell(
        "(cd cast; while [ ! -e ../stop ]; do for file in */*; do truncate -s 100 $file; "
        "cat ../../clean/$file >$file; done; done) & "
        "for round in $(seq 12); do animc build cast -o out.animpack >/dev/null 2>&1; [ $? -le 2 ] || echo crashed; "
        "[ ! -e out.animpack ] || animc verify out.animpack >/dev/null; done; touch stop; wait");
    CHECK(run.out + run.err == "");
    CHECK(
        work.shell(
                "animc build cast -o out.animpack && cd ../clean && animc build && cmp *.animpack ../work/out.animpack")
            .status == 0);
}

TEST_CASE("a mapped pack stays whole when a build replaces it", "[faults]") {
    const Edited work;
    const runtime::Pack mapped = must(runtime::Pack::open_file(work.path("out/game.animpack").c_str()));
    work.check_next_build();
    CHECK(must(mapped.clip(mapped.find("a/jab"))).frame_ends[0] == 1);
    CHECK(mapped.find("a/kick") == ANIMPACK_NONE);
    CHECK(must(mapped.clip(mapped.find("b/hook"))).frame_ends[0] == 1);
}

} // namespace
} // namespace animc::test
