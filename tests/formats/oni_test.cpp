// The three forms of Oni's instances: XML, .oni and level files.
#include "tests/support/expected.hpp"
#include "tests/support/in_process.hpp"
#include "tests/support/oni_files.hpp"

#include <numbers>

namespace animc::test {
namespace {

using nlohmann::json;
using u8 = std::uint8_t;
using u16 = std::uint16_t;

constexpr float pi = std::numbers::pi_v<float>;

/// All that `expected` has must be in `actual`, numbers to the rounding of the binary form.
void check_holds(const json& actual, const json& expected) {
    const json flat = actual.flatten();
    const json wanted = expected.flatten();
    for (const auto& item : wanted.items()) {
        INFO(item.key());
        REQUIRE(flat.contains(item.key()));
        if (item.value().is_number()) {
            CHECK(flat.at(item.key()).get<double>() == Approx(item.value().get<double>()).margin(3e-4));
        } else {
            CHECK(flat.at(item.key()) == item.value());
        }
    }
}

template <typename... Values> std::string shorts(Values... values) {
    return packed(static_cast<u16>(values)...);
}

/// Three frames with every part. The pelvis turns 90 degrees about y, and the left thigh stands at 90 about x and y.
std::string full_xml() {
    Tram tram = throw_tram(12, "Thrown2", "Combat RightPistol");
    tram.frames = 3;
    tram.to_state = "Crouch";
    tram.first_level = 4;
    tram.shortcuts = {"RunStart"};
    tram.keys = {"<EKey>2 0 0 0</EKey><EKey>1 0 90 0</EKey>", "<EKey>2 90 90 0</EKey><EKey>1 90 90 0</EKey>"};
    std::string ring;
    for (int step = 0; step < 36; ++step) {
        ring += element("Length", std::to_string(step));
    }
    const std::string position = "<Position><Height>17.5</Height><YOffset>-0.25</YOffset></Position>";
    tram.parts["Flags"] = "BlockLow Attack Atomic ThrowSource";
    tram.parts.insert(
        {{"Atomic", "<Start>1</Start><End>2</End>"},
         {"Invulnerable", "<Start>1</Start><End>1</End>"},
         {"Overlay", "<UsedBones>Pelvis Head</UsedBones><ReplacedBones>Head</ReplacedBones>"},
         {"DirectAnimations", "<Link/><Link>TRAMnext</Link>"},
         {"Pause", "<Hard>7</Hard><Soft>8</Soft>"},
         {"Interpolation", "<End>5</End><Max>6</Max>"},
         {"FinalRotation", "180"},
         {"Direction", "Left"},
         {"Vocalization", "9"},
         {"ActionFrame", "2"},
         {"Impact", "sixteen_letters_"},
         {"Particles", "<Particle><Start>1</Start><End>2</End><Bone>Head</Bone><Name>glow</Name></Particle>"},
         {"MotionBlur", "<MotionBlur><Bones>LeftFoot</Bones><Start>0</Start><End>1</End><Lifetime>3</Lifetime>"
                        "<Alpha>200</Alpha><Interval>2</Interval></MotionBlur>"},
         {"Footsteps", "<Footstep><Frame>0</Frame><Type>Right</Type></Footstep>"},
         {"Sounds", "<Sound><Name>grunt</Name><Start>1</Start></Sound>"},
         {"Heights", "<Height>9</Height><Height>8</Height><Height>7</Height>"},
         {"Velocities", "<Velocity>1 2</Velocity><Velocity>0.5 0</Velocity><Velocity>0 -1</Velocity>"},
         {"PositionOffset", "<X>-0.5</X><Z>0.25</Z>"},
         {"Positions", position + position + position},
         {"SelfDamage", "<Damage><Points>11</Points><Frame>2</Frame></Damage>"},
         {"Attacks", "<Attack><Start>1</Start><End>2</End><Bones>LeftCalf LeftFoot</Bones><Flags>Unblockable Low"
                     "</Flags><Knockback>2.5</Knockback><HitPoints>20</HitPoints><HitType>HitBody</HitType>"
                     "<HitLength>13</HitLength><StunLength>14</StunLength><StaggerLength>15</StaggerLength><Extents>"
                     "<Extent><Angle>90</Angle><Length>6.5</Length><MinY>-1</MinY><MaxY>3</MaxY></Extent>"
                     "<Extent><Angle>270</Angle><Length>7</Length><MinY>1</MinY><MaxY>4</MaxY></Extent>"
                     "</Extents></Attack>"},
         {"AttackRing", ring}});
    return tram.xml();
}

/// One key of a turn about y.
std::string key_bytes(int size, float degrees) {
    const float y = std::sin(degrees * pi / 360);
    const float w = -std::cos(degrees * pi / 360);
    switch (size) {
    case 16: return packed(0.0F, y, 0.0F, w);
    case 8: return shorts(0, std::lround(y * 32767), 0, std::lround(w * 32767));
    case 4: return packed(u8{0}, static_cast<u8>(std::lround(y * 127)), u8{0}, static_cast<u8>(std::lround(w * 127)));
    default: return shorts(0, std::lround(degrees / 360 * 65535), 0);
    }
}

/// Adds the animation of full_xml(), and after it a placeholder for its link.
void add_full_tram(InstanceFile& file, std::uint32_t index, int key_size = 6, u16 damage = 20) {
    std::string data(0x180, '\0');
    const auto put = [&data](std::size_t at, const std::string& bytes) { data.replace(at, bytes.size(), bytes); };
    const auto part = [&](std::size_t at, const std::string& bytes) { put(at, packed(file.add_raw(bytes))); };
    const std::string junk = "\xAD\xDE";
    part(0x04, packed(9.0F, 8.0F, 7.0F));
    part(0x08, packed(1.0F, 2.0F, 0.5F, 0.0F, 0.0F, -1.0F));
    part(0x0C, packed(0b1100U, 2.5F, 0b101U) + shorts(damage, 1, 2, 77, 13, 14, 15, 0, 0) + junk);
    part(0x10, shorts(11, 2));
    part(0x14, packed(0b1000U) + shorts(0, 1) + packed(u8{3}, u8{200}, u8{2}, u8{0xDE}));
    part(0x18, shorts(8, 4) + packed(1U));
    part(0x1C, packed(1.0F, 0.0F, 8.0F, pi, 12.0F, u16{97}));
    part(0x20, shorts(0, 2));
    part(0x24, shorts(1, 2, 10) + junk + fixed_field("glow", 14) + junk);
    part(0x28, shorts(-50, 25, 1750, -25, 50, 225, 1750, -25, 100, 225, 1750, -25));
    const std::string still = key_bytes(key_size, 0);
    const std::string thigh = key_size == 6 ? shorts(16384, 16384, 0) : still;
    std::string offsets;
    std::string streams;
    for (int bone = 0; bone < 19; ++bone) {
        offsets += shorts(38 + streams.size());
        streams += (bone == 1 ? thigh : still) + '\2' +
                   (bone == 0   ? key_bytes(key_size, 90)
                    : bone == 1 ? thigh
                                : still);
    }
    part(0x30, fixed_field("grunt", 32) + shorts(1));
    part(0x134, shorts(1, 16384, 650) + junk + shorts(-100, 300, 2, 49151, 700) + junk + shorts(100, 400));
    part(0x2C, offsets + streams);
    put(0x34, packed(0x8099U, 0U, InstanceFile::link_to(index + 1), 0x401U, 0x400U, pi) + shorts(3, 9));
    for (std::size_t step = 0; step < 36; ++step) {
        put(0x5C + 4 * step, packed(static_cast<float>(step)));
    }
    put(0x130, packed(2U));
    put(0x138, "sixteen_letters_" + shorts(7, 8) + packed(1U));
    put(0x156, shorts(60, key_size, 106, 106, 7, 19, 19, 3, 3, 0x0A00, 0, 1, 2, 5, 6, 2, 4) + std::string(8, '\1'));
    file.add("TRAM", "TRAMfull", data);
    file.add("TRAM", "TRAMnext", "");
}

InstanceFile full_oni(int key_size = 6) {
    InstanceFile file;
    add_full_tram(file, 0, key_size);
    return file;
}

/// Of the field that leads to the keys, in a file of one TRAM.
std::string rotations_offset(const InstanceFile& file) {
    return std::to_string(file.oni().size() - file.raw().size() - 0x180 + 0x2C);
}

std::string counted_array(int count, const std::string& items) {
    return std::string(0x16, '\0') + shorts(count) + items;
}

/// Adds a TRCM at `index`: a root with two children, the first `thigh` from it.
void add_body(InstanceFile& file, std::uint32_t index, float thigh) {
    file.add("TRCM", "",
             fixed_field(packed(0U, u16{3}), 0x58) +
                 packed(InstanceFile::link_to(index + 1), InstanceFile::link_to(index + 2)));
    file.add("TRTA", "", counted_array(3, packed(0.0F, 0.0F, 0.0F, thigh, 0.0F, 0.0F, 0.0F, 2.0F, 0.0F)));
    file.add("TRIA", "", counted_array(3, packed(std::array<u8, 12>{0, 1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0})));
}

/// The least detailed of its five bodies differs from the others.
InstanceFile body_set() {
    InstanceFile file;
    const std::uint32_t fine = InstanceFile::link_to(4);
    file.add("TRBS", "TRBSbody", packed(InstanceFile::link_to(1), fine, fine, fine, fine));
    add_body(file, 1, 5);
    add_body(file, 4, 1);
    return file;
}

/// A TRAC that lists TRAMfull, and an entry whose link is 0.
InstanceFile level(u16 damage = 20) {
    InstanceFile file;
    file.add("TXMP", "TXMPwall", "pixels");
    file.add("TRAC", "TRACset",
             counted_array(2, shorts(30, 0, 0, 0) + packed(InstanceFile::link_to(2)) + shorts(100, 0, 0, 0, 0, 0)));
    add_full_tram(file, 2, 6, damage);
    return file;
}

void write_level(const Workspace& workspace, const std::string& stem, const InstanceFile& file) {
    workspace.write(stem + ".dat", file.dat());
    workspace.write(stem + ".raw", file.raw());
}

json pose_at(const Workspace& workspace, const std::string& seconds) {
    return workspace.json({"sample", "out.animpack", "TRAMfull", "--time", seconds}).at("tracks");
}

TEST_CASE("Every part of a TRAM is kept, from each of its forms") {
    const Workspace workspace;
    const std::string form = GENERATE("xml", "oni", "dat");
    INFO(form);
    if (form == "dat") {
        write_level(workspace, "level1_Final", level());
    } else {
        workspace.write("TRAMfull." + form, form == "xml" ? full_xml() : full_oni().oni());
    }
    CHECK(workspace.findings({"."}).size() == (form == "dat" ? 1 : 0)); // TRACset has no victim for the throw.
    const json motion = workspace.assets({".", "--tolerance", "0", "--root-motion", "none"}).at("TRAMfull");
    check_holds(motion, json::parse(R"({
        "kind": "motion", "ticks": 3, "duration_s": 0.05, "flags": ["interruptable", "cancelable", "blocks_low"],
        "windows": [{"ticks": [1, 2], "set": ["invincible"]}, {"ticks": [1, 3], "clear": ["cancelable"]}],
        "attacks": [{"ticks": [1, 3], "damage": 20, "knockback": 2.5, "flags": ["Unblockable", "Low"],
                     "hit_type": "HitBody", "stun_ticks": 13, "block_stun_ticks": 14, "stagger_ticks": 15,
                     "bones": ["LeftCalf", "LeftFoot"],
                     "extents": [{"angle": 1.5708, "length": 6.5, "min_y": -1, "max_y": 3},
                                 {"angle": 4.7124, "length": 7, "min_y": 1, "max_y": 4}]}],
        "events": [{"type": "footstep", "tick": 0, "value": 2}, {"type": "sound", "tick": 1, "name": "grunt"},
                   {"type": "particle", "tick": 1, "last_tick": 2, "name": "glow", "value": 10},
                   {"type": "self_damage", "tick": 2, "value": 11}, {"type": "action", "tick": 2}],
        "move": {"type": "ThrowForwardPunch", "from_state": "Standing", "to_state": "Crouch",
                 "variant": ["Combat", "RightPistol"], "first_level": 4,
                 "shortcuts": [{"from_state": "RunStart", "blend_ticks": 4, "replaces_atomic": true}]},
        "follow_ups": ["TRAMnext"],
        "throw": {"offset": [1, 0, 8], "angle": 3.1416, "distance": 12, "target_type": "Thrown2"},
        "oni": {"flags": ["BlockLow", "Attack", "Atomic", "ThrowSource"], "aiming_type": "ThrowForwardPunch",
                "atomic": [1, 2], "used_bones": ["Pelvis", "Head"], "replaced_bones": ["Head"], "pause": [7, 8],
                "blend": [5, 6], "final_rotation": 3.1416, "direction": "Left", "vocalization": 9,
                "impact": "sixteen_letters_", "position_offset": [-0.5, 0.25], "attack_ring": [0, 1, 2, 3],
                "body_extents": [[17.5, -0.25], [17.5, -0.25], [17.5, -0.25]],
                "blurs": [{"bones": ["LeftFoot"], "frames": [0, 1], "lifetime": 3, "alpha": 200,
                           "interval": 2}]}})"));
    CHECK(motion.at("oni").at("attack_ring").at(35) == 35);
    CHECK(motion.at("tracks").size() == 19);
    // qx * qy of two quarter turns is (1, 1, 1, 1) / 2; the other order would make z negative.
    check_holds(pose_at(workspace, "0.0166667"), json::parse(R"([
        {"rotation": [0, 0.3827, 0, 0.9239], "translation": [1, 8, 2]}, {"rotation": [0.5, 0.5, 0.5, 0.5]}])"));
    check_holds(pose_at(workspace, "0.05"),
                json::parse(R"([{"rotation": [0, 0.7071, 0, 0.7071], "translation": [1.5, 7, 1]}])"));
}

TEST_CASE("Oni's quaternion keys have the opposite w, in every size") {
    const Workspace workspace;
    if (const int size = GENERATE(0, 4, 8, 16); size > 0) {
        workspace.write("TRAMfull.oni", full_oni(size).oni());
    } else {
        workspace.write("TRAMfull.xml",
                        replaced(full_xml(), "<EKey>1 0 90 0</EKey>", "<QKey>1 0 .7071 0 -.7071</QKey>"));
    }
    workspace.build({"."});
    check_holds(pose_at(workspace, "0.05"), json::parse(R"([{"rotation": [0, 0.7071, 0, 0.7071]}])"));
}

TEST_CASE("A key that lasts no frames gives way to the next, in bytes as in XML") {
    const Workspace workspace;
    std::string bytes = full_oni().oni();
    // The file ends with the last bone's two keys and the gap between them.
    workspace.write("TRAMfull.oni", bytes.insert(bytes.size() - 13, key_bytes(6, 90) + '\0'));
    workspace.build({"."});
    check_holds(pose_at(workspace, "0").at(18), json::parse(R"({"rotation": [0, 0, 0, 1]})"));
}

TEST_CASE("A TRBS gives its finest body, and any level of detail that differs") {
    const Workspace workspace;
    workspace.write("TRBSbody.oni", body_set().oni());
    const json assets = workspace.assets({"."});
    CHECK(assets.size() == 2);
    check_holds(assets, json::parse(R"({
        "TRBSbody": {"bones": [{"name": "Pelvis", "parent": -1}, {"parent": 0, "position": [1, 0, 0]},
                               {"parent": 0, "position": [0, 2, 0]}]},
        "TRBSbody/detail-0": {"bones": [{"parent": -1}, {"position": [5, 0, 0]}]}})"));
}

TEST_CASE("An Oni body in XML hangs its shoulders from the neck") {
    const Workspace workspace;
    workspace.copy_in("examples/cast/oni/TRCMguard.xml", "TRCMguard.xml");
    const json bones = workspace.assets({"."}).at("TRCMguard").at("bones");
    std::vector<int> parents;
    for (const json& bone : bones) {
        parents.push_back(bone.at("parent"));
    }
    CHECK(parents == std::vector{-1, 0, 1, 2, 0, 4, 5, 0, 7, 8, 9, 9, 11, 12, 13, 9, 15, 16, 17});
    check_holds(bones.at(18), json::parse(R"({"name": "RightFist", "position": [-2, 0.5, 0]})"));
}

TEST_CASE("Of Oni's levels, the lowest one's instance wins") {
    const Workspace workspace;
    write_level(workspace, "level10_Final", level(99));
    write_level(workspace, "level2_Final", level());
    write_level(workspace, "level3_Final", level());
    workspace.write("animc.yaml", "sources: [.]\nrules: {throw-no-victim: off}\n");
    const std::size_t tram = level().dat().size() - 0x180;
    CHECK(workspace.findings({}) ==
          Words{"level10_Final.dat@" + std::to_string(tram) +
                ": warning: `TRAMfull` differs from the one in `level2_Final.dat`, which is used [oni-level-copy]"});
    const json assets = workspace.assets({});
    CHECK(assets.size() == 2);
    CHECK(assets.at("TRAMfull").at("attacks").at(0).at("damage") == 20);
    CHECK(assets.at("TRACset").at("moves").size() == 2); // from its own state and its shortcut's
    CHECK(assets.at("TRACset").at("moves").at(0).at("weight") == 30);
}

TEST_CASE("Oni's binary files that cannot be read say why") {
    const Workspace workspace;
    workspace.write("level1_Final.dat", level().dat());
    workspace.write("mac.dat", replaced(level().dat(), "13RV", "VR31"));
    workspace.write("persist.dat", "another program's data");
    workspace.write("TRAMfull.oni", full_oni(3).oni());
    CHECK(workspace.findings({"."}) ==
          Words{"TRAMfull.oni@" + rotations_offset(full_oni(3)) +
                    ": error: in TRAMfull, keys are 3 bytes long, where 4, 6, 8 and 16 are known [unsupported]",
                "level1_Final.dat@0: error: `level1_Final.raw` does not exist [missing-file]",
                "mac.dat@0: error: this is a big-endian level file from a PowerPC Mac [unsupported]"});
}

TEST_CASE("A throw whose keys cannot be used is an error, and is not linked") {
    const Workspace workspace;
    workspace.write("TRAMfull.oni",
                    replaced(full_oni().oni(), packed(1.0F, 2.0F, 0.5F, 0.0F), packed(3e38F, 2.0F, 3e38F, 0.0F)));
    CHECK(workspace.findings({"."}) ==
          Words{"TRAMfull.oni@" + rotations_offset(full_oni()) +
                ": error: track `Pelvis` of `TRAMfull` has a key that is infinite or not a number [malformed]"});
}

TEST_CASE("Bodies that share their parts cannot fill the memory") {
    constexpr std::size_t parts = 60'000;
    InstanceFile file;
    const std::uint32_t body = InstanceFile::link_to(1);
    const std::string body_set = packed(body, body, body, body, body);
    file.add("TRBS", "TRBSa", body_set);
    file.add("TRCM", "", std::string(0x58, '\0') + packed(InstanceFile::link_to(2), InstanceFile::link_to(3)));
    file.add("TRTA", "", counted_array(parts, std::string(12 * parts, '\0')));
    file.add("TRIA", "", counted_array(parts, std::string(4 * parts, '\0')));
    for (int copy = 0; copy < 1000; ++copy) {
        file.add("TRBS", "", body_set);
    }
    const Workspace workspace;
    const std::string bytes = file.oni();
    workspace.write("TRBSa.oni", bytes);
    // The limit is just over 2,000,000 records, so the 17th body passes it with its parts.
    CHECK(workspace.findings({"."}) ==
          Words{"TRBSa.oni@" + std::to_string(bytes.rfind(shorts(parts) + std::string(4 * parts, '\0'))) +
                ": error: shared data expands past the limit of " + std::to_string(1'000'000 + bytes.size()) +
                " records [over-limit]"});
}

TEST_CASE("A .oni that is cut short anywhere is refused") {
    CHECK(shortest_sound_prefix("TRAMfull.oni", full_oni().oni()) == full_oni().oni().size());
    const std::string body = body_set().oni();
    CHECK(shortest_sound_prefix("TRBSbody.oni", body) == body.size() - body_set().raw().size());
}

TEST_CASE("A level whose .dat or .raw is cut short is refused, or loses only padding") {
    const InstanceFile file = level();
    const std::string& raw = file.raw();
    const std::string dat = file.dat();
    CHECK(shortest_sound_prefix("level1_Final.dat", dat, {{"level1_Final.raw", raw}}) == dat.size());
    const auto with_raw = [&](std::string_view part) {
        return compiled("level1_Final.dat", dat, {{"level1_Final.raw", part}});
    };
    CHECK(shortest_sound_prefix(raw, with_raw) + 32 > raw.size());
}

TEST_CASE("Oni's XML gives the same asset however it is saved") {
    const Workspace workspace;
    const std::string clean = full_xml();
    workspace.write("clean/TRAMfull.xml", clean);
    std::string utf16 = "\xFF\xFE";
    for (const char c : replaced(clean, "utf-8", "utf-16")) {
        utf16 += {c, '\0'};
    }
    const std::vector<std::pair<std::string, std::string>> files{
        {"windows/TRAMfull.XML", "\xEF\xBB\xBF" + with_crlf(clean)},
        {"wide/TRAMfull.xml", utf16},
        {"no tag é/full.xml", clean},
        {"escaped/TRAM%66ull.xml", clean},
        {"comment/TRAMfull.xml", replaced(clean, "2 90 90 0", "\n 2\t90 <!-- x --> 90 0\n")},
        {"turns/TRAMfull.xml", replaced(clean, "1 0 90 0", "1 0 -270 0")},
        {"case/TRAMfull.xml", replaced(clean, "Combat RightPistol", "rightpistol  COMBAT")},
        {"numbers/TRAMfull.xml", replaced(replaced(clean, "Combat RightPistol", "2560"), "Crouch", "19")},
        {"bare/TRAMfull.xml", replaced(clean, "TRAMnext", "next")},
        {"old/TRAMfull.xml",
         replaced(replaced(clean, "<AttackRing>", "<HorizontalExtents>"), "</AttackRing>", "</HorizontalExtents>")},
        {"attributes/TRAMfull.xml",
         replaced(clean, "<Footstep><Frame>0</Frame><Type>Right</Type>", R"(<Footstep Frame="0" Type="Right">)")}};
    const json expected = workspace.assets({"clean"});
    const json pose = pose_at(workspace, "0.03");
    for (const auto& [file, text] : files) {
        INFO(file);
        workspace.write(file, text);
        CHECK(workspace.findings({file}) == Words{});
        CHECK(workspace.assets({file}) == expected);
        check_holds(pose_at(workspace, "0.03"), pose);
    }
}

TEST_CASE("A TRAC refers to animations by name, by path or by id") {
    const Workspace workspace;
    const std::string tram = Tram{}.xml();
    const std::size_t start = tram.find("<Animation>");
    const std::string inlined = replaced(tram.substr(start), "<Animation>", R"(<Animation id="7">)");
    workspace.write(
        "TRACset.xml",
        replaced(trac_xml("tracbase.XML", {{"one"}, {R"(mes coups\tramÉTÉ two.XML)"}, {"#7"}}), "</Oni>\n", inlined));
    workspace.write("TRACbase.xml", trac_xml("", {{R"(C:\Oni\mod\TRAMone.xml)"}}));
    workspace.write("TRAMone.xml", tram);
    workspace.write("Mes Coups/TRAMÉTÉ Two.xml", tram);
    CHECK(workspace.findings({"TRACset.xml"}) == Words{});
    check_holds(workspace.assets({"TRACset.xml"}).at("TRACset"), json::parse(R"({"parent": "TRACbase", "moves": [
        {"motion": "TRAMone"}, {"motion": "TRAMÉTÉ Two"}, {"motion": "TRACset/TRAM-1"},
        {"motion": "TRAMone", "generation": 1}]})"));
}

} // namespace
} // namespace animc::test
