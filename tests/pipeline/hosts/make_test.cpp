// animc.mk, and the jobserver.
#include "tests/pipeline/hosts/host.hpp"

#include <set>

namespace animc::test {
namespace {

const std::string make = "LC_ALL=C make -I " + source_word("pipeline/plugins/make");
const std::string nothing_to_do = "make: Nothing to be done for 'all'.\n";

/// Makes the example, and compares its pack with a clean build's.
void check_makes_fresh_pack(const Host& host, const std::string& profile = "dev") {
    host.run(make + " PROFILE=" + profile);
    host.build({"moves", "--profile", profile});
    CHECK(host.read("build/game.animpack") == host.read("out.animpack"));
}

TEST_CASE("Make rebuilds a pack once for each change", "[hosts]") {
    const Host host;
    host.copy_in("examples/make", "");
    CHECK_THAT(host.run(make + " -n"), contains("build moves"));
    CHECK_FALSE(std::filesystem::exists(host.path("build")));
    for (const std::string edit :
         {"true", "mkdir moves/more && echo 'bite: A3' > moves/more/wolf.omf", "echo 'bite: A4' > moves/more/wolf.omf",
          "touch moves/boxer.omf", "mv moves/more/wolf.omf moves/dog.omf", "rm -r moves/more moves/dog.omf",
          "rm build/moves.h", ": >build/.animc-cache/make/game.animpack.d; echo 'cross: B2' >> moves/boxer.omf",
          "rm build/game.animpack", "rm -r build/.animc-cache; echo 'hook: B2' >> moves/boxer.omf"}) {
        CAPTURE(edit);
        host.change(edit);
        check_makes_fresh_pack(host);
        CHECK_THAT(host.read("build/moves.h"), contains("MOVES_BOXER_JAB"));
        CHECK(host.run(make) == nothing_to_do);
    }
    CHECK_THAT(host.run(make + " PROFILE=release"), contains("built in"));
    check_makes_fresh_pack(host, "release");

    host.change("echo 'bad: A-5' > moves/bad.omf");
    CHECK_THAT(host.fail(make), contains("moves/bad.omf:1:"));
    CHECK_THAT(host.fail(make), contains("moves/bad.omf:1:"));
}

TEST_CASE("A copy of a built tree follows its own sources", "[hosts]") {
    const Host host;
    host.copy_in("examples/make", "old");
    host.run(make + " -C old && cp -a old new");
    host.change("echo 'only: A1' > new/moves/boxer.omf");
    host.run(make + " -C new");
    CHECK(host.asset_names("new/build/game.animpack") == Words{"boxer/only"});
}

TEST_CASE("Make settles when the pack lies among its sources", "[hosts]") {
    const Host host;
    host.write("Makefile", "include animc.mk\nall: a.animpack\n$(call animc_pack, a.animpack, . , ids.h)\n");
    host.write("a.omf", "x: A1\n");
    host.run(make);
    CHECK(host.run(make) == nothing_to_do);
}

TEST_CASE("No file name leaves Make with a stale pack", "[hosts]") {
    const auto [name, settles] = GENERATE(table<std::string, bool>({
        {"two words", true}, {"a#b", true},   {"a$b", true},   {"it's", true},  {"a&b", true},
        {"100%", true},      {"é", true},     {"a[1]", true},  {"a(b)", true},  {"~a", true},
        {"boxe[r]", false},  {"a=b", false},  {"a;b", false},  {"a:b", false},  {"a|b", false},
        {"box*", false},     {"a\\b", false}, {"a\tb", false}, {"a\nb", false},
    }));
    CAPTURE(name);
    const Host host;
    host.copy_in("examples/make", "");
    const std::string file = shell_word("moves/" + name + ".omf");
    for (const std::string& edit : {"echo 'z: A1' > " + file, "echo 'z: A2' > " + file}) {
        host.change(edit);
        check_makes_fresh_pack(host);
        CHECK((host.run(make) == nothing_to_do) == settles);
    }
    host.change("rm " + file);
    check_makes_fresh_pack(host);
    CHECK(host.run(make) == nothing_to_do);
}

/// Enough sources that every thread which starts gets some.
void write_many_sources(const Host& host) {
    std::string text;
    for (int line = 0; line < 1000; ++line) {
        text += "move" + std::to_string(line) + ": A1-B2-C3-D4\n";
    }
    for (int file = 0; file < 48; ++file) {
        host.write("moves/" + std::to_string(file) + ".omf", text);
    }
}

std::size_t threads_that_compiled(const Host& host) {
    const nlohmann::json trace = nlohmann::json::parse(host.read("trace.json"));
    std::set<std::string> threads;
    for (const nlohmann::json& event : trace.at("traceEvents")) {
        if (event.value("name", "").ends_with(".omf")) {
            threads.insert(event.at("tid").dump());
        }
    }
    return threads.size();
}

TEST_CASE("animc runs as many threads as Make has slots", "[hosts]") {
    const Host host;
    write_many_sources(host);
    host.write("Makefile",
               "include animc.mk\n$(call animc_pack,a.animpack,moves -j 8 --no-cache --trace trace.json)\n");
    // Make complains on exit if a token is missing.
    CHECK_THAT(host.run(make + " -j2"), !contains("jobserver"));
    CHECK(threads_that_compiled(host) == 2);
}

TEST_CASE("animc takes a jobserver's tokens in both forms, and gives them back", "[hosts]") {
    const std::string form = GENERATE("fifo:$PWD/slots", "7,7");
    const std::string tokens = GENERATE("", "+");
    CAPTURE(form, tokens);
    const Host host;
    write_many_sources(host);
    CHECK(host.run("mkfifo slots && exec 7<>slots && printf '" + tokens + "' >&7 && " +
                   "MAKEFLAGS=\"-j9 --jobserver-auth=-2,-2 --jobserver-auth=" + form +
                   "\" animc build moves -o a.animpack -j 8 --no-cache --trace trace.json >log && "
                   "echo end >&7 && head -n1 <&7") == tokens + "end\n");
    CHECK(threads_that_compiled(host) == 1 + tokens.size());
}

} // namespace
} // namespace animc::test
