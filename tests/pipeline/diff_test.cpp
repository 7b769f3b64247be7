#include "tests/pipeline/said.hpp"
#include "tests/support/omf_files.hpp"
#include "tests/support/sprite_files.hpp"

#include <random>

namespace animc::test {
namespace {

using nlohmann::json;

class Versions : public Workspace {
public:
    /// Builds the old pack from what is there now.
    void keep() const { REQUIRE(shell("animc build . -o old.animpack --no-cache").status == 0); }

    void replace(const std::string& file, const std::string& from, const std::string& to) const {
        std::string text = read(file);
        REQUIRE(text.find(from) != std::string::npos);
        write(file, text.replace(text.find(from), from.size(), to));
    }

    [[nodiscard]] std::string changes(const std::string& options = "", const std::string& build_options = "") const {
        const Run built = shell("animc build . -o new.animpack --no-cache " + build_options);
        INFO(built.err);
        REQUIRE(built.status == 0);
        const Run run = shell("animc diff old.animpack new.animpack " + options);
        CHECK(run.err.empty());
        CHECK((run.status == (run.out.empty() ? 0 : 1) || !options.empty()));
        return run.out;
    }
};

/// What one replacement in the example cast does.
std::string after_edit(const std::string& file, const std::string& from, const std::string& to) {
    const Versions work;
    work.copy_in("examples/cast/" + file.substr(0, file.find('/')), file.substr(0, file.find('/')));
    work.keep();
    work.replace(file, from, to);
    return work.changes();
}

/// Without what a change within the tolerance moves.
json without_coding(json asset) {
    asset.erase("error");
    asset.erase("root_motion");
    return asset;
}

OmfFighter fighter() {
    return {.animations = {{.number = 2, .sprites = {{.rows = {"ab"}}}},
                           {.number = 15,
                            .main = "A2-B3",
                            .extras = {"A3-B3"},
                            .footer = "A4",
                            .sprites = {{.rows = {"cd"}}, {.rows = {"e.", "fg"}}},
                            .hit_points = {{3, -4, 1}},
                            .damage = 10,
                            .input = "P"}}};
}

} // namespace

TEST_CASE("diff gives the consequence of a change, and then its cause") {
    const Versions work;
    work.write("hero.omf", "jab: A1\nlunge: zzA2-B3-x+2C4\n");
    work.keep();
    CHECK(work.changes().empty());
    CHECK(work.changes("--format markdown") == "No asset changed.\n");
    work.write("hero.omf", "lunge: zzA2-zzB3-x+2C4\njab: A1 # the order is no change\n");
    CHECK(work.changes() == "hero/lunge: invulnerable for 5 ticks, was 2\nhero/lunge: frame 1: tags zz, was none\n");
    CHECK(json::parse(work.changes("--format json")) == json::parse(R"({"same": false, "assets": [
        {"name": "hero/lunge", "kind": "clip", "status": "changed", "old_name": null, "changes": [
          {"place": null, "field": "invulnerable for", "old": "2", "new": "5", "text": "invulnerable for 5 ticks, was 2"},
          {"place": "frame 1", "field": "tags", "old": null, "new": "zz", "text": "frame 1: tags zz, was none"}]}]})"));
    work.write("hero.omf", "jab: A1\nlunge: D1-zzA2-B3-x+2C4\n");
    CHECK(work.changes() == "hero/lunge: total 10 ticks, was 9\nhero/lunge: invulnerable at 2-3, was 1-2\n"
                            "hero/lunge: frame 0: added (sprite D, ticks 1)\n");
    work.write("hero.omf", "<poke>: A1\nlunge: zzA2-B3-x+3C4\nkick: E1\n");
    CHECK(work.changes("--format markdown") == "### 1 asset changed\n\n- **hero/lunge**: frame 2: tags x+3, was x+2\n\n"
                                               "### 1 asset renamed\n\n- **hero/\\<poke\\>**: renamed from hero/jab\n\n"
                                               "### 1 asset added\n\n- **hero/kick**: clip added\n");
    work.write("hero.omf", "jab: A1\n");
    CHECK(work.changes() == "hero/lunge: clip removed\n");
    CHECK(said(work, "animc diff old.animpack none.animpack") ==
          refusal("cannot read `none.animpack`: No such file or directory"));
}

