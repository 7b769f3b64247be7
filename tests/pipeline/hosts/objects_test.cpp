// compile and link, by hand and under Bazel.
#include "tests/pipeline/hosts/host.hpp"

namespace animc::test {
namespace {

/// Compiles each group of sources to an object of its own, and returns the objects' names.
std::string compile_each(const Host& host, const Words& groups) {
    std::string objects;
    for (const std::string& group : groups) {
        const std::string object = " " + std::to_string(objects.size()) + ".animobj";
        CHECK(host.run(std::string("animc compile --root . --no-images ").append(group).append(" -o").append(object))
                  .empty());
        objects += object;
    }
    return objects;
}

TEST_CASE("Linked objects are the bytes of a build, however the sources are split", "[hosts]") {
    const Words groups = GENERATE(
        Words{"."}, Words{"sprites", "moves"},
        Words{"moves/TRACboxer.xml", "sprites/lamp.lisp", "moves/boxer.omf", "moves/TRACfighter.xml"},
        Words{"sprites/lamp.json", "moves", "sprites/lamp.lisp"}, Words{"moves", ".", "moves/TRACfighter.xml"});
    const std::string options = GENERATE("", " --profile release", " --store");
    CAPTURE(groups, options);
    const Host host;
    host.copy_in("examples/bazel", "");
    host.run("animc link -o linked.animpack --deny-warnings" + compile_each(host, groups) + options);
    host.run("animc build . --no-images -o built.animpack" + options);
    CHECK(host.read("linked.animpack") == host.read("built.animpack"));
    CHECK(host.asset_names("linked.animpack") ==
          Words{"TRACboxer", "TRACfighter", "moves/boxer/idle", "moves/boxer/jab", "sprites/lamp/glow"});
}

TEST_CASE("A root below the manifest names assets alike in a build and a link", "[hosts]") {
    const Host host;
    host.write("animc.yaml", "profile: release\n");
    host.write("art/boxer.omf", "jab: A3\n");
    host.run("animc compile art/boxer.omf --root art -o a.animobj && animc link a.animobj -o linked.animpack");
    host.build({"--root", "art"});
    CHECK(host.asset_names("out.animpack") == Words{"boxer/jab"});
    CHECK(host.read("linked.animpack") == host.read("out.animpack"));
}

TEST_CASE("A link judges findings as a build does", "[hosts]") {
    const Host host;
    host.copy_in("examples/bazel/moves/TRACboxer.xml", "TRACboxer.xml");
    host.write("a.omf", "jab: cA3\n");
    const std::string link = "animc link -o a.animpack --deny-warnings" + compile_each(host, {"a.omf", "."});
    const std::string report = host.fail(link);
    CHECK(report == host.fail("animc build . -o a.animpack --deny-warnings"));
    CHECK_THAT(report, Catch::Matchers::EndsWith("animc: 2 warnings; a.animpack was not written\n"));
    host.run("animc check . --write-baseline known.txt && " + link + " --baseline known.txt");
}

TEST_CASE("Neither a broken source nor a broken object gets into a pack", "[hosts]") {
    const Host host;
    host.write("bad.omf", "jab: A-5\n");
    CHECK(host.animc({"compile", "bad.omf", "-o", "a.animobj"}).status == 1);
    CHECK_FALSE(std::filesystem::exists(host.path("a.animobj")));
    host.write("a.omf", "jab: A3\n");
    host.run("animc compile a.omf -o a.animobj && truncate -s -1 a.animobj");
    CHECK(host.fail("animc link a.animobj -o a.animpack") ==
          "animc: error: `a.animobj` is damaged, or is not an object from this build of animc\n");
}

TEST_CASE("An object is the same from a tree of links in another place", "[hosts]") {
    const Host host;
    host.copy_in("examples/bazel", "checkout");
    host.run("cp -rs \"$PWD/checkout\" sandbox && for tree in checkout sandbox; do "
             "(cd $tree && animc compile . --no-images -o ../$tree.animobj) || exit; done");
    CHECK(host.read("sandbox.animobj") == host.read("checkout.animobj"));
}

TEST_CASE("Bazel builds the pack, and a second checkout takes it all from a cache", "[hosts][.full]") {
    const Host host;
    host.require_tools({"bazel", "python3"});
    for (const std::string checkout : {"first", "second"}) {
        host.copy_in("examples/bazel", checkout + "/examples/bazel");
        host.copy_in("pipeline/plugins/bazel", checkout + "/pipeline/plugins/bazel");
        // Bazel would otherwise download its rules for C++, Java and Python. Its host platform goes with them.
        const std::string example = checkout + "/examples/bazel/";
        host.write(example + "WORKSPACE", "# __SKIP_WORKSPACE_SUFFIX__\n\n" + host.read(example + "WORKSPACE"));
        host.write(example + "offline/BUILD", "platform(name = 'host')\n");
    }
    // conda-forge's Bazel needs the Java beside it, and its own default --output_user_root.
    const auto bazel = [&](const std::string& checkout) {
        return host.run("export HOME=$PWD PATH=$(dirname $(command -v animc)):$(dirname $(command -v bazel)):$PATH; "
                        "unset JAVA_HOME; cd " +
                        checkout + "/examples/bazel && python3 " +
                        source_word("tests/pipeline/hosts/with_http_cache.py") +
                        " \"$HOME/store\" bazel --batch --output_base=\"$PWD.output\" build //... "
                        "--host_platform=//offline:host --experimental_repository_disable_download; status=$?; chmod "
                        "-R u+w \"$HOME\"; exit $status");
    };
    const auto check_pack = [&](const std::string& checkout) {
        const std::string folder = checkout + "/examples/bazel/";
        host.build({folder + "moves", folder + "sprites", "--no-images", "--profile", "release"});
        CHECK(host.read(folder + "bazel-bin/game.animpack") == host.read("out.animpack"));
        CHECK_THAT(host.read(folder + "bazel-bin/assets.h"), contains("ASSETS_SPRITES_LAMP_GLOW"));
    };
    // Four sources and the link.
    CHECK_THAT(bazel("first"), Catch::Matchers::Matches(R"([^]*processes: \d+ internal, 5 \w+-sandbox\.[^]*)"));
    check_pack("first");
    CHECK_THAT(bazel("second"), Catch::Matchers::Matches(R"([^]*processes: 5 remote cache hit, \d+ internal\.[^]*)"));
    check_pack("second");
    host.change("echo 'hook: B2' >> second/examples/bazel/moves/boxer.omf");
    CHECK_THAT(bazel("second"), Catch::Matchers::Matches(R"([^]*processes: \d+ internal, 2 \w+-sandbox\.[^]*)"));
    check_pack("second");

    // A package of its own, with a manifest, a root and an image.
    const std::string package = "second/examples/bazel/cast/";
    host.copy_in("examples/cast/kandria", package + "art");
    host.write(package + "animc.yaml", "packs: {stored: {store: true}, other: {}}\n");
    host.write(package + "BUILD", "load('@rules_animc//:defs.bzl', 'animc_pack')\n"
                                  "animc_pack(name = 'cast', srcs = ['art/fencer.lisp'], data = glob(['art/*']), "
                                  "manifest = 'animc.yaml', pack = 'stored', root = 'art')\n");
    bazel("second");
    host.build({package + "animc.yaml", "--pack", "stored", "--root", package + "art"});
    CHECK(host.read("second/examples/bazel/bazel-bin/cast/cast.animpack") == host.read("out.animpack"));
}

} // namespace
} // namespace animc::test
