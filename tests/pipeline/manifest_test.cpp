// animc.yaml, `animc init`, and the schemas for editors.
#include "compiler/model/rules.hpp"
#include "formats/oni/enums.hpp"
#include "tests/pipeline/said.hpp"

#include <fmt/format.h>

#include <functional>

namespace animc::test {
namespace {

using Json = nlohmann::ordered_json;

void write_moves(const Workspace& work) {
    for (const char* file : {"top", "cast/hero", "cast/wip/boss", "cast/old_hero", "props/crate"}) {
        work.write(std::string(file) + ".omf", "a: A1\n");
    }
}

Json schema_in(const Workspace& work, const std::string& name) {
    return Json::parse(work.read(ANIMC_SOURCE_DIR "/configs/" + name));
}

/// Makes the parser name the keys, required keys and choices at each place of a schema, by putting a wrong one there.
class SchemaProbe {
public:
    using Embed = std::function<Json(const Json&)>; // gives the document that has a value at this place

    SchemaProbe(const Workspace& work, std::string file, const Json& root)
        : work_(work), file_(std::move(file)), root_(root) {}

    void visit(const Json& schema, const Embed& embed) const {
        if (schema.contains("$ref")) {
            visit(root_.at(Json::json_pointer(schema.at("$ref").get<std::string>().substr(1))), embed);
        } else if (schema.contains("enum")) {
            expect(embed("qqqqqqqq"),
                   fmt::format("expected one of {}", fmt::join(schema.at("enum").get<Words>(), ", ")));
        } else if (schema.contains("items")) {
            visit(schema.at("items"), [&](const Json& value) { return embed(Json::array({value})); });
        } else if (schema.contains("properties")) {
            visit_object(schema, embed);
        } else if (schema.contains("additionalProperties")) {
            const bool is_numbered = schema.contains("/propertyNames/pattern"_json_pointer);
            const std::string key = is_numbered ? "1" : schema.contains("propertyNames") ? "irregular" : "zc";
            visit(schema.at("additionalProperties"), [&](const Json& value) { return embed({{key, value}}); });
        }
    }

private:
    void visit_object(const Json& schema, const Embed& embed) const {
        Words keys;
        for (const auto& property : schema.at("properties").items()) {
            keys.push_back(property.key());
            visit(property.value(), [&](const Json& value) { return embed({{property.key(), value}}); });
        }
        const Json document = embed({{"qqqqqqqq", 0}});
        expect(document, fmt::format("`qqqqqqqq` is not a key here; the keys are {}", fmt::join(keys, ", ")));
        for (const std::string& key : schema.value("required", Words{})) {
            expect(document, "`" + key + "` is missing here");
        }
    }

    void expect(const Json& document, const std::string& message) const {
        work_.write(file_, document.dump());
        const std::string findings = fmt::format("{}", fmt::join(work_.findings({file_}), "\n"));
        INFO(document.dump() << '\n' << message << '\n' << findings);
        CHECK(findings.find(": error: " + message + " [") != std::string::npos);
    }