TEST_CASE("diff joins frames that change alike, and cuts a long list short") {
    const Versions work;
    const auto write = [&](const std::function<std::string(int)>& frame) {
        std::string text = "long: ";
        for (int index = 0; index < 40; ++index) {
            text += frame(index) + "-";
        }
        work.write("a.omf", text);
    };
    write([](int) { return "A1"; });
    work.keep();
    write([](int index) { return index < 30 ? "B1" : "A1"; });
    CHECK(work.changes() == "a/long: frames 0-29: sprite B, was A\n");
    write([](int index) { return "x+" + std::to_string(index) + "A1"; });
    CHECK_THAT(work.changes(), Catch::Matchers::EndsWith("frame 15: tags x+15, was none\n"
                                                         "a/long: and 24 more changes, which --all lists\n"));
    CHECK(std::ranges::count(work.changes("--all"), '\n') == 40);
}

TEST_CASE("diff names boxes, attacks and bones") {
    CHECK(after_edit("native/duelist.anim.yaml", "[30, 4, 12, 3]", "[30, 4, 14, 3]") ==
          "native/duelist/lunge: frames 1-2: hitbox [30, 4, 14, 3], was [30, 4, 12, 3]\n");
    CHECK(after_edit("native/wrestler.anim.yaml", "[0.15, 0.25]", "[0.1, 0.25]") ==
          "native/wrestler/chop: startup 100 ms, was 150\nnative/wrestler/chop: active 150 ms, was 100\n"
          "native/wrestler/chop: on hit -200, was -150\n"
          "native/wrestler/chop: attack 0: at 100-250 ms, was 150-250 ms\n");
    const Versions work;
    work.write("a.anim.yaml", "skeletons: {rig: {bones: [{name: hip}, {name: arm, parent: hip}]}}\n");
    work.keep();
    work.replace("a.anim.yaml", "{name: arm, parent: hip}", "{name: spine, parent: hip}, {name: arm, parent: spine}");
    CHECK_THAT(work.changes(), Catch::Matchers::Matches("a/rig: bone spine: added \\(parent hip.*\\)\n"
                                                        "a/rig: bone arm: parent spine, was hip\n"));
}

TEST_CASE("diff says nothing twice") {
    const Versions work;
    work.write("a.anim.yaml", R"(
skeletons: {rig: {bones: [{name: " hip"}]}}
motions:
  one: {duration: 1, attacks: [{window: [0, 1], damage: 8}]}
  two: {duration: 1, attacks: [{window: [0, 1], damage: 1}, {window: [0.5, 1], damage: 2}]}
  bow: {skeleton: rig, tracks: [{name: " hip", keys: [{time: 0, translation: [0, 1, 0]}]}]}
)");
    OmfFighter edited = fighter();
    edited.animations[1].main = "B1-A1-k40B1";
    work.write("F.AF", af_file(edited));
    work.keep();
    edited.animations[1].damage = 20;
    work.write("F.AF", af_file(edited));
    work.replace("a.anim.yaml", "damage: 8", "damage: 9");
    work.replace("a.anim.yaml", "damage: 2", "damage: 3");
    work.replace("a.anim.yaml", "skeleton: rig", "skeleton: none");
    work.replace("a.anim.yaml", "\" hip\"}", "\" hip\", id: 4}");
    CHECK(work.changes() == "F/15: damage 20, was 10\n"
                            "a/rig: bone hip: id 4, was -1\n"
                            "a/one: attack 0: damage 9, was 8\n"
                            "a/two: damage 1+3, was 1+2\na/two: attack 1: damage 3, was 2\n"
                            "a/bow: skeleton none, was a/rig\n");
}

