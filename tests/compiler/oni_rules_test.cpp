// What is wrong with one Oni file, or with the links between them.
#include "tests/support/expected.hpp"
#include "tests/support/oni_files.hpp"

namespace animc::test {
namespace {

struct Mistake {
    std::string text, place, finding;
};

void check_mistakes(const std::string& file, const std::vector<Mistake>& mistakes) {
    const Workspace workspace;
    for (const auto& [text, place, finding] : mistakes) {
        workspace.write(file, text);
        CHECK(workspace.findings({file}) == Words{finding_at(workspace, file, place, finding)});
        if (finding.starts_with("warning")) {
            workspace.build({file});
            CHECK(workspace.animc({"verify", "out.animpack"}).status == 0);
        }
    }
}

std::string with_part(const std::string& name, const std::string& content) {
    return Tram{.parts = {{name, content}}}.xml();
}

std::string with_attack(int start, int end, int extent_count) {
    std::string extents;
    for (; extent_count > 0; --extent_count) {
        extents += "<Extent><Angle>0</Angle><Length>5</Length><MinY>0</MinY><MaxY>1</MaxY></Extent>";
    }
    return with_part("Attacks",
                     element("Attack", element("Start", std::to_string(start)) + element("End", std::to_string(end)) +
                                           "<Bones>Head</Bones><Flags/><Knockback>0</Knockback><HitPoints>1</HitPoints>"
                                           "<HitType>HitBody</HitType><HitLength>0</HitLength><StunLength>0"
                                           "</StunLength><StaggerLength>0</StaggerLength>" +
                                           element("Extents", extents)));
}

TEST_CASE("A TRAM with more attacks or particles than the game holds is kept, with a warning") {
    const std::string one = with_attack(0, 0, 1);
    const std::size_t start = one.find("<Attack>");
    const std::string attack = one.substr(start, one.find("</Attacks>") - start);
    std::string particles;
    for (int count = 0; count < 16; ++count) {
        particles += "<Particle><Start>0</Start><End>1</End><Bone>Head</Bone><Name>glow</Name></Particle>";
    }
    const std::string last_attack = "<Attack >" + attack.substr(std::string_view("<Attack>").size());
    const std::string last_particle =
        "<Particle ><Start>0</Start><End>1</End><Bone>Head</Bone><Name>a</Name></Particle>";
    check_mistakes("TRAMx.xml",
                   {{with_part("Attacks", attack + attack + last_attack), "<Attack ><Start>^",
                     "warning: TRAMx has 3 attacks, and the game has room for 2; the pack keeps all [irregular]"},
                    {with_part("Particles", particles + last_particle), "<Particle ><Start>^",
                     "warning: TRAMx has 17 particles, and the game has room for 16; the pack keeps all [irregular]"}});
}

TEST_CASE("A TRAM's counts must agree") {
    check_mistakes(
        "TRAMx.xml",
        {{with_part("Heights", "<Height>9</Height>"), "<^Heights",
          "error: TRAMx has 1 height for 2 frames [oni-frame-count]"},
         {with_part("Positions", "<Position><Height>1</Height><YOffset>0</YOffset></Position>"), "<^Positions",
          "error: TRAMx has 1 position for 2 frames [oni-frame-count]"},
         {Tram{.keys = {"<EKey>2 0 0 0</EKey><EKey>1 0 0 0</EKey>"}}.xml(), "<^Bone>",
          "error: the keys of Pelvis in TRAMx add up to 3 frames, but there are 2 [oni-frame-count]"},
         {Tram{.keys = {"<EKey>2 0 0 0</EKey>"}}.xml(), "<^Bone>",
          "error: the last key of Pelvis in TRAMx lasts 2 frames, but must last 1 [oni-frame-count]"},
         {Tram{.frames = 0}.xml(), "<^Animation>",
          "error: TRAMx has 0 frames at 60 a second, and needs 1 to 65535 [oni-frame-count]"},
         {Tram{.bones = 1}.xml(), "<^Bone>",
          "warning: TRAMx has 1 bone, where Oni's characters have 19 [oni-bone-count]"},
         {with_attack(0, 1, 1), "<Attack><Start>^",
          "warning: the attack of TRAMx on frames 0 to 1 has 1 extent, and needs one for each frame "
          "[oni-extent-count]"},
         {with_attack(1, 1, 2), "<Attack><Start>^",
          "warning: the attack of TRAMx on frames 1 to 1 has 2 extents, and needs one for each frame "
          "[oni-extent-count]"},
         {with_part("AttackRing", "<Length>1</Length>"), "<^AttackRing",
          "error: <AttackRing> needs 36 lengths, one for every 10 degrees, and has 1 [malformed]"},
         {Tram{.keys = {"<QKey>1 0 0 0 0</QKey><QKey>1 0 0 0 -1</QKey>"}}.xml(), "<^Animation>",
          "warning: `TRAMx` has 1 rotation whose length is off by more than 1%, now normalised [repaired-keys]"}});
}

TEST_CASE("What lies outside a TRAM is a warning") {
    const auto late = [](const std::string& what) {
        return "warning: " + what +
               " starts on frame 2, but TRAMx has only 2 frames, so it never happens [outside-animation]";
    };
    const std::string overlong =
        "warning: an attack lasts until frame 3, but TRAMx has only 2 frames [outside-animation]";
    check_mistakes(
        "TRAMx.xml",
        {{with_part("Sounds", "<Sound><Name>a</Name><Start>2</Start></Sound>"), "<Start>^2", late("a sound")},
         {with_part("Footsteps", "<Footstep><Frame>2</Frame><Type>Left</Type></Footstep>"), "<Frame>^",
          late("a footstep")},
         {with_part("SelfDamage", "<Damage><Points>1</Points><Frame>2</Frame></Damage>"), "<Frame>^",
          late("self damage")},
         {with_part("Particles", "<Particle><Start>2</Start><End>3</End><Bone>Head</Bone><Name>a</Name></Particle>"),
          "<Start>^2", late("a particle")},
         {with_part("ActionFrame", "2"), "<ActionFrame>^", late("the action")},
         {with_part("Invulnerable", "<Start>2</Start><End>1</End>"), "<Start>^2", late("invulnerability")},
         {with_attack(2, 3, 0), "<Start>^2", late("an attack")},
         {with_attack(1, 3, 3), "<Start>^1", overlong},
         {with_attack(1, 3, 1), "<Start>^1", overlong},
         {Tram{.parts = {{"Flags", "Atomic"}, {"Atomic", "<Start>1</Start><End>0</End>"}}}.xml(), "<Start>^1",
          "warning: the atomic part of TRAMx ends on frame 0, before it starts on 1, so it never happens "
          "[outside-animation]"}});
}

TEST_CASE("A throw's own values are checked") {
    check_mistakes("TRAMx.xml",
                   {{throw_tram(-12).xml(), "<Distance>^",
                     "warning: the distance -12 reaches as far as 12 [throw-negative-distance]"},
                    {throw_tram(24.5).xml(), "<Distance>^",
                     "warning: the distance is 24.5, but no throw reaches beyond 24 [throw-beyond-range]"},
                    {replaced(throw_tram(24).xml(), "3.1415927", "180"), "<Angle>^",
                     "warning: the angle 180 looks like degrees, but is read as radians [throw-angle-in-degrees]"},
                    {Tram{.type = "RunThrowBackwardKick"}.xml(), "<Type>^",
                     "warning: TRAMx is marked as a throw, but has no ThrowSource data [throw-without-record]"}});
}

TEST_CASE("Mistakes in Oni's XML are named") {
    const std::string clean = Tram{}.xml();
    check_mistakes("TRAMx.xml",
                   {{with_part("Flags", "Atomic, NoTurn"), "<Flags>^",
                     "warning: OniSplit refuses commas between the names in <Flags> [irregular]"},
                    {replaced(clean, "<Sounds></Sounds>", "<Noises/>"), "<^Noises",
                     "warning: <Noises> is read as <Sounds>, which belongs here [irregular]"},
                    {Tram{.from_state = "Standnig"}.xml(), "<FromState>^",
                     "error: `Standnig` is not a name that Oni knows here; did you mean `Standing`? [malformed]"},
                    {with_part("Flags", "Atomic\u00A0NoTurn"), "<Flags>^",
                     "error: `Atomic\u00A0NoTurn` is not a name that Oni knows here; it holds a no-break space "
                     "[malformed]"},
                    {with_part("FinalRotation", "1,5"), "<FinalRotation>^",
                     "error: <FinalRotation> must hold 1 number, written with a point and parted by spaces, not commas "
                     "[malformed]"},
                    {with_part("Invulnerable", "<Start>300</Start><End>0</End>"), "<Start>^300",
                     "error: <Start> must be a whole number from 0 to 255 [malformed]"},
                    {Tram{.keys = {"<EKey>256 0 0 0</EKey>"}}.xml(), "<EKey>^",
                     "error: a key must last a whole number of frames up to 255, not 256 [malformed]"},
                    {with_part("SelfDamage", "<Damage>12<Points>1</Points><Frame>0</Frame></Damage>"), "<Damage>^",
                     "error: <Damage> holds elements, not text [malformed]"},
                    {with_part("Pause", "<Hard>0</Hard>7<Soft>0</Soft>"), "</Hard>^",
                     "error: <Pause> holds elements, not text [malformed]"},
                    {replaced(Tram{.shortcuts = {"Crouch"}}.xml(), ">yes<", ">Yes<"), "^Yes",
                     "warning: OniSplit reads all but `yes` as `no`, and so does animc [irregular]"},
                    {with_part("Pause", "<Hard>0</Hard>"), "<^Pause", "error: <Pause> lacks <Soft> [malformed]"},
                    {with_part("DirectAnimations", "<Link/><Link/><Link/>"), "<^Direct",
                     "error: <DirectAnimations> has 3 links, and Oni has room for 2 [malformed]"}});
}

TEST_CASE("An Oni body's links are checked") {
    const Workspace workspace;
    const std::string clean = workspace.read(ANIMC_SOURCE_DIR "/examples/cast/oni/TRCMguard.xml");
    check_mistakes(
        "TRCMx.xml",
        {{replaced(clean, "<Parent>17", "<Parent> 16"), "<Parent> ^16",
          "warning: part 18 of TRCMx names 16 as its parent, but the links make it 17, which wins [oni-body-parent]"},
         {replaced(clean, "<Child>18", "<Child>0"), "<Parent>^17",
          "warning: no child or sibling link of TRCMx leads to part 18, so it is a second root [oni-body-parent]"},
         {replaced(clean, "<Child>18", "<Child>19"), "<Parent>^16",
          "error: the children of part 17 of TRCMx lead to part 19, which does not exist [malformed]"},
         {replaced(clean, "<Child>18", "<Child>16"), "<Parent>^16",
          "error: the children of part 17 of TRCMx lead to part 16, which already has a parent [malformed]"},
         {replaced(clean, "<Vector3>0 0 0</Vector3>", ""), "<^TRCM",
          "error: TRCMx has 19 parts and 18 translations [malformed]"},
         {R"(<Oni><TRBS id="0"><Elements><Link>x.dae</Link></Elements></TRBS></Oni>)", "<Link>^",
          "error: `x.dae` does not exist [missing-file]"}});
}

TEST_CASE("A TRAC's parent is checked") {
    check_mistakes("TRACx.xml",
                   {{trac_xml("TRACother", {}), "^TRACother",
                     "warning: TRACx inherits from TRACother, which is not among the sources [oni-missing-parent]"},
                    {trac_xml("TRACx", {}), "^TRACx", "error: a moveset is its own ancestor: TRACx -> TRACx [cycle]"},
                    {replaced(trac_xml("", {}), "<ParentCollection></ParentCollection>", "<Parent/>"), "<^Parent",
                     "warning: <Parent> is read as <ParentCollection>, which belongs here [irregular]"}});
}

TEST_CASE("A cycle of TRACs is printed once, without those that only lead into it") {
    const Workspace workspace;
    for (const auto& [name, parent] : {std::pair("a", "b"), {"b", "c"}, {"c", "a"}, {"d", "a"}}) {
        workspace.write(name + std::string(".xml"), trac_xml(parent, {}));
    }
    CHECK(workspace.findings({"."}) ==
          Words{"a.xml:4:19: error: a moveset is its own ancestor: TRACa -> TRACb -> TRACc -> TRACa [cycle]"});
}

TEST_CASE("A TRAC builds without an animation that does not exist") {
    const Workspace workspace;
    workspace.write("TRACset.xml", trac_xml("", {{"TRAMstand"}, {"TRAMstnad"}}));
    workspace.write("TRAMstand.xml", Tram{}.xml());
    workspace.write("TXMPwall.xml", R"(<Oni><TXMP id="0"/></Oni>)");
    CHECK(workspace.findings({"."}) ==
          Words{finding_at(workspace, "TRACset.xml", "^TRAMstnad",
                           "warning: TRACset lists TRAMstnad, which is not among the sources, so the entry is dropped; "
                           "did you mean `TRAMstand`? [oni-missing-animation]")});
    CHECK(workspace.assets({"."}).at("TRACset").at("moves").size() == 1);
}

} // namespace
} // namespace animc::test
