// From a DFF to skeletons.
#include "tests/support/in_process.hpp"
#include "tests/support/near.hpp"
#include "tests/support/packed.hpp"
#include "tests/support/renderware_files.hpp"
#include "tests/support/workspace.hpp"

#include <fmt/core.h>

#include <cstring>

namespace animc::test {
namespace {

using nlohmann::json;

constexpr std::uint32_t pop = 1;
constexpr std::uint32_t push = 2;

json assets_of(const std::string& bytes) {
    const Workspace workspace;
    workspace.write("m.dff", bytes);
    return workspace.assets({"m.dff"});
}

json bones_of(const DffClump& clump) {
    return assets_of(dff_file(clump)).at("m/skeleton").at("bones");
}

Words findings_of(const std::string& bytes) {
    const Workspace workspace;
    workspace.write("m.dff", bytes);
    return workspace.findings({"m.dff"});
}

/// One field of every bone, as JSON text.
std::string column(const json& bones, const char* field) {
    json values = json::array();
    for (const json& bone : bones) {
        values.push_back(bone.at(field));
    }
    return values.dump();
}

/// Bones named a, b, c and so on, with the ids 0, 1, 2, each 1 along X from its parent frame.
DffClump rig(const std::vector<std::int32_t>& frame_parents, const std::vector<std::uint32_t>& flags) {
    DffClump clump;
    for (std::size_t bone = 0; bone < flags.size(); ++bone) {
        const auto id = static_cast<std::int32_t>(bone);
        clump.frames.push_back({{static_cast<char>('a' + id)}, frame_parents[bone], moved_by(1, 0, 0), id});
        clump.frames[0].nodes.push_back({id, flags[bone]});
    }
    return clump;
}

/// The finding that is expected at a node of the first hierarchy.
std::string at_node(const DffClump& clump, std::size_t node, std::string_view finding) {
    const std::size_t table = dff_file(clump).find(packed(count_of<int>(clump.frames[0].nodes), 0, 36)) + 12;
    return fmt::format("m.dff@{}: {}", table + 12 * node, finding);
}

std::string at_frame(std::size_t frame, std::string_view finding) {
    constexpr std::size_t first_frame = 12 + 24 + 12 + 12 + 4;
    return fmt::format("m.dff@{}: {}", first_frame + 56 * frame, finding);
}

/// Changes the size of the first chunk of a type that lies after a place.
std::string resized(std::string bytes, std::uint32_t type, std::int32_t change, std::size_t after = 0) {
    while (bytes.compare(after, 4, packed(type)) != 0 || bytes.compare(after + 8, 4, packed(DffClump{}.stamp)) != 0) {
        ++after;
    }
    std::int32_t size = 0;
    std::memcpy(&size, &bytes[after + 4], sizeof size);
    return bytes.replace(after + 4, 4, packed(size + change));
}

} // namespace

TEST_CASE("a skinned model gives its bones in the node table's order", "[renderware]") {
    const json skeleton = assets_of(dff_file(dummy_model())).at("m/skeleton");
    const json& bones = skeleton.at("bones");
    CHECK(skeleton.at("skinned") == true);
    CHECK(column(bones, "name") == R"(["Root","Spine","Head","R UpperArm","R Hand"])");
    CHECK(column(bones, "id") == "[0,2,5,22,24]");
    CHECK(column(bones, "parent") == "[-1,0,1,1,3]");
    check_near(bones[4].at("position"), {0.75, 0, 1.5});
    check_near(bones[4].at("translation"), {0.5, 0, 0});
    CHECK(bones[4].at("inverse_bind") == json(moved_by(-0.75F, 0, -1.5F)));
}

TEST_CASE("every version and skin layout gives the same skeleton", "[renderware]") {
    const json expected = assets_of(dff_file(dummy_model()));
    for (const std::uint32_t stamp : {0x302U, 0x304U, 0x310U, 0x0800FFFFU, 0x0C02FFFFU, 0x1003FFFFU, 0x1005FFFFU,
                                      0x1400FFFFU, 0x1800FFFFU, 0x1C020001U, 0x1C02000AU}) {
        DffClump clump = dummy_model();
        clump.stamp = stamp;
        INFO(stamp);
        CHECK(assets_of(dff_file(clump)) == expected);
    }
    for (const SkinLayout layout : {SkinLayout::old, SkinLayout::playstation2, SkinLayout::xbox, SkinLayout::mobile}) {
        DffClump clump = dummy_model();
        clump.meshes[0].layout = layout;
        INFO(static_cast<int>(layout));
        CHECK(assets_of(dff_file(clump)) == expected);
    }
}

TEST_CASE("the irregularities of real models change nothing and are not reported", "[renderware]") {
    const std::string clean = dff_file(dummy_model());
    DffClump several_meshes = dummy_model();
    several_meshes.meshes = {{}, several_meshes.meshes[0], several_meshes.meshes[0]};
    DffClump odd_names = dummy_model();
    odd_names.frames[2].name += std::string("\0junk", 5);
    odd_names.frames[3].named_in_user_data = true;
    const std::map<std::string, std::string> forms{
        {"sector fill", fixed_field(clean, 4096)},
        {"stale bytes", clean + "exported by some tool, long ago"},
        {"leading dictionary", rw_chunk(0x2B, rw_chunk(1, packed(0))) + clean},
        {"locked", resized(clean, 1, 0x01000000)},
        {"short clump", resized(clean, 0x10, -12)},
        {"long clump", resized(clean, 0x10, 2048)},
        {"short frame list", resized(clean, 0x0E, -2)},
        {"short geometry list", resized(clean, 0x1A, -12)},
        {"short geometry", resized(clean, 0x0F, -12)},
        {"short node table", resized(clean, 0x11E, -12, clean.rfind(packed(0x11E), clean.find(packed(0, 36))))},
        {"extension short by 2", resized(clean, 3, -2, clean.find("Root"))},
        {"extension short by 12", resized(clean, 3, -12, clean.find("Root"))},
        {"padded extension", resized(clean, 3, 4, clean.find("Root")).insert(clean.find("Spine") + 5, 4, '\0')},
        {"several meshes", dff_file(several_meshes)},
        {"names cut by a NUL or in user data", dff_file(odd_names)}};
    const json expected = assets_of(clean);
    for (const auto& [trait, bytes] : forms) {
        INFO(trait);
        CHECK(findings_of(bytes).empty());
        CHECK(assets_of(bytes) == expected);
    }
}

TEST_CASE("push and pop flags give the parents", "[renderware]") {
    // Real files also push at the root, and set a bit that has no meaning.
    for (const DffClump& clump : {rig({-1, 0, 1, 0, 0}, {0, push, pop, push | pop, pop}),
                                  rig({-1, 0, 1, 0, 0}, {push, push, pop, push | pop, pop}),
                                  rig({-1, 0, 1, 0, 0}, {8, 8 | push, 8 | pop, 8 | push | pop, 8 | pop})}) {
        CHECK(findings_of(dff_file(clump)).empty());
        CHECK(column(bones_of(clump), "parent") == "[-1,0,1,0,0]");
    }
}

TEST_CASE("nodes find their frames by id, through frames that are no bones", "[renderware]") {
    constexpr Affine quarter_turn{{{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, 2}}};
    const json bones = bones_of({{{"holder", -1, moved_by(0, 0, 1), -1, {{7, 0}, {9, push | pop}, {8, pop}}},
                                  {"root", 0, moved_by(0, 0, 0), 7},
                                  {"plain", 1, quarter_turn},
                                  {"late", 2, moved_by(3, 0, 0), 8},
                                  {"early", 1, moved_by(4, 0, 0), 9}}});
    CHECK(column(bones, "name") == R"(["root","early","late"])");
    CHECK(column(bones, "parent") == "[-1,0,0]");
    check_near(bones[2].at("position"), {0, 3, 3});
    check_near(bones[2].at("translation"), {0, 3, 2});
    check_near(bones[2].at("rotation"), {0, 0, std::sqrt(0.5), std::sqrt(0.5)});
}

TEST_CASE("the skin gives the rest pose, where it differs from the frames", "[renderware]") {
    DffClump clump = rig({-1, 0}, {0, pop});
    constexpr Affine undoes_quarter_turn{{{0, -1, 0}, {1, 0, 0}, {0, 0, 1}, {0, 0, -5}}};
    clump.meshes = {{{undoes_quarter_turn, moved_by(0, -2, -5)}}};
    const json bones = bones_of(clump);
    check_near(bones[0].at("position"), {0, 0, 5});
    check_near(bones[1].at("position"), {0, 2, 5});
    check_near(bones[1].at("translation"), {2, 0, 0});
}

TEST_CASE("a tree of bare frames is a skeleton, with its names as they are", "[renderware]") {
    const std::string long_name(40, 'n');
    const json skeleton = assets_of(dff_file({{{" Pelvis ", -1, moved_by(0, 0, 1)},
                                               {"\xD0\xF3\xEA\xE0\t", 0, moved_by(2, 0, 0)},
                                               {"", -1},
                                               {long_name, 2}}}))
                              .at("m/skeleton");
    const json& bones = skeleton.at("bones");
    CHECK(skeleton.at("skinned") == false);
    CHECK(column(bones, "name") == R"([" Pelvis ","Ðóêà\t","",")" + long_name + "\"]");
    CHECK(column(bones, "parent") == "[-1,0,-1,2]");
    CHECK(column(bones, "id") == "[-1,-1,-1,-1]");
    check_near(bones[1].at("position"), {2, 0, 1});
}

