#include "tests/pipeline/report/browser.hpp"
#include "tests/support/omf_files.hpp"
#include "tests/support/sprite_files.hpp"

#include <animpack.h>
#include <fmt/core.h>

namespace animc::test {
namespace {

using nlohmann::json;

const std::string markup = "</script><img src=x onerror=console.log(1)>";

/// Red, then green across the edge of two tiles, then blue.
std::string atlas() {
    std::string rgba;
    for (int pixel = 0; pixel < 300 * 8; ++pixel) {
        const int x = pixel % 300;
        rgba += x < 8     ? std::string("\xFF\0\0\xFF", 4)
                : x < 260 ? std::string("\0\xFF\0\xFF", 4)
                          : std::string("\0\0\xFF\xFF", 4);
    }
    return png_file(300, 8, rgba);
}

void write_sprites(const Workspace& workspace) {
    workspace.write("game/hero.png", atlas());
    workspace.write("game/turned.json",
                    R"({"meta": {"app": "https://www.aseprite.org/", "image": "hero.png"}, "frames": [
        {"filename": "a", "frame": {"x": 7, "y": 0, "w": 1, "h": 2}, "rotated": true, "duration": 100,
         "spriteSourceSize": {"x": 0, "y": 0, "w": 1, "h": 2}, "sourceSize": {"w": 1, "h": 2}}]})");
    workspace.write("game/hero.anim.yaml", R"(
image: hero.png
clips:
  idle:
    direction: pingpong
    frames:
      - {duration_ms: 100, rect: [0, 0, 8, 8]}
      - {duration_ms: 20, rect: [252, 0, 8, 8]}
      - {duration_ms: 100, rect: [292, 0, 8, 8]}
  jab:
    next: idle
    frames:
      - {duration_ms: 80, rect: [0, 0, 8, 8], invincible: true}
      - {duration_ms: 50, rect: [252, 0, 8, 8], hitbox: [12, 0, 5, 2], damage: 12, effect: "<b>bang</b>"}
      - {duration_ms: 70, rect: [292, 0, 8, 8], cancelable: true}
)");
}

void write_omf(const Workspace& workspace) {
    const OmfSprite block{-2, -4, {"aaaa", "aaaa", "aaaa", "aaaa"}};
    workspace.write("game/BOT.AF", af_file({{{.number = 15,
                                              .main = "A2-zpx+3B1-jn16C2",
                                              .sprites = {block, block, block},
                                              .hit_points = {{6, -3, 1}, {7, -3, 1}},
                                              .damage = 7,
                                              .category = 5,
                                              .input = "P"},
                                             {.number = 16, .main = "A2-s3B2-d1A5", .sprites = {block, block}},
                                             {.number = 17, .main = "bps97bpn1bpd98bpp63A2", .sprites = {block}}}}));
    // The index of `a` is green, and that of `b` blue.
    workspace.write("game/ARENA0.BK",
                    bk_file({.palettes = {{std::string(97 * 3, '\0') + std::string("\0\x3F\0\0\0\x3F", 6)}}}));
    workspace.write("game/odd.omf", markup + ": A1\n");
    workspace.write("game/caf\xE9.omf", "nap: A3\n");
}

void write_skeletal(const Workspace& workspace) {
    workspace.write("game/ring.anim.yaml", R"(
skeletons:
  body:
    bones:
      - {name: pelvis, translation: [0, 9, 0]}
      - {name: arm, parent: pelvis, translation: [0, 4, 0]}
      - {name: fist, parent: arm, translation: [4, 0, 0]}
motions:
  chop:
    tracks: &swing
      - {name: arm, keys: [{time: 0, rotation: [0, 0, 0, 1]}, {time: 0.5, rotation: [0, 0, 0.7071068, 0.7071068]}]}
    duration: 1
    attacks: [{window: [0.5, 0.6], bones: [arm], damage: 8}]
  toss: {tracks: *swing, move: {type: ThrowForwardPunch}, throw: {distance: 12, target_type: Thrown1}}
  tossed: {tracks: *swing, move: {type: Thrown1}}
  slam: {duration: 1, move: {type: ThrowForwardPunch}, throw: {distance: 9, target_type: Thrown2}}
  slammed: {duration: 1, move: {type: Thrown2}}
movesets:
  rookie: {moves: [toss, tossed]}
  veteran: {parent: rookie, moves: [slam, slammed]}
)");
    workspace.write("game/spare.anim.yaml", R"(
skeletons:
  body: {bones: [{name: hip}, {name: chest, parent: hip}, {name: elbow, parent: chest}, {name: fist, parent: elbow}]}
)");
    // The flags are those of a glTF node, and HAnim's.
    for (const auto& [family, flags] : {std::pair("gltf", ANIMPACK_ID_IS_NODE), std::pair("dff", 2U)}) {
        workspace.write(
            fmt::format("game/{}.anim.yaml", family),
            fmt::format("skeletons:\n  body:\n    bones:\n      - name: toe\n        flags: {}\n", flags) +
                "motions: {tap: {duration: 1, tracks: [{name: toe, keys: [{time: 0, scale: [1, 2, 1]}]}]}}");
    }
    workspace.write("game/stray.anim.yaml", R"(
motions:
  wave: {tracks: [{name: fist, keys: [{time: 0, rotation: [0, 0, 0, 1]}, {time: 1, rotation: [0, 1, 0, 0]}]}]}
  wag: {tracks: [{name: tail, keys: [{time: 0, rotation: [0, 0, 0, 1]}, {time: 1, rotation: [0, 1, 0, 0]}]}]}
)");
}