    const Workspace& work_;
    std::string file_;
    const Json& root_;
};

} // namespace

TEST_CASE("a manifest chooses sources with paths and globs") {
    const Workspace work;
    write_moves(work);
    const std::vector<std::pair<std::string, Words>> cases{
        {"", {"cast/hero/a", "cast/old_hero/a", "cast/wip/boss/a", "props/crate/a", "top/a"}},
        {"sources: props", {"props/crate/a"}},
        {"sources: ['*.omf']", {"top/a"}},
        {"sources: [./cast/*.OMF, cast/hero.omf]", {"cast/hero/a", "cast/old_hero/a"}},
        {"sources: ['**/[bc]*.omf']", {"cast/wip/boss/a", "props/crate/a"}},
        {"sources: ['pro?s', 'cast\\wip\\']", {"cast/wip/boss/a", "props/crate/a"}},
        {"exclude: [wip/, old_*, /top.omf]", {"cast/hero/a", "props/crate/a"}},
        {"exclude: [/wip, cast/*.omf, props/**]", {"cast/wip/boss/a", "top/a"}},
        {"{sources: [cast/hero.omf, props], exclude: ['*.omf']}", {"cast/hero/a"}}};
    for (const auto& [manifest, names] : cases) {
        INFO(manifest);
        work.write("animc.yaml", manifest);
        work.build({});
        CHECK(asset_names(work) == names);
    }
}

TEST_CASE("a glob that matches no source is an error") {
    const Workspace work;
    write_moves(work);
    work.write("animc.yaml", "sources:\n- cast/*.omf\n- cast/*.ofm\n");
    CHECK(work.findings({}) == Words{"animc.yaml:3:3: error: `cast/*.ofm` matches no source [missing-file]"});
    work.write("animc.yaml", "sources: [props, cast/*.omf]\npacks: {server: {exclude: cast}}\n");
    CHECK(work.findings({}) == Words{});
}

TEST_CASE("a glob of `motion` that matches nothing is an error, if all the sources are seen") {
    const Workspace work;
    work.copy_in("examples/cast/gltf/boxer.glb", "cast/boxer.glb");
    work.write("b.omf", "a: A1\n");
    const std::string globs = "motion:\n- sources: [/cast/*.glb, boxer.gbl]\n- names: [boxer/*, boxer/none]\n";
    const Words errors{"animc.yaml:2:26: error: `boxer.gbl` matches no source of motions [unknown-reference]",
                       "animc.yaml:3:11: error: `boxer/*` matches no motion [unknown-reference]",
                       "animc.yaml:3:20: error: `boxer/none` matches no motion [unknown-reference]"};
    work.write("animc.yaml", globs);
    CHECK(work.findings({}) == errors);
    CHECK(work.animc({"build", "-o", "x"}).status == 1);
    CHECK(work.findings({"b.omf"}) == Words{});
    work.write("animc.yaml", globs + "packs: {a: {sources: b.omf}, b: {sources: cast}}\n");
    CHECK(work.findings({}) == errors);
    CHECK(work.findings({"--pack", "a"}) == Words{});

    const auto pack = [&](const std::string& manifest) {
        work.write("animc.yaml", manifest);
        work.build({});
        return work.read("out.animpack");
    };
    CHECK(
        (pack("motion: {sources: /cast/*.glb, names: cast/boxer/*, tolerance: 0}") == pack("motion: {tolerance: 0}")));
}

TEST_CASE("a manifest may be animc.yml, and a source that is taken for one gets a hint") {
    const Workspace work;
    write_moves(work);
    work.write("animc.yml", "sources: props\n");
    work.build({});
    CHECK(asset_names(work) == Words{"props/crate/a"});
    CHECK(said(work, "animc init") == refusal("`animc.yml` exists already"));
    work.write("hero.yaml", "clips: {}\n");
    CHECK(work.shell("animc check hero.yaml 2>&1 | grep help").out ==
          "      = help: this file is read as a manifest; the name of a source ends in .anim.yaml\n");
}

TEST_CASE("a manifest's packs start from the keys at its top") {
    const Workspace work;
    write_moves(work);
    work.write("animc.yaml", "packs:\n"
                             "  cast: {sources: cast, exclude: old_*, header: gen/cast.h}\n"
                             "  props: {sources: [props, cast/hero.omf], output: out/p.animpack}\n"
                             "exclude: wip\n");
    CHECK(said(work, "cd props && animc build") ==
          Said{0, "../cast.animpack: 1 asset from 1 source, built\n../out/p.animpack: 2 assets from 2 sources, built\n",
               ""});
    CHECK(asset_names(work, "cast.animpack") == Words{"cast/hero/a"});
    CHECK(work.shell("grep -c CAST_CAST_HERO_A gen/cast.h").out == "1\n");
    work.write("cast/new.omf", "a: A1\n");
    CHECK(said(work, "animc check") == Said{0, "", "animc: checked 3 sources: nothing to report\n"});
    CHECK(said(work, "animc build --pack props -o x").out == "x: 2 assets from 2 sources, built\n");
    CHECK(said(work, "animc build -o x") == refusal("the manifest has 2 packs; choose one with --pack"));
    CHECK(said(work, "animc build --pack prop") == refusal("the manifest has no pack `prop`; did you mean `props`?"));
    CHECK(said(work, "animc build top.omf") == refusal("say where the pack goes, with -o PACK"));
}

TEST_CASE("a manifest's settings do what their options do") {
    const Workspace work;
    work.copy_in("examples/cast", "cast");
    work.write("cast/trap.anim.yaml",
               "motions: {short: {move: {type: ThrowForwardPunch}, throw: {distance: 3, target_type: Thrown1}}}\n"
               "movesets: {child: {parent: native/wrestler/rookie, moves: short}}\n");
    const auto pack = [&](const std::string& manifest, Words options) {
        work.write("cast/animc.yaml", manifest);
        options.emplace_back("cast/animc.yaml");
        work.build(options);
        return work.read("out.animpack");
    };
    const std::string plain = pack("", {});
    const std::vector<std::pair<std::string, Words>> cases{
        {"store: true", {"--store"}},
        {"images: no", {"--no-images"}},
        {"throws: raise", {"--throws", "raise"}},
        {"profile: release", {"--profile", "release"}},
        {"{profile: mine, profiles: {mine: {level: 19, block_kib: 256, motion_passes: 6}}}", {"--profile", "release"}},
        {"profiles: {dev: {level: 19, block_kib: 256, motion_passes: 6}}", {"--profile", "release"}}};
    for (const auto& [manifest, options] : cases) {
        INFO(manifest);
        CHECK((pack(manifest, {}) == pack("", options)));
        CHECK((pack(manifest, {}) != plain));
    }
    CHECK((pack("{profile: release, throws: raise}", {"--profile", "dev", "--throws", "keep"}) == plain));
}

TEST_CASE("a manifest maps tags and chooses their semantics, however it is saved") {
    const Workspace work;
    work.write("a.omf", "a: zcubx-3A1\n");
    for (const auto& [form, text] : saved_forms("# Ours.\nomf:\n  semantics: wiki\n  map:\n    zc: zp\n    ub:\n"
                                                "    x-: x+\nsources:\n  - a.omf\n")) {
        INFO(form);
        work.write("animc.yaml", text);
        const nlohmann::json clip = work.assets({"--deny-warnings"}).at("a/a");
        CHECK(clip.at("semantics") == "wiki");
        CHECK(clip.at("frames").at(0).at("tags") == R"([["zp", null], ["x+", 3]])"_json);
    }
}

TEST_CASE("a manifest's effects are the only ones allowed") {
    const Workspace work;
    work.write("a.anim.yaml", "clips: {a: {frames: [{duration_ms: 1, effect: Dust}]}}\n"
                              "motions: {b: {events: [{time: 0, effect: slsah}]}}\n");
    work.write("animc.yaml", "effects: [dust, SLASH]\n");
    CHECK(work.findings({}) ==
          Words{"a.anim.yaml:2:31: error: the effect `slsah` is not in the manifest's list; did you "
                "mean `slash`? [combat-unknown-effect]"});
}

TEST_CASE("a pack over its budget is not written") {
    const Workspace work;
    work.write("a.omf", "a: A1\n");
    work.build({"a.omf"});
    const std::size_t size = work.read("out.animpack").size();
    work.write("animc.yaml", "output: x\nbudget: 0.1 KB\n");
    CHECK(said(work, "animc build; ls") ==
          Said{0, "a.omf\nanimc.yaml\nout.animpack\n",
               fmt::format("animc.yaml:2:9: error: the pack is {} bytes, which is {} over its budget [over-budget]\n"
                           "    2 | budget: 0.1 KB\n      |         ^~~~~~\nanimc: 1 error; x was not written\n",
                           size, size - 100)});
    for (const std::string& budget : {std::to_string(size), std::string("1MiB")}) {
        work.write("animc.yaml", "output: x\nbudget: " + budget);
        CHECK(work.animc({"build"}).status == 0);
    }
}

TEST_CASE("each mistake in a manifest has its place") {
    const Workspace work;
    work.write("a.omf", "a: A1\n");
    const std::vector<std::array<std::string, 3>> cases{
        {"# ours\nsource: [.]", "2:1", "`source` is not a key here; did you mean `sources`?"},
        {"packs:\n  a:\n    ouptut: x", "3:5", "`ouptut` is not a key here; did you mean `output`?"},
        {"store: true\nstore: false", "2:1", "`store` is given twice"},
        {"output:\n\nstore: true", "1:1", "expected a value"},
        {"output: [a, b]", "1:9", "expected a single value"},
        {"store: maybe", "1:8", "expected true or false"},
        {"- a.omf", "1:1", "expected a map of `key: value`"},
        {"budget: lots", "1:9", "expected a size, such as 500 KB or 2 MiB"},
        {"profile: relase", "1:10", "there is no profile `relase`; did you mean `release`?"},
        {"profiles: {dev: {level: 23}}", "1:25", "expected a whole number from 1 to 22"},
        {"throws: rise", "1:9", "expected one of keep, raise; did you mean `raise`?"},
        {"rules: {omf-lost-fame: off}", "1:9", "there is no rule `omf-lost-fame`; did you mean `omf-lost-frame`?"},
        {"rules: {irregular: off, irregular: error}", "1:25", "`irregular` is given twice"},
        {"rules: {malformed: off}", "1:20", "`malformed` marks input that cannot be compiled, so it stays an error"},
        {"overrides: [{rules: {}}]", "1:13", "`paths` is missing here"},
        {"omf: {map: {zc: qq}}", "1:17", "`qq` is not a tag"},
        {"omf: {map: {zc: [zp]}}", "1:17", "expected a single value"},
        {"omf: {map: {zc: s}}", "1:17", "only one of `zc` and `s` takes a value"},
        {"packs: {a: {output: x}, b: {output: ./x}}", "1:25", "`./x` is named for two outputs"},
        {"packs: {a: {header: x}, b: {header: x}}", "1:25", "`x` is named for two outputs"},
        {"packs: {a: }\noutput: x", "2:1", "each of the `packs` has its own `output`, so move this there"},
        {"store: true\n---\nstore: false", "3:1", "a second YAML document starts here, and only one is read"}};
    for (const auto& [manifest, place, message] : cases) {
        work.write("animc.yaml", manifest);
        CHECK(work.findings({}) == Words{fmt::format("animc.yaml:{}: error: {} [invalid-manifest]", place, message)});
        CHECK(work.animc({"build", "-o", "x"}).status == 1);
    }
    for (const auto& [manifest, cause] :
         {std::pair("sources: [*.omf]", "if this is a glob or other text, put it in quotes"),
          std::pair("omf:\n\tsemantics: wiki", "indent with spaces, not tabs"),
          std::pair("store:\u00A0true\nimages: true", "there is a no-break space on this line or the one before")}) {
        work.write("animc.yaml", manifest);
        CHECK_THAT(work.findings({}).at(0),
                   Catch::Matchers::Matches(fmt::format("animc.yaml:.*: the YAML cannot be read: .*; {} .*", cause)));
    }
    work.write("animc.yaml", "sources: [a.omf, movs/*.omf]");
    CHECK(work.findings({}) == Words{"animc.yaml:1:18: error: `movs/` does not exist [missing-file]"});
}

TEST_CASE("init writes a manifest that builds what it finds") {
    const Workspace work;
    work.write("my game/moves/a.omf", "a: A1\n");
    work.write("my game/art #2/b.anim.yaml", "clips: {a: {frames: [{duration_ms: 1, effect: dust}]}}\n");
    work.write("my game/docs/package.json", "{}");
    CHECK(said(work, "animc init 'my game'") == Said{0, "my game/animc.yaml: covers 2 sources\n", ""});
    CHECK(work.shell("grep '^[^#]' my*/animc.yaml").out ==
          "sources: [\"art #2\", moves]\noutput: \"my game.animpack\"\neffects: [dust]\n");
    CHECK(said(work, "cd my* && animc build") == Said{0, "my game.animpack: 2 assets from 2 sources, built\n", ""});
    CHECK(said(work, "cd my* && animc init") == refusal("`animc.yaml` exists already"));
}

TEST_CASE("the schemas have the keys and choices that the parsers have") {
    const Workspace work;
    const auto [name, file] = GENERATE(
        table<std::string, std::string>({{"animc.schema.json", "animc.yaml"}, {"anim.schema.json", "a.anim.yaml"}}));
    const Json schema = schema_in(work, name);
    SchemaProbe(work, file, schema).visit(schema, [](const Json& value) { return value; });
}

TEST_CASE("the schemas list every rule and every name of Oni's") {
    const Workspace work;
    Words rules;
    for (const RuleInfo& rule : all_rules()) {
        rules.emplace_back(rule.name);
    }
    CHECK_THAT(schema_in(work, "animc.schema.json")["definitions"]["rules"]["propertyNames"]["enum"].get<Words>(),
               Catch::Matchers::UnorderedEquals(rules));
    for (const auto& [key, enumeration] :
         {std::pair("move_types", oni::move_types), std::pair("states", oni::states),
          std::pair("variants", oni::variants), std::pair("attack_flags", oni::attack_flags)}) {
        Words names(enumeration.names.begin(), enumeration.names.end());
        std::erase(names, "");
        CHECK(schema_in(work, "anim.schema.json")["definitions"][key]["examples"].get<Words>() == names);
    }
}

} // namespace animc::test