TEST_CASE("each clump counts its own frames", "[renderware]") {
    const auto limb = [](const std::string& name, float length) {
        return dff_file(
            {{{name, -1, moved_by(0, 0, 0), 0, {{0, 0}, {1, pop}}}, {name + " tip", 0, moved_by(length, 0, 0), 1}}});
    };
    const std::string first = limb("arm", 1);
    const std::string both = first + limb("leg", 2);
    const json assets = assets_of(both);
    CHECK(column(assets.at("m/skeleton").at("bones"), "name") == R"(["arm","arm tip"])");
    CHECK(column(assets.at("m/skeleton-2").at("bones"), "name") == R"(["leg","leg tip"])");
    check_near(assets.at("m/skeleton-2").at("bones")[1].at("position"), {2, 0, 0});
    CHECK(findings_of(both.substr(0, first.size() + 50)) ==
          Words{fmt::format("m.dff@{}: warning: a clump that the file cuts short is left out [irregular]",
                            first.size())});
    CHECK(shortest_sound_prefix("m.dff", both) > first.find("arm tip"));
}

TEST_CASE("hierarchies that reuse ids each keep their own frames and skin", "[renderware]") {
    const Affine origin = moved_by(0, 0, 0);
    const std::vector<DffNode> nodes{{0, 0}, {1, pop}};
    const json assets =
        assets_of(dff_file({.frames = {{"hands"},
                                       {"left mesh", 0},
                                       {"right mesh", 0},
                                       {"left", 1, origin, 0, nodes},
                                       {"right", 2, origin, 0, nodes},
                                       {"right thumb", 4, origin, 1},
                                       {"left thumb", 3, origin, 1}},
                            .meshes = {{{origin, moved_by(-2, 0, 0)}, 2}, {{origin, moved_by(-1, 0, 0)}, 1}}}));
    CHECK(column(assets.at("m/skeleton").at("bones"), "name") == R"(["left","left thumb"])");
    CHECK(column(assets.at("m/skeleton-2").at("bones"), "name") == R"(["right","right thumb"])");
    check_near(assets.at("m/skeleton").at("bones")[1].at("position"), {1, 0, 0});
    check_near(assets.at("m/skeleton-2").at("bones")[1].at("position"), {2, 0, 0});
}