void build_game(const Workspace& workspace) {
    write_sprites(workspace);
    write_omf(workspace);
    write_skeletal(workspace);
    workspace.build({"game"});
}

void write_report(const Workspace& workspace, const std::string& arguments) {
    const Run run = workspace.shell("animc report out.animpack " + arguments);
    INFO(run.err);
    REQUIRE(run.status == 0);
}

/// JavaScript for whether the stage has a patch of some colour.
std::string stage_has(const std::string& test) {
    return fmt::format(R"(((canvas) => {{
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
        copy.drawImage(canvas, 0, 0);
        const {{data}} = copy.getImageData(0, 0, canvas.width, canvas.height);
        let count = 0;
        for (let first = 0; first < data.length; first += 4) {{
            const r = data[first], g = data[first + 1], b = data[first + 2];
            count += {};
        }}
        return count > 20;
    }})($('.stage canvas')))",
                       test);
}

const std::string shows_red = stage_has("r > 250 && g < 5 && b < 5");
const std::string shows_green = stage_has("r < 5 && g > 250 && b < 5");
const std::string shows_blue = stage_has("r < 5 && g < 5 && b > 250");
const std::string shows_attack = stage_has("r == 0xFF && g == 0x61 && b == 0x72");

void check_sprites(Browser& page) {
    page.open("game.html", "assets=hero/jab");
    page.expect_texts(".figures dd", {"80", "50", "70", "200 ms", "12"});
    page.expect_texts(".readout .chip", {"Startup", "Invulnerable"});
    page.expect(shows_red, true);
    page.expect(shows_attack, false);

    page.press("ArrowRight");
    page.expect_texts(".clock", {"80 / 200 ms"});
    page.expect_texts(".readout dd", {"50 ms", "12", "10 × 4", "effect <b>bang</b>"});
    page.expect(shows_green, true);
    page.expect(shows_blue, false);
    page.expect(shows_attack, true);
    page.press("b");
    page.expect(shows_attack, false);
    page.press("b");
    page.press("ArrowLeft", true);
    page.expect_texts(".clock", {"79 / 200 ms"});

    page.click("[role=slider]", 0.9);
    page.expect_texts(".readout .chip", {"Recovery", "Cancels"});
    page.expect(shows_blue, true);
    page.press(" ");
    page.expect_texts(".readout h3", {"Frame 1 of 3"});
    page.press(" ");
    page.expect("$('.play').ariaPressed", "false");

    page.press("ArrowUp");
    page.expect_texts("h2 .name", {"hero/idle"});
    page.expect_texts(".filmstrip .caption b", {"1", "2", "3", "2"});

    // The packer turned this frame clockwise, so the atlas's left end is its bottom.
    const json turned = page.evaluate(R"((async () => {
        const {assets, detailsOf} = await import('page/data.js');
        const {readCel} = await import('page/pictures.js');
        const clip = await detailsOf(assets.find(({name}) => name === 'turned/clip').id);
        return [...(await readCel(await detailsOf(clip.image), clip.states[0].cel)).bytes];
    })())");
    CHECK(turned == json{0, 255, 0, 255, 255, 0, 0, 255});

    page.open("game.html", "assets=hero/image");
    page.expect("$$('.picture canvas').map(({width, height}) => [width, height])", json::parse("[[256, 8], [44, 8]]"));
}

