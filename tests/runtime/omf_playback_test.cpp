#include "tests/runtime/built_pack.hpp"
#include "tests/support/omf_files.hpp"

namespace animc::test {
namespace {

using nlohmann::json;
using Steps = std::vector<animpack_omf_step>;

/// Each string becomes the move f/N, which deals 20 damage with one hit point on sprite A and two on B.
BuiltPack fighter(const Words& strings, bool wiki = false) {
    OmfFighter file;
    for (const std::string& string : strings) {
        file.animations.push_back({.number = static_cast<std::uint8_t>(file.animations.size()),
                                   .main = string,
                                   .sprites = std::vector<OmfSprite>(4),
                                   .hit_points = {{5, -6, 1}, {1, 2, 0}, {7, 8, 1}},
                                   .damage = 20,
                                   .category = 5});
    }
    const std::string manifest = fmt::format("sources: [f.af]\nomf: {{semantics: {}}}\n"
                                             "rules: {{omf-jump-outside: off, omf-hit-order: off, "
                                             "omf-lockout-without-target: off, omf-missing-animation: off}}\n",
                                             wiki ? "wiki" : "openomf");
    return BuiltPack({{"f.af", af_file(file)}, {"animc.yaml", manifest}});
}

std::string move_name(std::size_t number) {
    return fmt::format("f/{}", number);
}

Steps play(const BuiltPack& built, std::size_t number, const animpack_omf_world& world = {}) {
    const animpack_clip clip = built.timeline(move_name(number)).as.clip;
    animpack_omf_player player = animpack_omf_start();
    Steps steps;
    for (animpack_omf_step step; steps.size() < 60 && animpack_omf_tick(&clip, &player, &world, &step);) {
        steps.push_back(step);
    }
    return steps;
}

/// One field of `animc sample --ticks 9` on each step, with null where a step lacks it.
struct Column {
    std::string string, pointer, engine;
    std::string wiki = engine;
};

void check_columns(const std::vector<Column>& columns) {
    Words strings;
    for (const Column& column : columns) {
        strings.push_back(column.string);
    }
    for (const bool wiki : {false, true}) {
        const BuiltPack built = fighter(strings, wiki);
        for (std::size_t index = 0; index < columns.size(); ++index) {
            const Column& column = columns[index];
            const json sample = built.workspace.json({"sample", "out.animpack", move_name(index), "--ticks", "9"});
            json values = json::array();
            for (const json& step : sample.at("steps")) {
                const json::json_pointer pointer(column.pointer);
                values.push_back(step.contains(pointer) ? step.at(pointer) : json());
            }
            CAPTURE(column.string, column.pointer, wiki);
            CHECK(values == json::parse('[' + (wiki ? column.wiki : column.engine) + ']'));
            CHECK(sample.at("finished") == (values.size() < 9));
        }
    }
}

TEST_CASE("OMF frames and jumps play in order") {
    check_columns({
        {"A2-s1B0-C1", "/sprite", "0,0,2"},
        {"A2-s1B0-C1", "/events", "[],[],[]"},
        {"A2-ujf2B3-C4", "/sprite", "0,0,2,2,2,2"},
        {"A2-ujf2B3-C1", "/flip/1", "false,false,false"},
        {"A2-B2-d1C5", "/sprite", "0,0,1,1,2,1,1,2,1", "0,0,1,1,2,0,1,1,2"},
        {"A1-d-2B5-C3", "/tick", "0,1,7,8"},
        {"A1-d2B5", "/tick", "0,1,3,3,3,3,3,3,3", "0,1,2,2,2,2,2,2,2"},
        {"A1-d2B5", "/entered", "true,true,false,false,false,false,false,false,false"},
        {"A1-d50B5-C1", "/sprite", "0,1"},
        {"A1-d0B0-C1", "/sprite", "0,2"},
    });
}

TEST_CASE("OMF opacity and palette level run through a frame") {
    check_columns({
        {"bs100bf200A4", "/opacity", "125,150,175,200", "100,125,150,175"},
        {"bs0bf200A4", "/opacity", "50,100,150,200", "200,200,200,200"},
        {"bf100A4-B1", "/opacity", "216,177,138,100,255", "100,100,100,100,255"},
        {"bs55A2", "/opacity", "155,255", "55,155"},
        {"bl4A4", "/opacity", "255,255,255,255", "4,4,4,4"},
        {"bl4A2-bb3B1-C1", "/shake", "[4,0],[4,0],[0,3],[0,0]"},
        {"bs100bf200d0A4", "/opacity", "100,100,100,100,100,100,100,100,100"},
        {"bs40bf200A4-d1B1", "/opacity", "80,120,160,200,255,80,120,255,80", "40,80,120,160,255,80,120,160,255"},
        {"bpn4bpp63A1-bpn4bpp64A1-bpn4A1", "/palette/level", "255,255,0", "63,64,0"},
        {"bpn4bpp32bpb0A4", "/palette/level", "32,65,97,130", "0,8,16,24"},
        {"bpn4bpb0bpp32A4", "/palette/level", "32,65,97,130", "32,32,32,32"},
        {"bpn4bpb16A2", "/palette/level", "32,0", "16,8"},
        {"bps7bpn4A1-bpfA1-A1", "/palette/first", "7,1,null"},
        {"bps7bpn4A1-bpfA1", "/palette/count", "4,47"},
    });
}

TEST_CASE("OMF tags move, slide, scale and flip the object") {
    check_columns({
        {"x+3y-2A2-x-4x+9y+1B1-C1", "/movement", "[3,-2,0],[3,-2,0],[-4,1,0],[0,0,0]"},
        {"x+3A1-vx+3B1-C1", "/movement_kind", R"("displacement","velocity","none")"},
        {"x+1x+2A1", "/movement/0", "2"},
        {"hA1-B1", "/multiplier", "[0,0],[1,1]"},
        {"ox3oy-4A1-B1", "/draw_offset", "[3,-4],[0,0]"},
        {"rA1-fB1-C1", "/flip", "[true,false],[false,true],[false,false]"},
        {"y50A1-x25B1-y100C1", "/scale", "[1,0.5],[1,0.5],[1,1]", "[1,0.5],[0.25,0.5],[0.25,1]"},
        {"x=0A2-B2-x=8C2", "/slide/0", "0,2,4,6,8,null"},
        {"x=0y=0A2-y=4B2-x=8C1", "/slide", "[0,0],[2,2],[4,4],[6,null],[8,null]"},
        {"A1-byA1-A1-bwA1", "/shadow", "true,false,false,true"},
    });
}

TEST_CASE("OMF masks have one bit for each move category") {
    check_columns({
        {"zgA1-zlA1-zmA1-zhA1-zjA1-zpA1-zzA1-zgzpA1", "/immune_to", "4,16,32,64,128,256,65535,260"},
        {"jgA1-jlA1-jmA1-jhA1-jjA1-jfA1-jf2A1", "/cancels_into", "4,16,32,64,128,4096,8192"},
        {"jpA1-jzA1", "/cancels_into", "0,128", "256,65535"},
        {"jn2A1-jnjn1A1-A1", "/cancels_into_id", "2,1,null"},
        {"jn2A1-jhA1-A1", "/cancelable", "true,true,false"},
        {"zzA1-zpA1", "/invincible", "true,false"},
        {"A1-nA1-B1-C1", "/can_hit", "true,false,true,false"},
        {"A1-q2A1-A1-q3B1", "/hit/number", "0,2,2,3"},
        {"A1-k40A1", "/hit/damage", "20,10", "20,20"},
        {"A1", "/hit/category", "5"},
    });
}

TEST_CASE("OMF sounds, spawns and other events fire on entering a frame") {
    check_columns({
        {"s3A2-ts4B1", "/sound/slot", "3,null,null", "3,null,4"},
        {"s1l20A1-s1l100A1-s1l0A1-s1A1", "/sound/volume", "40,127,0,127", "25,127,0,127"},
        {"s1sf-20sp3A1", "/sound/pitch", "-20"},
        {"s1sb-50A1-s1A1", "/sound/pan", "-50,null"},
        {"s1se10sl20A1-s1se10A1-s1sb5A1", "/sound/pan_end", "20,10,null", "10,10,null"},
        {"m2mx-5my7A2", "/spawn/position", "[-5,7],null"},
        {"m2A1-m2mi3A1", "/spawn/count", "1,3"},
        {"m2mrx10mry20mm30A1", "/spawn/spread", "[260,260]", "[260,140]"},
        {"m2mp-1A1", "/spawn/flags", "255"},
        {"mm3mu25mm1mu7A1-mm0mu5A1-mu5A1", "/events",
         R"([{"type":"lock_out","value":3,"ticks":25},{"type":"lock_out","value":1,"ticks":7}],[],[])"},
        {"m1A1-md1A1-bj2A1-smo3A1-s1A1", "/events/0/type", R"("spawn","remove","switch","music","sound")"},
    });
}

TEST_CASE("A spawn's angle is in radians for the engine and in degrees for the wiki") {
    const Words strings{"m0ma90A1", "m0ma1000A1"};
    check_near(play(fighter(strings), 0)[0].spawn.velocity, {-0.4481F, 0.8940F});
    const BuiltPack wiki = fighter(strings, true);
    check_near(play(wiki, 0)[0].spawn.velocity, {0, 1});
    check_near(play(wiki, 1)[0].spawn.velocity, {0, 0});
}

TEST_CASE("The world mirrors, recolours, mutes and stops jumps") {
    const Words strings{"x=4y=4m0mx5my5A1-rB1", "bpfts1A1", "A1-d0B2-C1"};
    const BuiltPack built = fighter(strings);
    const Steps mirrored = play(built, 0, {.faces_left = true});
    check_near(mirrored[0].slide, {-4, 4});
    CHECK(std::to_array(mirrored[0].spawn.position) == std::array{-5, 5});
    CHECK((mirrored[0].flip_x && !mirrored[1].flip_x));
    const animpack_palette_blend second = play(built, 1, {.is_player_two = true})[0].blend;
    CHECK((second.first == 48 && second.count == 48));
    CHECK(play(built, 1, {.opponent_reacting = true})[0].sound.slot == 1);
    CHECK(play(fighter(strings, true), 1, {.opponent_reacting = true})[0].sound.slot == -1);
    CHECK(play(built, 2, {.jumps_disabled = true}).size() == 4);
}

TEST_CASE("A move that has landed hits again only after a higher q") {
    const BuiltPack built = fighter({"B2-q2B2-q2B1-q1B1-q3B1"});
    const animpack_clip clip = built.timeline("f/0").as.clip;
    animpack_omf_player player = animpack_omf_start();
    std::string landed;
    for (animpack_omf_step step; animpack_omf_tick(&clip, &player, nullptr, &step);) {
        landed += step.can_hit ? '!' : '.';
        REQUIRE(runtime::points(step.hit).size() == 2);
        CHECK((step.hit.points[0].y == -6 && step.hit.points[1].x == 7));
        if (step.can_hit) {
            animpack_omf_land(&player);
        }
    }
    CHECK(landed == "!.!...!");
}

TEST_CASE("A blend moves its range of the palette towards the reference") {
    const auto [wiki, tint, expected] = GENERATE(table<bool, bool, Floats>({{false, false, {97, 176, 60, 255}},
                                                                            {false, true, {121, 159, 55, 255}},
                                                                            {true, false, {0, 178, 60, 255}},
                                                                            {true, true, {121, 158, 52, 255}}}));
    const BuiltPack built = fighter({fmt::format("bpd9bps2bpn1bpp32{}A1", tint ? "bz" : "")}, wiki);
    animpack_palette palette{};
    for (auto& color : palette.rgba) {
        std::ranges::copy(std::array<std::uint8_t, 4>{200, 100, 40, 255}, color);
    }
    std::ranges::copy(std::array<std::uint8_t, 3>{0, 252, 80}, palette.rgba[9]);
    animpack_blend_palette(&play(built, 0)[0].blend, &palette);
    const auto entry = [&](int index) { return Floats(palette.rgba[index], palette.rgba[index] + 4); };
    CHECK(entry(2) == expected);
    CHECK(entry(1) == Floats{200, 100, 40, 255});
    CHECK(entry(3) == entry(1));
}

TEST_CASE("Any tag can be read on any frame or tick") {
    const BuiltPack built = fighter({"uA1-ubB2-us5s6C1"});
    const animpack_clip clip = built.timeline("f/0").as.clip;
    Words spelled;
    for (const animpack_tag tag : runtime::tags(clip, 2)) {
        std::array<char, 4> name{};
        animpack_tag_spelling(tag, name.data());
        spelled.push_back(fmt::format("{} {}", name.data(), tag.value));
    }
    CHECK(spelled == Words{"u 0", "s 5", "s 6"});
    CHECK(animpack_frame_tag(&clip, 2, animpack_tag_named("s"))->value == 6);
    std::uint32_t cursor = 0;
    for (const std::uint32_t tick : {0U, 1U, 2U, 3U, 4U, 1U, UINT32_MAX, 0U}) {
        const animpack_tag* found = animpack_tag_at(&clip, tick, ANIMPACK_TAG('u', 0, 0), &cursor);
        CHECK((found != nullptr) == (tick == 0 || tick == 3));
        CHECK(found == animpack_tag_at(&clip, tick, ANIMPACK_TAG('u', 0, 0), nullptr));
    }
}

Words random_strings(Dice& dice) {
    Words strings(ANIMPACK_OMF_ANIMATIONS);
    for (std::string& string : strings) {
        for (unsigned frames = 1 + dice.below(7); frames > 0; --frames) {
            string += dice.below(4) == 0 ? fmt::format("d{}", static_cast<int>(dice.below(16)) - 4) : "";
            string += dice.below(3) == 0 ? fmt::format("q{}", 1 + dice.below(5)) : "";
            string += dice.among({"", "", "s1", "s2zz", "x+2jh"});
            string += dice.among({"A", "B", "C"});
            string += std::to_string(frames > 1 ? dice.below(4) : 1) + (frames > 1 ? "-" : "");
        }
    }
    return strings;
}

TEST_CASE("Seeking in an OMF string agrees with stepping through it") {
    const unsigned seed = GENERATE(1U, 2U, 3U, 4U);
    Dice dice(seed);
    const Words strings = random_strings(dice);
    const BuiltPack built = fighter(strings, seed % 2 == 0);
    for (std::size_t number = 0; number < strings.size(); ++number) {
        const animpack_timeline timeline = built.timeline(move_name(number));
        const auto describe = [](const animpack_combat& combat, int hit, std::size_t sounds) {
            return fmt::format("tick {} frame {} flags {} x {} hit {} sounds {}", combat.tick, combat.frame,
                               combat.flags, combat.movement[0], hit, sounds);
        };
        Words stepped;
        Words sought;
        std::size_t sounds = 0;
        double now = 0;
        for (const animpack_omf_step& step : play(built, number)) {
            sounds += step.sound.slot >= 0 ? 1 : 0;
            stepped.push_back(describe(step.combat, step.hit.point_count > 0 ? step.hit.number : -1, sounds));
            animpack_hit hit{.number = -1};
            animpack_hits_at(&timeline, now, &hit, 1);
            sought.push_back(describe(runtime::combat_at(timeline, now), hit.number,
                                      animpack_events_between(&timeline, 0, now + timeline.tick_seconds, nullptr, 0)));
            now += timeline.tick_seconds;
        }
        CAPTURE(strings[number]);
        CHECK(sought == stepped);
        CHECK((stepped.size() == 60 || runtime::combat_at(timeline, now).finished));
    }
}

} // namespace
} // namespace animc::test