TEST_CASE("flags that give a second root or pop too much are reported", "[renderware][rules]") {
    const DffClump second_root = rig({-1, 0}, {push | pop, pop});
    CHECK(findings_of(dff_file(second_root)) ==
          Words{at_node(second_root, 1, "warning: the node flags make `b` a second root [rw-second-root]"),
                at_node(second_root, 1,
                        "warning: the parent of `b` is none by its flags and `a` by its frame; the frame wins, as "
                        "the model has no skin [rw-parent-mismatch]")});
    const DffClump underflow = rig({-1, 0, 0}, {0, pop, pop});
    const Words findings = findings_of(dff_file(underflow));
    CHECK(std::ranges::count(findings, at_node(underflow, 2,
                                               "error: `c` pops a parent, but none is left on the stack "
                                               "[rw-flag-underflow]")) == 1);
}

TEST_CASE("the flags win over the frames only in a skinned model", "[renderware][rules]") {
    DffClump clump = rig({-1, 0, 1}, {0, push | pop, pop});
    const std::string mismatch = "warning: the parent of `c` is `a` by its flags and `b` by its frame; the ";
    CHECK(findings_of(dff_file(clump)) ==
          Words{at_node(clump, 2, mismatch + "frame wins, as the model has no skin [rw-parent-mismatch]")});
    CHECK(column(bones_of(clump), "parent") == "[-1,0,1]");
    clump.meshes = {{std::vector(3, moved_by(0, 0, 0))}};
    CHECK(findings_of(dff_file(clump)) ==
          Words{at_node(clump, 2, mismatch + "flags win, as the model is skinned [rw-parent-mismatch]")});
    CHECK(column(bones_of(clump), "parent") == "[-1,0,0]");
}

