// Input from strangers: bombs, links, and forged caches and objects.
#include "pipeline/build/object.hpp"
#include "pipeline/cache/archive.hpp"
#include "pipeline/cache/sealed_file.hpp"
#include "tests/pipeline/said.hpp"
#include "tests/support/ase_file.hpp"
#include "tests/support/gltf_files.hpp"
#include "tests/support/in_process.hpp"
#include "tests/support/oni_files.hpp"
#include "tests/support/packed.hpp"
#include "tests/support/renderware_files.hpp"
#include "tests/support/sprite_files.hpp"

#include <zlib.h>

namespace animc::test {
namespace {

namespace fs = std::filesystem;

std::string repeated(std::string_view piece, std::size_t count) {
    std::string text;
    for (; count > 0; --count) {
        text += piece;
    }
    return text;
}

/// The first line of a build that fails within 2 GB and 5 s of processor time.
std::string quick_refusal(const Workspace& work, const std::string& source) {
#ifndef NDEBUG
    const std::string caps; // The sanitiser reserves terabytes.
#else
    const std::string caps = "ulimit -v 2000000; ulimit -t 5; ";
#endif
    const Run run = work.shell(caps + "animc build -j1 -o out.animpack " + source);
    CHECK(run.status == 1);
    return run.err.substr(0, run.err.find('\n'));
}

std::string refusal_of(const std::string& name, const std::string& bytes) {
    const Workspace work;
    work.write(name, bytes);
    return quick_refusal(work, name);
}

/// As the animc under test would seal it, which is another program than this one.
void forge_object(const Workspace& work, const Object& object) {
    work.write("real.omf", "jab: A1\n");
    REQUIRE(work.animc({"compile", "real.omf", "-o", "real.animobj"}).status == 0);
    write_sealed(work.path("a.animobj"), read_sealed(work.path("real.animobj"))->seal,
                 archive::to_bytes(object.units, object.diagnostics, object.skeleton_sources),
                 system::Durability::rebuildable);
}

std::string png_claiming(std::uint32_t width, std::uint32_t height) {
    std::string png =
        png_file(1, 1, "rgba").replace(16, 8, packed(__builtin_bswap32(width), __builtin_bswap32(height)));
    const auto checksum = static_cast<std::uint32_t>(crc32(0, reinterpret_cast<const Bytef*>(&png[12]), 17));
    return png.replace(29, 4, packed(__builtin_bswap32(checksum)));
}

TEST_CASE("YAML that would never end, or fill the memory, is refused", "[limits]") {
    CHECK(refusal_of("a.anim.yaml", ",") ==
          "a.anim.yaml:1:1: error: the YAML cannot be read: nothing can follow here [malformed]");
    CHECK(refusal_of("animc.yaml", "{output: a},\n") ==
          "animc.yaml:1:12: error: the YAML cannot be read: nothing can follow here [invalid-manifest]");
    CHECK(refusal_of("a.anim.yaml", repeated("- ", 5000)) ==
          "a.anim.yaml:1:201: error: the YAML is nested past the limit of 100 levels [over-limit]");
    CHECK(refusal_of("a.anim.yaml", std::string((16 << 20) + 1, '\n')) ==
          "a.anim.yaml:1:1: error: the YAML is larger than the limit of 16777216 bytes [over-limit]");
    const std::string aliases = "clips: {a: {frames: [&f {duration_ms: 1, effect: " + std::string(100'000, 'e') + "}" +
                                repeated(", *f", 30'000) + "]}}";
    CHECK(refusal_of("a.anim.yaml", aliases) ==
          fmt::format("a.anim.yaml:1:1: error: its aliases expand past the limit of {} values [over-limit]",
                      1'000'000 + 4 * aliases.size()));
}

TEST_CASE("a huge file, a flood of findings and a PNG's bare claim are refused", "[limits]") {
    const Workspace work;
    work.write("huge.ifp", "ANPK");
    fs::resize_file(work.path("huge.ifp"), (1U << 30U) + 1);
    CHECK(quick_refusal(work, "huge.ifp") ==
          "huge.ifp: error: the file is larger than the limit of 1073741824 bytes [over-limit]");
    CHECK(refusal_of("a.omf", "a: " + repeated("oA1-", 100'001) + "A1") ==
          "a.omf:1:1: error: `a.omf` has more than the limit of 100000 findings [over-limit]");
    Sheet{{100}}.write(work, "a");
    work.write("a.png", png_claiming(16384, 8193));
    CHECK(quick_refusal(work, "a.json") ==
          "a.png: error: the PNG is 16384 x 8193, past the limit of 134217728 pixels [over-limit]");
    work.write("a.png", png_claiming(16384, 8192));
    CHECK(quick_refusal(work, "a.json") ==
          "a.png: error: the PNG cannot be read: it is too short for 16384 x 8192 pixels [malformed]");
}

TEST_CASE("lengths, depths and counts past their limits are refused by name", "[limits]") {
    const auto limit_of = [](const std::string& number) {
        return Catch::Matchers::Matches(".* limit of " + number + "\\b.*\\[over-limit\\]");
    };
    CHECK_THAT(refusal_of("a.omf", "a: " + repeated("A32767-", 65'538) + "A2"), limit_of("2147483647"));
    CHECK_THAT(refusal_of("a.anim.yaml", "clips: {a: {frames: [{duration_ms: 2147483647}, {duration_ms: 1}]}}"),
               limit_of("2147483647"));
    CHECK_THAT(refusal_of("a.lisp", "(:source \"" + repeated("a/", 2048) + "a.json\")"), limit_of("4096"));

    std::string family = "movesets:\n  m0: {}\n";
    for (int generation = 1; generation <= 256; ++generation) {
        family += fmt::format("  m{}: {{parent: m{}}}\n", generation, generation - 1);
    }
    CHECK_THAT(refusal_of("a.anim.yaml", family), limit_of("256"));

    ase::Chunks groups;
    for (std::uint16_t level = 0; level < 70; ++level) {
        groups.push_back(ase::layer({.kind = 1, .level = level}));
    }
    CHECK_THAT(refusal_of("a.ase", ase::File{.frames = {{groups}}}.bytes()), limit_of("64"));

    Sheet sheet{std::vector(2049, 100)};
    for (int tag = 0; tag < 2049; ++tag) {
        sheet.tags.push_back({std::to_string(tag), 0, 2048});
    }
    const Workspace work;
    work.write("a.json", sheet.json("a.png").dump());
    CHECK_THAT(quick_refusal(work, "a.json --no-images"), limit_of("4194304"));
}

TEST_CASE("a cel that inflates to far more than it claims is refused", "[limits]") {
    const ase::Chunks chunks{ase::layer({}), ase::cel({}, 1, 1, std::string(16 << 20, '\0'))};
    CHECK_THAT(refusal_of("a.ase", ase::File{.frames = {{chunks}}}.bytes()), Catch::Matchers::EndsWith("[malformed]"));
}

TEST_CASE("what a source names or repeats is held to the limits too", "[limits]") {
    const Workspace work;
    work.write("huge.png", png_file(1, 1, "rgba"));
    fs::resize_file(work.path("huge.png"), (1U << 30U) + 1);
    work.write("a.anim.yaml", "image: huge.png");
    CHECK(quick_refusal(work, "a.anim.yaml") ==
          "a.anim.yaml:1:8: error: `huge.png` is larger than the limit of 1073741824 bytes [over-limit]");

    work.write("dot.png", png_file(1, 1, "rgba"));
    work.write("wide.png", png_claiming(16384, 8192) + std::string(1 << 20, '\0'));
    work.write("a.anim.yaml", "images: {a: {pictures: dot.png}, b: {pictures: wide.png}}");
    CHECK(quick_refusal(work, "a.anim.yaml") ==
          "wide.png: error: with it, the images of `a.anim.yaml` pass the limit of 536870912 bytes [over-limit]");

    const std::string start = R"({"asset":{"version":"2.0"},"nodes":[)";
    CHECK(refusal_of("a.gltf", start + repeated("{},", 1 << 20) + "{}]}") ==
          fmt::format("a.gltf:1:{}: error: the list is longer than the limit of 1048576 [over-limit]",
                      start.size() + (3 << 20) + 1));
}

TEST_CASE("a body's mistakes are reported once, however many links lead to it", "[limits]") {
    const Workspace work;
    const auto findings_with = [&work](std::size_t links) {
        work.write("TRBSa.xml", "<Oni><TRBS id='0'><Elements>" + repeated("<Link>#1</Link>", links) +
                                    "</Elements></TRBS>\n<TRCM id='1'>" + repeated("<x/>", 600) + "</TRCM></Oni>");
        return work.findings({"TRBSa.xml"});
    };
    CHECK(findings_with(1).size() >= 600);
    CHECK(findings_with(6000) == findings_with(1));
    CHECK(quick_refusal(work, "TRBSa.xml") != "");
}

TEST_CASE("two dots far apart in nested groups of an .ase cannot fill the memory", "[limits]") {
    ase::Chunks chunks;
    for (std::uint16_t level = 0; level < 20; ++level) {
        chunks.push_back(ase::layer({.kind = 1, .level = level}));
    }
    const std::string dot = ase::rgba({0xFF0000FF});
    chunks.insert(chunks.end(), {ase::layer({.level = 20}), ase::layer({.level = 20}), ase::cel({20}, 1, 1, dot),
                                 ase::cel({21, 9999, 9999}, 1, 1, dot)});
    CHECK(refusal_of("a.ase", ase::File{.width = 10000, .height = 10000, .flags = 3, .frames = {{chunks}}}.bytes()) ==
          "a.ase: error: frame 0 and its nested groups are past the limit of 268435456 pixels (at byte 128) "
          "[over-limit]");
}

TEST_CASE("a PNG that is cut short is refused, or loses only its last chunk", "[limits]") {
    const std::string sheet = Sheet{{100}}.json("a.png").dump();
    const std::string png = Sheet{{100}}.png();
    const auto with_png = [&](std::string_view part) { return compiled("a.json", sheet, {{"a.png", part}}); };
    CHECK(shortest_sound_prefix(png, with_png) == png.size() - 12);
}

TEST_CASE("an .ase, a .glb or an .anm that is cut short anywhere is refused", "[limits]") {
    const ase::Chunks chunks{ase::layer({}), ase::cel({}, 1, 1, ase::rgba({0xFF0000FF}))};
    Gltf gltf;
    gltf.add_node("hand");
    gltf.add_channel("wave", 0, "translation", {0, 1}, {0, 0, 0, 1, 2, 3});
    const auto key = [](float seconds) { return packed(seconds, Quaternion{0, 0, 0, 1}, Vector3{seconds, 0, 0}, 0U); };
    for (const auto& [name, bytes] :
         {std::pair("a.ase", ase::File{.frames = {{chunks}, {{ase::link({}, 0)}}}}.bytes()),
          std::pair("a.glb", gltf.glb()),
          std::pair("a.anm", rw_chunk(0x1B, packed(0x100U, 1U, 2U, 0U, 1.0F) + key(0) + key(1)))}) {
        CHECK(shortest_sound_prefix(name, bytes) == bytes.size());
    }
}

TEST_CASE("XML entities are neither expanded nor fetched, and nesting takes no stack", "[limits]") {
    const Workspace work;
    work.write("secret.txt", "secret");
    work.write("TRACa.xml", "<!DOCTYPE Oni [<!ENTITY a 'aa'><!ENTITY b '&a;&a;'><!ENTITY c SYSTEM 'secret.txt'>]>\n"
                            "<Oni><TRAC><ParentCollection>&b;&c;</ParentCollection></TRAC></Oni>");
    CHECK(work.findings({"TRACa.xml"}) == Words{"TRACa.xml:2:30: warning: TRACa inherits from TRAC&b;&c;, which is not "
                                                "among the sources [oni-missing-parent]"});
    constexpr std::size_t depth = 200'000;
    work.write("deep/a.xml", "<Oni>" + repeated("<a>", depth) + repeated("</a>", depth) + "</Oni>");
    work.write("deep/b.json", R"({"frames": )" + std::string(depth, '[') + std::string(depth, ']') + "}");
    work.write("deep/c.lisp", R"((:source "b.json" :frames )" + std::string(depth, '(') + std::string(depth + 1, ')'));
    CHECK(work.animc({"check", "deep/a.xml", "deep/b.json", "deep/c.lisp"}).status == 1);
}

TEST_CASE("links that fork and meet again cannot make a search endless", "[limits]") {
    const Workspace work;
    REQUIRE(work.shell("mkdir d30; for n in $(seq 0 29); do mkdir d$n; "
                       "ln -s ../d$((n + 1)) d$n/a; ln -s ../d$((n + 1)) d$n/b; done")
                .status == 0);
    CHECK(quick_refusal(work, "d0") == "animc: error: links lead to `d30` in more than the limit of 64 ways");
}

TEST_CASE("a source cannot refer to a FIFO, a loop of links or a name with NUL", "[limits]") {
    const Workspace work;
    REQUIRE(work.shell("mkfifo pipe.json && ln -s loop.json loop.json").status == 0);
    Sheet{{100}}.write(work, "sheet");
    const auto refer_to = [&](const std::string& path) {
        work.write("a.lisp", "(:source \"" + path + "\")");
        return quick_refusal(work, "a.lisp").substr(std::string_view("a.lisp:1:10: error: ").size());
    };
    CHECK(refer_to("pipe.json") == "`pipe.json` cannot be read: it is not a regular file [missing-file]");
    CHECK(refer_to("loop.json") == "`loop.json` cannot be read: Too many levels of symbolic links [missing-file]");
    CHECK(refer_to(std::string("sheet.json") + '\0' + ".json") ==
          "`sheet.json\\x00.json` does not exist [missing-file]");
}

TEST_CASE("a search follows no link to a source outside the project") {
    const Workspace work;
    work.write("private/keys", "password: A1\n");
    work.write("private/commands.json", "[]");
    work.write("private/moves/b.omf", "jab: A1\n");
    work.write("game/a.omf", "jab: A1\n");
    work.write("game/animc.yaml", "");
    fs::create_symlink("../private/commands.json", work.path("game/compile_commands.json"));
    fs::create_symlink("a.omf", work.path("game/twin.omf"));
    CHECK(work.findings({"game"}) == Words{});

    fs::create_symlink("../private/keys", work.path("game/keys.omf"));
    fs::create_symlink("../private/moves", work.path("game/more"));
    const std::string verdict = ":1:1: error: a link leads from here to a source outside the project; a manifest's "
                                "`allow` can let it in [outside-project]";
    CHECK(work.findings({"game"}) == Words{"game/keys.omf" + verdict, "game/more/b.omf" + verdict});
    CHECK(work.shell("animc check game 2>&1 | grep -c password").out == "0\n");
    CHECK(work.findings({"game/keys.omf", "game/more"}) == Words{});
    work.write("game/animc.yaml", "allow: [../private]\n");
    CHECK(work.findings({"game"}) == Words{});
}

TEST_CASE("an atlas or a sheet outside the project stays out, unless a tree of links declares it") {
    const Workspace work;
    Sheet{{100}}.write(work, "private/x");
    Sheet{{100}}.write(work, "game/art/x");
    work.write("game/animc.yaml", "");
    work.write("game/src/hero.lisp", R"((:source "../art/x.json"))");
    work.write("game/src/prop.json", Sheet{{100}}.json("../art/x.png").dump());
    CHECK(work.shell("cp -rs \"$PWD/game\" sandbox && animc build game -o a.animpack && "
                     "animc build sandbox -o b.animpack && cmp a.animpack b.animpack")
              .status == 0);

    fs::create_symlink("../../private/x.png", work.path("game/art/y.png"));
    for (const std::string image : {"../../private/x.png", "..\\..\\private\\x.png", "../art/y.png"}) {
        work.write("game/src/prop.json", Sheet{{100}}.json(image).dump());
        CHECK_THAT(quick_refusal(work, "game/src/prop.json"), Catch::Matchers::EndsWith("[outside-project]"));
    }
    work.write("game/src/hero.lisp", "(:source \"" + work.path("private/x.json").native() + "\")");
    CHECK_THAT(quick_refusal(work, "game/src/hero.lisp"), Catch::Matchers::EndsWith("[outside-project]"));
}

TEST_CASE("neither a glTF's URI nor an Import reaches outside the project") {
    const Workspace work;
    Gltf gltf;
    gltf.add_node("hand");
    gltf.add_channel("wave", 0, "translation", {0, 1}, {0, 0, 0, 1, 2, 3});
    work.write("game/animc.yaml", "");
    work.write("game/art/keys.bin", gltf.buffer);
    work.write("game/src/a.gltf", gltf.text("../art/keys.bin"));
    CHECK(work.findings({"game"}) == Words{});

    work.write("private/keys.bin", gltf.buffer);
    for (const std::string uri : {"../../private/keys.bin", "%2e%2e%2f%2e%2e%2fprivate/keys.bin"}) {
        work.write("game/src/a.gltf", gltf.text(uri));
        CHECK_THAT(quick_refusal(work, "game/src/a.gltf"), Catch::Matchers::EndsWith("[outside-project]"));
    }
    work.write("private/x.dae", "<COLLADA/>");
    std::string tram = Tram{}.xml();
    tram.erase(tram.find("<Heights>"), tram.find("<ThrowSource>") - tram.find("<Heights>"));
    work.write("game/TRAMa.xml", tram.insert(tram.find("<Lookup>"), R"(<Import Path="../private/x.dae"/>)"));
    CHECK_THAT(quick_refusal(work, "game/TRAMa.xml"), Catch::Matchers::EndsWith("[outside-project]"));
}

TEST_CASE("neither a manifest, a link nor a planted cache turns an output on another file") {
    const Workspace work;
    work.write("notes", "mine");
    work.write("mod/a.omf", "jab: A1\n");
    SECTION("a manifest") {
        fs::create_symlink("../notes", work.path("mod/link.animpack"));
        REQUIRE(work.shell("mkfifo mod/pipe").status == 0);
        for (const auto& [keys, shown] :
             {std::pair("output: ../notes", "notes"), std::pair("{output: a.animpack, header: ../notes}", "notes"),
              std::pair("output: link.animpack", "mod/link.animpack"), std::pair("output: pipe", "mod/pipe")}) {
            work.write("mod/animc.yaml", keys);
            CHECK(said(work, "timeout 60 animc build mod/animc.yaml") ==
                  refusal(fmt::format("`{}` was not written by animc, and a manifest cannot overwrite it", shown)));
        }
    }
    SECTION("an input under another path") {
        fs::create_symlink("notes", work.path("link"));
        CHECK(said(work, "animc build mod --baseline notes -o link") ==
              refusal("`notes` is an input of this build, and is not overwritten"));
    }
    SECTION("a cache") {
        CHECK(work.shell("animc build mod -o mod/x && for file in mod/.animc-cache/*; do ln -sf ../../notes $file; "
                         "done && animc build mod -o mod/x")
                  .status == 0);
    }
    CHECK(work.read("notes") == "mine");
}

TEST_CASE("an object whose checksum holds is still checked") {
    Object object{{compiled("a.anim.yaml", "motions: {kick: {duration: 1}}\nmovesets: {set: {}}\n")}, {}};
    const auto bytes = [&object] {
        return archive::to_bytes(object.units, object.diagnostics, object.skeleton_sources);
    };
    const std::string whole = bytes();
    REQUIRE(parse_object(whole));
    Unit& unit = object.units[0];
    auto [parts, content] = unit.assets[0].content.fields();
    SECTION("prefixes") {
        for (std::size_t size = 0; size < whole.size(); ++size) {
            CHECK_FALSE(parse_object(whole.substr(0, size)));
        }
        return;
    }
    SECTION("rows past the end") {
        parts[0].row_count += 100;
    }
    SECTION("rows of no size") {
        parts.push_back({.table = 999, .offset = to_u32(content.size())});
    }
    SECTION("a motion without its header") {
        unit.assets[0].content = {};
    }
    SECTION("a name outside the text") {
        unit.assets[0].content.add_row(tables::tracks, {.name = 1000});
    }
    SECTION("a roster of no asset") {
        unit.rosters.at(0).asset = 2;
    }
    SECTION("a throw with no place") {
        unit.assets[0].content.add_row(tables::throw_data, {});
    }
    SECTION("an unknown rule") {
        object.diagnostics.push_back({.rule = static_cast<Rule>(255)});
    }
    CHECK_FALSE(parse_object(bytes()));
    const Workspace work;
    forge_object(work, object);
    CHECK(said(work, "animc link a.animobj -o a.animpack") ==
          Said{1, "", "animc: error: `a.animobj` is damaged, or is not an object from this build of animc\n"});
}

TEST_CASE("a time in an object that is not a number counts as 0") {
    Object object{{compiled("a.anim.yaml",
                            "motions: {kick: {duration: 1}}\nextend: {a/kick: {attacks: [{window: [0.5, 1]}]}}\n")},
                  {}};
    object.units[0].extensions.at(0).attacks.at(0).window.start = std::numeric_limits<float>::quiet_NaN();
    const Workspace work;
    forge_object(work, object);
    REQUIRE(said(work, "animc link a.animobj -o a.animpack").status == 0);
    CHECK(work.json({"sample", "a.animpack", "a/kick", "--time", "0"}).at("hits").size() == 1);
}

TEST_CASE("another build of the same version, size and time trusts neither the cache nor an object") {
    const Workspace work;
    work.write("a.omf", "jab: A1\n");
    std::string program = work.read(ANIMC_PROGRAM);
    const std::size_t build_id =
        program.find(packed(3U) + fixed_field("GNU", 4)) + 8; // after its note's type and owner
    program.at(build_id) = static_cast<char>(~program.at(build_id));
    work.write("other", program);
    REQUIRE(work.shell("chmod +x other && touch -r $(command -v animc) other && cp $(command -v animc) same && "
                       "animc build a.omf -o x && animc compile a.omf -o a.animobj")
                .status == 0);
    CHECK(said(work, "./same build a.omf -o x && ./same link a.animobj -o y") ==
          Said{0, "x: 1 asset from 1 source, up to date\ny: 1 asset from 1 source, built\n", ""});
    CHECK(said(work, "./other build a.omf -o x --explain 2>&1 | head -1").out ==
          "animc: compiled `a.omf`: the settings or animc itself changed\n");
    CHECK(said(work, "./other link a.animobj -o y") ==
          Said{1, "", "animc: error: `a.animobj` is damaged, or is not an object from this build of animc\n"});
}

TEST_CASE("an object whose asset holds nothing gives no pack") {
    const Workspace work;
    forge_object(work, {{{.path = "a.omf", .assets = {{"a/jab", ANIMPACK_CLIP, {}, {}}}}}, {}});
    CHECK(said(work, "animc link a.animobj -o a.animpack") ==
          Said{1, "", "animc: error: an object is damaged; compile the sources again\n"});
    CHECK_FALSE(fs::exists(work.path("a.animpack")));
}

} // namespace
} // namespace animc::test
