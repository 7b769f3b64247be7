// Help, usage errors, and the commands that read a pack.
#include "tests/pipeline/said.hpp"

#include <animpack.h>
#include <zstd.h>

namespace animc::test {
namespace {

bool is_sound(std::string_view bytes) {
    const std::vector<char> exact(bytes.begin(), bytes.end()); // so that a sanitiser sees any overrun
    animpack* pack = nullptr;
    const bool sound = animpack_open_memory(exact.data(), exact.size(), nullptr, &pack) == ANIMPACK_OK &&
                       animpack_verify(pack) == ANIMPACK_OK;
    animpack_close(pack);
    return sound;
}

std::string flipped(std::string bytes, std::size_t bit) {
    bytes[bit / 8] = static_cast<char>(bytes[bit / 8] ^ (1 << (bit % 8)));
    return bytes;
}

} // namespace

TEST_CASE("every command is in the overview, and its help ends with an example") {
    const Workspace work;
    const std::string command = GENERATE("build", "check", "watch", "init", "explain", "list", "dump", "sample",
                                         "throw", "frames", "diff", "extract", "verify", "compile", "link");
    CHECK_THAT(work.animc({"--help"}).out, Catch::Matchers::Matches("[^]*\n  " + command + " [^]*"));
    const Said help = said(work, "animc " + command + " --help");
    CHECK(help.status == 0);
    CHECK(help.err.empty());
    CHECK_THAT(help.out, Catch::Matchers::Matches("[^]*\nUsage: animc " + command + " [^]*\nExample:\n  animc " +
                                                  command + ".*\n"));
    CHECK(said(work, "animc help " + command) == help);
}

TEST_CASE("help and version go to standard output, unless the command is missing") {
    const Workspace work;
    CHECK(said(work, "animc verify -h") == Said{0,
                                                "Check every byte of a pack.\n\nUsage: animc verify PACK\n\nOptions:\n"
                                                "  -h, --help                  Show this help\n\n"
                                                "Example:\n  animc verify game.animpack\n",
                                                ""});
    CHECK(said(work, "animc") == Said{2, "", work.animc({"--help"}).out});
    CHECK_THAT(work.animc({"--version"}).out, Catch::Matchers::Matches(std::string(R"(animc \d+\.\d+\.\d+ \(zstd )") +
                                                                       ZSTD_versionString() + "\\)\n"));
}

TEST_CASE("wrong usage and I/O failures give status 2 and one line") {
    const Workspace work;
    work.write("a.omf", "jab: A2\n");
    work.build({"a.omf"});
    const std::vector<std::pair<std::string, std::string>> cases{
        {"biuld", "there is no command `biuld`; did you mean `build`?"},
        {"build a.omf --ouput x", "`animc build` has no option `--ouput`; did you mean `--output`?"},
        {"build a.omf", "say where the pack goes, with -o PACK"},
        {"build a.omf -o", "--output needs a value"},
        {"build a.omf -o x --store=1", "--store takes no value"},
        {"build b.omf -o x", "`b.omf` does not exist"},
        {"build -o x",
         "no source is named, and there is no animc.yaml here or above; name a file or folder, or run `animc init`"},
        {"build a.omf -o x -j two", "--jobs takes a whole number from 0 up, not `two`"},
        {"build a.omf -o x --profile relase", "there is no profile `relase`; did you mean `release`?"},
        {"build a.omf -o x --throws lift", "--throws takes one of keep, raise, not `lift`"},
        {"build a.omf -o x --cache c --no-cache", "--cache and --no-cache contradict each other"},
        {"build a.omf -o x --cache ''", "--cache needs a value"},
        {"build a.omf --release", "`animc build` has no option `--release`; --help lists them"},
        {"build a.omf -o a.omf/x --no-cache", "cannot write `a.omf/x`: Not a directory"},
        {"build a.omf -o x --header x", "`x` is named for two outputs"},
        {"check a.omf --format xml", "--format takes one of text, json, sarif, github, msvc, not `xml`"},
        {"check a.omf --diff --format json", "--diff and --format would both write to standard output"},
        {"check a.omf --baseline none", "cannot read `none`: No such file or directory"},
        {"check a.omf --also-fix throw-shadow", "there is no rule `throw-shadow`; did you mean `throw-shadowed`?"},
        {"check a.omf --also-fix omf-lost-frame",
         "--also-fix takes one of omf-ignored-tag, throw-shadowed, throw-angle-in-degrees, not `omf-lost-frame`"},
        {"explain omf-lost-fame",
         "`omf-lost-fame` is not a rule, a tag or a string with a frame; did you mean `omf-lost-frame`?"},
        {"verify", "usage: animc verify PACK"},
        {"verify none", "cannot read `none`: No such file or directory"},
        {"sample out.animpack jab --time 0", "`out.animpack` has no asset `jab`; did you mean `a/jab`?"},
        {"sample out.animpack a/jab", "give either --time or --ticks"},
        {"sample out.animpack a/jab --time -1", "--time takes a number from 0 up, not `-1`"},
        {"throw out.animpack a/jab --distance 1", "--type is required"},
        {"throw out.animpack a/jab --type Throw --distance 1", "`a/jab` is not a moveset"},
        {"list out.animpack >/dev/full", "cannot write `standard output`: No space left on device"}};
    for (const auto& [arguments, message] : cases) {
        INFO(arguments);
        CHECK(said(work, "animc " + arguments) == refusal(message));
    }
}

TEST_CASE("list, dump and sample show what was built") {
    const Workspace work;
    work.write("a.omf", "jab: x+4A2-B1\nidle: C5\n");
    CHECK(said(work, "animc build a.omf -o out.animpack") ==
          Said{0, "out.animpack: 2 assets from 1 source, built\n", ""});
    CHECK(said(work, "animc verify out.animpack") == Said{0, "out.animpack: intact, with 2 assets\n", ""});
    CHECK_THAT(work.animc({"list", "out.animpack"}).out,
               Catch::Matchers::Matches("clip +\\d+ B  a/jab\nclip +\\d+ B  a/idle\n"));
    CHECK(asset_names(work) == Words{"a/jab", "a/idle"});
    CHECK(work.json({"dump", "out.animpack", "a/jab"}) == R"({"assets": [{
        "name": "a/jab", "kind": "clip", "image": null, "tick_s": 0.028, "semantics": "openomf",
        "frames": [{"sprite": 0, "ticks": 2, "tags": [["x+", 4]]}, {"sprite": 1, "ticks": 1, "tags": []}]}]})"_json);

    const nlohmann::json played = work.json({"sample", "out.animpack", "a/jab", "--ticks", "9"});
    std::vector<int> sprites;
    for (const nlohmann::json& step : played.at("steps")) {
        sprites.push_back(step.at("sprite"));
    }
    CHECK(sprites == std::vector{0, 0, 1});
    CHECK(played.at("finished") == true);
}