TEST_CASE("diff names the throw bands that change through a parent") {
    CHECK(after_edit("oni/TRAMguard_throw.xml", "<Distance>12", "<Distance>15") ==
          "TRACcaptain: ThrowForwardPunch from Standing: plays TRAMcaptain_throw to 12 then TRAMguard_throw "
          "(of TRACguard) to 15, was TRAMcaptain_throw to 12\n"
          "TRACguard: ThrowForwardPunch from Standing: plays TRAMguard_throw to 15, was TRAMguard_throw to 12\n"
          "TRAMguard_throw: throw distance 15, was 12\n");
    // The captain's own throw still covers all that the guard's does.
    CHECK(after_edit("oni/TRAMguard_throw.xml", "<Distance>12", "<Distance>9").find("captain") == std::string::npos);
    CHECK(after_edit("oni/TRACguard.xml", "<Weight>100", "<Weight>30") ==
          "TRACguard: move TRAMguard_stand: weight 30, was 100\n");
}

TEST_CASE("diff names the frames and sprites that were redrawn, and not those that only moved") {
    const Versions work;
    SECTION("in an atlas") {
        work.write("a.png", png_file(2, 1, "aaaabbbb"));
        work.write("a.anim.yaml", "image: a.png\nclips:\n  left: {frames: [{duration_ms: 1, rect: [0, 0, 1, 1]}]}\n"
                                  "  right: {frames: [{duration_ms: 1, rect: [1, 0, 1, 1]}]}\n");
        work.keep();
        work.write("a.png", png_file(2, 1, "aaaabbbc"));
        CHECK(work.changes() ==
              "a/right: frame 0: picture changed\na/image: 1 pixel changed, within 1 x 1 at [1, 0]\n");
        work.write("a.png", png_file(3, 1, "aaaaccccbbbb"));
        work.replace("a.anim.yaml", "[1, 0, 1, 1]", "[2, 0, 1, 1]");
        CHECK(work.changes() == "a/image: picture 0: size 3 x 1, was 2 x 1\na/image: picture 0: pixels changed\n");
    }
    SECTION("in a fighter") {
        OmfFighter edited = fighter();
        work.write("F.AF", af_file(edited));
        work.keep();
        edited.animations[0].sprites.push_back({.rows = {"xyz"}});
        work.write("F.AF", af_file(edited));
        CHECK(work.changes() == "F/sprites: picture 1: added (size 3 x 1, format indexed with a clear 0)\n"
                                "F/2: sprite B: added (picture 3 x 1)\n");
        edited = fighter();
        edited.animations[1].hit_points[0].x = 5;
        work.write("F.AF", af_file(edited));
        CHECK(work.changes() == "F/15: sprite B: hit points [5, -4], was [3, -4]\n");
    }
}

TEST_CASE("diff follows a renamed file, with what refers to it and what was edited in it") {
    const Versions work;
    work.copy_in("examples/cast/native", "old");
    work.keep();
    std::filesystem::rename(work.path("old"), work.path("new"));
    work.replace("new/duelist.anim.yaml", "cooldown: 0.5", "cooldown: 1");
    const json assets = json::parse(work.changes("--format json")).at("assets");
    CHECK(assets.size() == asset_names(work, "old.animpack").size());
    for (const json& asset : assets) {
        const std::string name = asset.at("name");
        CHECK(asset.at("old_name") == "old" + name.substr(3));
        CHECK(asset.at("changes").size() == (name == "new/duelist/lunge" ? 1 : 0));
    }
}