void check_omf(Browser& page) {
    page.open("game.html", "assets=BOT/15");
    page.expect_texts(".figures dd", {"2", "1", "2", "5 ticks", "7"});
    page.expect(shows_green, true);
    page.click(".filmstrip button:nth-child(2)");
    page.expect_texts(".clock", {"Tick 3 / 5"});
    page.expect_texts(".readout .chip", {"Active", "Invulnerable to projectile"});
    page.expect_texts(".tags dt", {"zp", "x+3"});
    page.expect("/projectile/.test($('.tags dd').textContent)", true);
    page.expect(shows_attack, true);

    // This plays one tick of its last frame, and goes back to B: 5 ticks, of which the last 3 loop.
    page.click(".columns a[title='BOT/16']");
    page.expect_texts(".lane .frame", {"A", "B", "A"});
    page.expect("$$('.lane .event').map(({title, style}) => `${title} at ${style.left}`)", Words{"sound 3 at 40%"});
    page.expect("((style) => [style.left, style.width])($('.lane .loop').style)", {"40%", "60%"});

    page.press("j");
    page.expect(shows_blue, true);
}

void check_skeletons(Browser& page) {
    page.open("game.html", "assets=ring/chop");
    page.expect_texts(".note a", {"ring/body"});
    page.expect(shows_attack, false);
    page.click("[role=slider]", 0.55);
    page.expect_texts(".readout dd", {"8", "arm"});
    page.press("b");
    page.expect(shows_attack, true);

    const std::string picture = "$('.stage canvas').toDataURL()";
    const std::string is_unturned = fmt::format("{} === {}", picture, page.evaluate(picture).dump());
    page.press("a");
    page.expect(is_unturned, false);
    page.press("0");
    page.expect(is_unturned, true);
    page.drag(".stage canvas", 60);
    page.expect(is_unturned, false);
    page.press("b");

    // The arm starts level and has turned straight up after half a second.
    const json fists = page.evaluate(R"((async () => {
        const {assets, detailsOf} = await import('page/data.js');
        const {Figure} = await import('page/figure.js');
        const {rigs: [rig], samples} = await detailsOf(assets.find(({name}) => name === 'ring/chop').id);
        const figure = await Figure.load(await detailsOf(rig.skeleton), rig, samples);
        return [0, 500].flatMap((tick) => figure.at(samples.indexOf(tick), 2).map((x) => Math.round(x * 20) / 20 + 0));
    })())");
    CHECK(fists == json{4, 13, 0, 0, 17, 0});

    page.open("game.html", "assets=gltf/tap");
    page.expect("$('[name=Up]')?.value", "Y");
    page.open("game.html", "assets=dff/tap");
    page.expect("$('[name=Up]')?.value", "Z");

    page.open("game.html", "assets=ring/toss");
    page.expect_texts(".note .legend span", {"victim"});

    page.open("game.html", "assets=stray/wave");
    page.expect("$('.note').textContent.includes('ring/body, which is a guess')", true);
    page.expect_texts("[name=Skeleton] option", {"ring/body", "spare/body"});
    page.open("chosen.html", "assets=stray/wave");
    page.expect_texts(".note a", {"spare/body"});
    page.open("game.html", "assets=stray/wag");
    page.expect_texts(".stage", {"No skeleton in the pack fits this motion’s tracks."});
}

void check_frame_data(Browser& page) {
    page.press("2");
    page.expect_texts("#frames .name", {"BOT/15", "hero/jab", "ring/chop"});
    page.click("#frames [role=columnheader]:nth-child(10) button");
    page.expect_texts("[aria-sort=ascending]", {"Damage"});
    page.expect_texts("#frames .name", {"BOT/15", "ring/chop", "hero/jab"});
    page.press("Enter");
    page.expect_texts("#frames .name", {"hero/jab", "ring/chop", "BOT/15"});
    page.click("#frames-1");
    page.expect_texts("h2 .name", {"ring/chop"});
}