TEST_CASE("a repeated id takes the next frame, and a node without one sits on its parent", "[renderware][rules]") {
    DffClump clump = rig({-1, 0, 1}, {0, 0, pop});
    clump.frames[0].nodes[2].id = 1;
    clump.frames[2].id = 1;
    CHECK(findings_of(dff_file(clump)) ==
          Words{at_node(clump, 2,
                        "warning: a second bone has the id 1, so tracks reach only one of them [rw-duplicate-id]")});
    CHECK(column(bones_of(clump), "name") == R"(["a","b","c"])");
    clump.frames[0].nodes[2].id = 7;
    CHECK(findings_of(dff_file(clump)) ==
          Words{at_node(clump, 2,
                        "warning: no frame in the hierarchy is left for the bone with id 7 [rw-node-without-frame]")});
    const json bones = bones_of(clump);
    CHECK(column(bones, "name") == R"(["a","b",""])");
    check_near(bones[2].at("position"), {2, 0, 0});
}

TEST_CASE("a skin that does not fit is left out", "[renderware][rules]") {
    const auto check_left_out = [](const std::vector<Affine>& skin, std::string_view reason) {
        DffClump clump = rig({-1, 0}, {0, pop});
        clump.meshes = {{skin}};
        const std::string bytes = dff_file(clump);
        CHECK(findings_of(bytes) ==
              Words{fmt::format("m.dff@{}: warning: {}, so the skin is left out [rw-skin-mismatch]",
                                bytes.find(packed(0x116)), reason)});
        const json skeleton = assets_of(bytes).at("m/skeleton");
        CHECK(skeleton.at("skinned") == false);
        check_near(skeleton.at("bones")[1].at("position"), {2, 0, 0});
    };
    check_left_out({moved_by(0, 0, 0)}, "the skin has 1 bone and the hierarchy 2");
    check_left_out({moved_by(0, 0, 0), Affine{}}, "the matrix of `b` cannot be inverted");
}

TEST_CASE("a skin of an unknown platform is refused", "[renderware][rules]") {
    DffClump clump = dummy_model();
    clump.meshes[0].layout = SkinLayout::mobile;
    std::string bytes = dff_file(clump);
    const std::size_t skin_data = bytes.find(packed(0x116)) + 12;
    CHECK(findings_of(bytes.replace(skin_data + 12, 4, packed(6))) ==
          Words{fmt::format("m.dff@{}: error: the skin is native to platform 6, which animc cannot read [unsupported]",
                            skin_data)});
}

TEST_CASE("frames that make no tree are errors", "[renderware][rules]") {
    CHECK(findings_of(dff_file({{{"hip", 1}, {"knee", 0}}})) ==
          Words{at_frame(0, "error: a bone is its own ancestor: hip -> knee -> hip [cycle]")});
    CHECK(findings_of(dff_file(rig({-1, 1}, {0, pop}))) ==
          Words{at_frame(1, "error: a bone is its own ancestor: b -> b [cycle]")});
    CHECK(findings_of(dff_file({{{"hip"}, {"knee", 2}}})) ==
          Words{at_frame(1, "error: a frame's parent is 2, but the clump has 2 frames [malformed]")});
    CHECK(findings_of(dff_file({{{"hip", -1, moved_by(NAN, 0, 0)}}})) ==
          Words{at_frame(0, "error: the transform of bone `hip` is infinite or not a number [malformed]")});
}

TEST_CASE("a clump holds a limited number of hierarchies", "[renderware][rules]") {
    DffClump clump;
    for (std::int32_t frame = 0; frame < 256; ++frame) {
        clump.frames.push_back({"", frame - 1, moved_by(1, 0, 0), frame, {{frame, pop}}});
    }
    CHECK(assets_of(dff_file(clump)).at("m/skeleton-256").at("bones").at(0).at("position") == json{256, 0, 0});
    clump.frames.push_back(clump.frames[0]);
    CHECK(findings_of(dff_file(clump)) ==
          Words{at_frame(0, "error: the clump has 257 hierarchies, past the limit of 256 [over-limit]")});
}

TEST_CASE("a .dff without a clump is left out of a folder", "[renderware][rules]") {
    const Workspace workspace;
    workspace.write("song.dff", "FRM8 and then a great deal of audio");
    CHECK(workspace.findings({"."}) ==
          Words{"song.dff@0: warning: the file is left out: it holds no RenderWare clump [skipped-file]"});
}

TEST_CASE("a model that is cut short is an error, unless only its last empty extension is gone", "[renderware]") {
    for (const SkinLayout layout :
         {SkinLayout::generic, SkinLayout::old, SkinLayout::playstation2, SkinLayout::xbox, SkinLayout::mobile}) {
        DffClump clump = dummy_model();
        clump.meshes[0].layout = layout;
        clump.stamp = layout == SkinLayout::old ? 0x302 : clump.stamp;
        const std::string bytes = dff_file(clump);
        CHECK(shortest_sound_prefix("m.dff", bytes) == bytes.size() - 12);
    }
}

} // namespace animc::test