TEST_CASE("diff allows motions the sum of their tolerances, and names the bone that leads") {
    const Versions work;
    const auto write = [&](const std::string& height, const std::string& arm_length = "1") {
        work.write("a.anim.yaml", "skeletons: {rig: {bones: [{name: hip}, {name: arm, parent: hip, translation: [" +
                                      arm_length + R"(, 0, 0]}]}}
motions:
  bow:
    tracks:
      - {name: arm, keys: [{time: 0, rotation: [0, 0, 0, 1]}, {time: 1, rotation: [0.6, 0, 0, 0.8]}]}
      - {name: hip, keys: [{time: 0, translation: [0, 1, 0]}, {time: 0.5, translation: [0, )" +
                                      height + ", 0]}]}\n");
    };
    work.write("animc.yaml", "motion: {tolerance: 0}\n");
    write("2");
    work.keep();
    write("2.0005");
    CHECK_THAT(work.changes(), Catch::Matchers::StartsWith("a/bow: track hip: pose differs by up to 0.5 mm, at 0."));
    work.write("animc.yaml", "motion: {tolerance: 1 mm}\n");
    write("2");
    CHECK(work.changes().empty());
    write("2.5");
    CHECK_THAT(work.changes(),
               Catch::Matchers::Matches("a/bow: track hip: pose differs by up to (499|50[01]) mm, at .*\n"));
    write("2", "1.5");
    CHECK(work.changes() == "a/rig: bone arm: translation [1.5, 0, 0], was [1, 0, 0]\n"
                            "a/rig: bone arm: position [1.5, 0, 0], was [1, 0, 0]\n");
}

TEST_CASE("every profile of the same sources holds the same") {
    const Versions work;
    work.copy_in("examples/cast", "");
    work.keep();
    CHECK(work.changes("", "--profile release").empty());
    CHECK(work.changes("", "--store").empty());
}

TEST_CASE("diff sees every mutation that dump sees, and names no other asset") {
    const std::string file = GENERATE("native/duelist.anim.yaml", "native/wrestler.anim.yaml", "kandria/fencer.lisp",
                                      "kandria/fencer.json", "omf/rivet.omf", "oni/TRAMguard_kick.xml",
                                      "oni/TRAMguard_throw.xml", "oni/TRCMguard.xml", "F.AF", "S.BK");
    const Versions work;
    const bool is_binary = file.find('/') == std::string::npos;
    if (is_binary) {
        work.write(file, file == "F.AF" ? af_file(fighter()) : bk_file({.animations = fighter().animations}));
    } else {
        work.copy_in("examples/cast/" + file.substr(0, file.find('/')), file.substr(0, file.find('/')));
    }
    const json before = work.assets({".", "--no-cache"});
    std::filesystem::rename(work.path("out.animpack"), work.path("old.animpack"));
    const std::string original = work.read(file);
    std::vector<std::size_t> places;
    for (std::size_t at = 0; at < original.size(); ++at) {
        if (is_binary ? at < 300 : std::isdigit(static_cast<unsigned char>(original[at])) != 0) {
            places.push_back(at);
        }
    }
    std::ranges::shuffle(places, std::mt19937(7));
    std::size_t seen = 0;
    for (const std::size_t at : std::span(places).first(std::min<std::size_t>(places.size(), 24))) {
        std::string mutated = original;
        mutated[at] = static_cast<char>(mutated[at] ^ 1);
        work.write(file, mutated);
        if (work.animc({"build", ".", "--no-cache", "-o", "new.animpack"}).status != 0) {
            continue;
        }
        const Run run = work.animc({"diff", "old.animpack", "new.animpack", "--format", "json"});
        INFO(file << " at " << at << ": " << run.out);
        json named = json::object();
        for (const json found = json::parse(run.out); const json& asset : found.at("assets")) {
            named[asset.at("name").get<std::string>()] = asset.at("status");
        }
        CHECK(run.status == (named.empty() ? 0 : 1));
        for (const json after = work.json({"dump", "new.animpack"}); const json& asset : after.at("assets")) {
            const std::string name = asset.at("name");
            const bool is_equal = before.contains(name) && without_coding(before.at(name)) == without_coding(asset);
            // dump shows no keys, pixels of frames, or bytes of unknown meaning; and it repeats what is inherited.
            const bool hides_some = asset.at("kind") == "motion" || is_binary;
            const bool is_derived = asset.at("kind") == "moveset" || asset.at("kind") == "motion" || is_binary;
            CHECK((is_equal || named.contains(name) || (is_derived && !named.empty())));
            CHECK((!is_equal || !named.contains(name) || hides_some));
        }
        if (is_binary) {
            CHECK(named.empty() == (work.read("old.animpack") == work.read("new.animpack")));
        }
        seen += named.empty() ? 0U : 1U;
    }
    CHECK(seen > 0);
}

} // namespace animc::test