void check_charts(Browser& page, const Workspace& workspace) {
    page.press("3");
    page.expect("$$('.band').map(({textContent, className, style}) => [textContent, className.trim(), style.left])",
                json::parse(R"([["toss12", "band owner-0", "0%"],
                                ["slam9", "band owner-1", "0%"], ["toss12", "band owner-0 trap", "37.5%"]])"));
    page.expect_texts(".warning", {"Trap Beyond 9 and up to 12, toss plays, from the ancestor rookie."});

    page.press("4");
    page.expect("$$('.edge title').map((title) => title.textContent).sort()",
                Words{"BOT/15, chain: BOT/16", "BOT/16, loop: BOT/16", "hero/idle, loop: hero/idle",
                      "hero/jab, next: hero/idle", "ring/slam, victim: ring/slammed", "ring/toss, victim: ring/tossed",
                      "ring/veteran, parent: ring/rookie"});

    page.press("5");
    const auto size = static_cast<double>(workspace.read("out.animpack").size());
    page.expect("$('.card h3').textContent", fmt::format("{:.1f} KB in the file", size / 1000));
    page.expect("$$('.shares i').every(({style}) => parseFloat(style.width) > 0)", true);
    page.click(".sizes [title='hero/']");
    page.expect("$$('.sizes a').map((link) => link.textContent).sort()", Words{"hero/idle", "hero/image", "hero/jab"});
}

void check_names_and_theme(Browser& page) {
    page.type("1/ONERROR");
    page.expect_texts("#assets .name", {"odd/" + markup});
    page.press("Enter");
    page.expect_texts("h2 .name", {"odd/" + markup});
    page.type("/nap");
    page.press("ArrowDown");
    page.expect_texts("h2 .name", {"café/nap"});
    page.press("Escape");
    page.expect("$$('img').length", 0);

    const std::string background = "getComputedStyle(document.body).backgroundColor";
    page.expect(background, "rgb(16, 19, 25)");
    page.press("t");
    page.expect(background, "rgb(244, 245, 248)");
    page.press("?");
    page.expect("$('dialog').open", true);
}

void check_large_pack(Browser& page, const Workspace& workspace) {
    std::string strings;
    for (int number = 0; number < 3000; ++number) {
        strings += fmt::format("move{}: A{}\n", number, number + 1);
    }
    workspace.write("many.omf", strings);
    workspace.build({"many.omf"});
    write_report(workspace, "-o many.html");
    page.open("many.html");
    page.expect_texts("[role=status]", {"3,000 assets"});
    page.click("#assets-1");
    page.expect_texts("h2 .name", {"many/move1"});
    page.press("End");
    page.expect_texts("h2 .name", {"many/move2999"});
    page.expect_texts(".clock", {"Tick 1 / 3000"});
    page.expect("$$('#assets .row').length < 100", true);
}

} // namespace

// One browser serves all, because starting it takes longer than the rest.
TEST_CASE("The report plays and charts a pack in Chromium") {
    const Workspace workspace;
    build_game(workspace);
    write_report(workspace, "-o game.html");
    write_report(workspace, "-o chosen.html --skeleton spare/body");
    Browser page(workspace);
    check_sprites(page);
    check_omf(page);
    check_skeletons(page);
    check_frame_data(page);
    check_charts(page, workspace);
    check_names_and_theme(page);
    check_large_pack(page, workspace);
    CHECK(page.complaints() == Words{});
}

TEST_CASE("A report is the same on any number of threads, and holds no name as markup") {
    const Workspace workspace;
    build_game(workspace);
    write_report(workspace, "-o 1.html -j 1");
    write_report(workspace, "-o 7.html -j 7");
    CHECK(workspace.read("1.html") == workspace.read("7.html"));
    CHECK(workspace.read("1.html").find("onerror") == std::string::npos);
}

TEST_CASE("report overwrites no pack or source, and says what is wrong") {
    const Workspace workspace;
    build_game(workspace);
    const auto failure = [&](const std::string& arguments) {
        const Run run = workspace.shell("animc report " + arguments);
        return fmt::format("{} {}", run.status, run.err);
    };
    CHECK(failure("out.animpack") == "2 animc: error: say where the page goes, with -o FILE\n");
    CHECK(failure("out.animpack -o out.animpack") ==
          "2 animc: error: `out.animpack` is a pack, and is not overwritten\n");
    CHECK(failure("out.animpack -o game/odd.omf") ==
          "2 animc: error: `game/odd.omf` looks like a source, and is not overwritten\n");
    CHECK(failure("out.animpack -o x.html --skeleton hero/jab") == "2 animc: error: `hero/jab` is not a skeleton\n");
    std::string damaged = workspace.read("out.animpack");
    damaged[damaged.size() - 10] ^= 1;
    workspace.write("damaged.animpack", damaged);
    CHECK(failure("damaged.animpack -o x.html") ==
          fmt::format("1 animc: error: `damaged.animpack`: {}\n", animpack_status_message(ANIMPACK_CORRUPT)));
    CHECK(!std::filesystem::exists(workspace.path("x.html")));
}

} // namespace animc::test