TEST_CASE("verify refuses every flipped bit, every prefix and a trailing byte") {
    const Workspace work;
    work.copy_in("examples/cast/native/duelist.anim.yaml", "duelist.anim.yaml");
    work.write("a.omf", "jab: x+4A2-B1\nidle: C5\n");
    work.build(GENERATE(Words{"."}, Words{".", "--profile", "release"}, Words{".", "--store"}));
    const std::string pack = work.read("out.animpack");
    REQUIRE(is_sound(pack));
    CHECK(said(work, "zstd -qt out.animpack") == Said{});

    std::vector<std::size_t> missed_bits;
    std::vector<std::size_t> missed_sizes;
    for (std::size_t bit = 0; bit < 8 * pack.size(); ++bit) {
        if (is_sound(flipped(pack, bit))) {
            missed_bits.push_back(bit);
        }
        if (bit < pack.size() && is_sound(pack.substr(0, bit))) {
            missed_sizes.push_back(bit);
        }
    }
    CHECK(missed_bits == std::vector<std::size_t>{});
    CHECK(missed_sizes == std::vector<std::size_t>{});

    for (const std::string& damaged :
         {flipped(pack, 0), flipped(pack, 4 * pack.size()), flipped(pack, 8 * pack.size() - 1), pack.substr(0, 20),
          std::string(), pack + '\0'}) {
        work.write("bad.animpack", damaged);
        const Said result = said(work, "animc verify bad.animpack");
        CHECK(result.status == 1);
        CHECK(result.out.empty());
        CHECK_THAT(result.err, Catch::Matchers::Matches("animc: error: `bad.animpack`: .+\n"));
    }
    CHECK(said(work, "animc list a.omf") ==
          Said{1, "", "animc: error: `a.omf` is not a pack; `animc build` makes one from sources\n"});
}

TEST_CASE("explain describes a rule, a tag and a string") {
    const Workspace work;
    CHECK(said(work, "animc explain repeated-name").out ==
          "repeated-name (warning)\n\n"
          "A name is used twice in one source. The first keeps the name, and later ones get\n~2, ~3 and so on.\n\n"
          "Bad:\n\n    jab: A2\n    jab: B2\n\nGood:\n\n    jab: A2\n    cross: B2\n");
    CHECK(said(work, "animc explain zp").out == "zp: Immune to projectiles.\nIt takes no value.\n");
    CHECK(said(work, "animc explain zcubB2-zpA1-ujf2B3").out ==
          "frame 0, from tick 0\n"
          "  zc       Not a tag, and ignored; probably meant as zp\n"
          "  ub       Leaves a trail\n"
          "  B2       Shows sprite 1 for 2 ticks\n"
          "frame 1, from tick 2\n"
          "  zp       Immune to projectiles\n"
          "  A1       Shows sprite 0 for 1 tick\n"
          "lost\n"
          "  ujf2B3   The game skips this\n");
}

TEST_CASE("the reference pages are current") {
    const Workspace work;
    for (const auto& [subject, page] : {std::pair("rules", "docs/rules.md"), std::pair("tags", "docs/omf-tags.md")}) {
        const std::string path = std::string(ANIMC_SOURCE_DIR "/") + page;
        const Run run = work.animc({"explain", "--reference", subject});
        REQUIRE(run.status == 0);
        if (std::getenv("ANIMC_UPDATE_EXAMPLES") != nullptr) {
            work.write(path, run.out);
        }
        INFO("set ANIMC_UPDATE_EXAMPLES=1 to rewrite " << page);
        CHECK((work.read(path) == run.out));
    }
}

} // namespace animc::test
