#include "tests/support/expected.hpp"
#include "tests/support/oni_files.hpp"

#include <fmt/core.h>

#include <numbers>
#include <numeric>

namespace animc::test {
namespace {

using Json = nlohmann::json;

constexpr double root_half = std::numbers::sqrt2 / 2;

std::string source(const std::string& id, const std::string& values, int stride, const std::string& kind = "float") {
    return fmt::format(R"(<source id="{0}"><{1}_array>{2}</{1}_array><technique_common><accessor stride="{3}"/>)"
                       "</technique_common></source>",
                       id, kind, values, stride);
}

std::string rotations(std::string_view order) {
    std::string text;
    for (const char axis : order) {
        text +=
            fmt::format(R"(<rotate sid="{}">{:d} {:d} {:d} 0</rotate>)", axis, axis == 'X', axis == 'Y', axis == 'Z');
    }
    return text;
}

/// Nodes n0 to n18: the pelvis, a limb at (1, 2, 3) from it, and 17 more on the pelvis itself. The limb's mesh is a
/// square of side 2 around its origin, facing +Z. The others' is empty.
struct Dae {
    std::string tool = "Modeller", metres = "0.1", up = "Y_UP";
    std::string pelvis = R"(<translate sid="t">0 9 0</translate>)" + rotations("XYZ");
    std::string limb = R"(<translate sid="t">1 2 3</translate>)" + rotations("XYZ");
    std::string animations{};
    int nodes = 19;

    struct Keys {
        std::string times, values;
        int stride = 1;
        std::string ease = "LINEAR", in_tangents{}, out_tangents{};
        int tangent_stride = 2;
    };

    Dae& animate(const std::string& target, const Keys& keys) {
        const std::string id = "a" + std::to_string(animations.size());
        std::string inputs;
        for (const char* semantic : {"INPUT", "OUTPUT", "INTERPOLATION", "IN_TANGENT", "OUT_TANGENT"}) {
            inputs += fmt::format(R"(<input semantic="{0}" source="#{1}{0}"/>)", semantic, id);
        }
        animations +=
            element("animation",
                    source(id + "INPUT", keys.times, 1) + source(id + "OUTPUT", keys.values, keys.stride) +
                        source(id + "INTERPOLATION", keys.ease + " " + keys.ease, 1, "Name") +
                        source(id + "IN_TANGENT", keys.in_tangents, keys.tangent_stride) +
                        source(id + "OUT_TANGENT", keys.out_tangents, keys.tangent_stride) +
                        fmt::format("\n<sampler id=\"{0}\">{1}</sampler>\n<channel source=\"#{0}\" target=\"{2}\"/>",
                                    id, inputs, target));
        return *this;
    }

    [[nodiscard]] std::string text() const {
        std::string others;
        for (int node = 2; node < nodes; ++node) {
            others += fmt::format("<node id=\"n{}\"/>\n", node);
        }
        return fmt::format(R"(<?xml version="1.0" encoding="utf-8"?>
<COLLADA version="1.4.1">
<asset><contributor><authoring_tool>{}</authoring_tool></contributor><unit meter="{}"/><up_axis>{}</up_axis></asset>
<library_geometries><geometry id="empty"><mesh/></geometry><geometry id="square"><mesh>{}
<vertices id="v"><input semantic="POSITION" source="#points"/></vertices>
<polylist><input semantic="NORMAL" offset="0"/><input semantic="VERTEX" source="#v" offset="1"/>
<vcount>4</vcount><p>9 0 9 1 9 2 9 3</p></polylist></mesh></geometry></library_geometries>
<library_animations><animation>{}</animation></library_animations>
<library_visual_scenes><visual_scene id="scene"><node id="camera"/><node id="group">
<node id="n0">{}<instance_geometry url="#empty"/>
<node id="n1">{}<instance_geometry url="#square"/></node>
{}</node></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>
)",
                           tool, metres, up, source("points", "-1 -1 0 1 -1 0 1 1 0 -1 1 0 50 50 50", 3), animations,
                           pelvis, limb, others);
    }
};

/// A second in which the pelvis walks 6 forwards.
Dae walking() {
    return Dae().animate("n0/t.Z", {"0 1", "0 6"});
}

std::string importing(const std::string& import_element = R"(<Import Path="x.dae"/>)", const Tram& tram = {}) {
    std::string xml = tram.xml();
    xml.erase(xml.find("<Heights>"), xml.find("<ThrowSource>") - xml.find("<Heights>"));
    return replaced(xml, "<Lookup>", import_element + "<Lookup>");
}

/// Within the default tolerance: 0.01 in position, and as much at 1 from a joint.
void check_close(const Json& actual, const std::vector<double>& expected) {
    CHECK_THAT(actual.get<std::vector<double>>(), Catch::Matchers::Approx(expected).margin(0.01));
}

void check_turn(const Json& actual, std::vector<double> expected) {
    const auto parts = actual.get<std::vector<double>>();
    if (std::inner_product(parts.begin(), parts.end(), expected.begin(), 0.0) < 0) {
        std::ranges::transform(expected, expected.begin(), std::negate());
    }
    check_close(actual, expected);
}

struct Modded : Workspace {
    Json imported(const Dae& dae, const std::string& xml = importing()) const {
        write("x.dae", dae.text());
        write("TRAMx.xml", xml);
        const Json all = assets({".", "--root-motion", "none"});
        CHECK(all.size() == 1);
        return all.at("TRAMx");
    }

    Json tracks_at(const std::string& seconds) const {
        return json({"sample", "out.animpack", "TRAMx", "--time", seconds}).at("tracks");
    }

    void check_finding(const std::string& dae, const std::string& xml, const std::string& file,
                       const std::string& marked, const std::string& finding) const {
        write("x.dae", dae);
        write("TRAMx.xml", xml);
        CHECK(findings({"TRAMx.xml"}) == Words{finding_at(*this, file, marked, finding)});
    }
};

TEST_CASE_METHOD(Modded, "An import samples curves at 60 frames a second, from the first node with a mesh") {
    const Dae dae = walking().animate("n1/Y.ANGLE", {"0.25 0.75", "0 180"}).animate("camera/t.X", {"0 9", "0 1"});
    const Json motion = imported(dae);
    CHECK(findings({"."}) == Words{});
    CHECK(motion.at("duration_s") == 1);
    CHECK(motion.at("tracks").size() == 19);
    check_close(tracks_at("0.5")[0].at("translation"), {0, 9, 3});
    check_turn(tracks_at("0.5")[1].at("rotation"), {0, root_half, 0, root_half});
    check_turn(tracks_at("0.1")[1].at("rotation"), {0, 0, 0, 1});

    const std::string pack = read("out.animpack");
    write("x.dae",
          "\xEF\xBB\xBF" + with_crlf(replaced(dae.text(), "0 180", "\n\t1e-60 <!-- half a turn --> +1,8e2\n")));
    write("TRAMx.xml", importing("<DaeImport><Path> .\\X.DAE </Path></DaeImport>"));
    build({".", "--root-motion", "none"});
    CHECK((read("out.animpack") == pack));
}

TEST_CASE_METHOD(Modded, "Start and End cut an import, whose travel then begins at 0") {
    const auto cut = [](int start, int end) {
        return importing(fmt::format(R"(<Import Path="x.dae"><Start>{}</Start><End>{}</End></Import>)", start, end));
    };
    const Dae dae = walking().animate("n0/t.Y", {"0 1", "0 60"});
    CHECK(imported(dae, cut(15, 45)).at("duration_s") == 0.5);
    check_close(tracks_at("0.25")[0].at("translation"), {0, 30, 1.5});
    CHECK(imported(dae, cut(30, 0)).at("duration_s") == 0.5);
    check_finding(dae.text(), cut(0, 99), "TRAMx.xml", "^99",
                  "warning: the last key is on frame 60, so the import ends there [outside-animation]");
    check_finding(dae.text(), cut(60, 30), "TRAMx.xml", "<Start>^60",
                  "warning: the last key is on frame 60, so the import starts on 0 [outside-animation]");
    check_finding(dae.text(), cut(30, 20), "TRAMx.xml", "<^Import",
                  "error: the import runs from frame 30 to 20, and needs 1 to 65535 frames [oni-frame-count]");
}

TEST_CASE_METHOD(Modded, "Curves are read in each form that modellers write") {
    const auto height = [&](const std::string& target, const Dae::Keys& keys) {
        imported(walking().animate(target, keys));
        return tracks_at("0.5")[0].at("translation").at(1).get<double>();
    };
    const auto near = [](double value) { return Approx(value).margin(0.01); };
    CHECK(height("n0/t(1)", {"0 1", "0 8"}) == near(4));
    CHECK(height("n0/t", {"0 1", "0 2 0  0 4 0", 3}) == near(3));
    CHECK(height("n0/t.Y", {"0 1", "1 8", 1, "STEP"}) == near(1));
    CHECK(height("n0/t.Y", {"0 0.50002", "1 8", 1, "STEP"}) == near(8));
    CHECK(height("n0/t.Y", {"", ""}) == near(9));
    // Halfway along, a Bezier curve is (a + 3 out + 3 in + b) / 8, and a Hermite one (a + b) / 2 + (out - in) / 8.
    CHECK(height("n0/t.Y", {"0 1", "0 8", 1, "BEZIER", "0 0 0.67 16", "0.33 8 1 0"}) == near(10));
    CHECK(height("n0/t.Y", {"0 1", "0 8", 1, "BEZIER", "0 16", "8 0", 1}) == near(10));
    CHECK(height("n0/t.Y", {"0 1", "0 8", 1, "BEZIER"}) == near(4));
    CHECK(height("n0/t.Y", {"0 1", "0 8", 1, "HERMITE", "0 -8", "8 0", 1}) == near(6));
}

TEST_CASE_METHOD(Modded, "Baked matrices give rotation and travel, whatever their scale") {
    Dae dae{.pelvis = R"(<matrix sid="m">1 0 0 0  0 1 0 0  0 0 1 0  0 0 0 1</matrix>)"};
    imported(Dae(dae).animate("n0/m",
                              {"0 1", "2 0 0 0  0 2 0 9  0 0 2 0  0 0 0 1   0 0 2 4  2 0 0 9  0 2 0 0  0 0 0 1", 16}));
    // A quarter of a turn by 120 degrees about (1, 1, 1).
    const double part = std::sin(std::numbers::pi / 12) / std::numbers::sqrt3;
    check_turn(tracks_at("0.25")[0].at("rotation"), {part, part, part, std::cos(std::numbers::pi / 12)});
    check_close(tracks_at("0.25")[0].at("translation"), {1, 9, 0});
    imported(dae.animate("n0/m(3)(1)", {"0 1", "0 8"}));
    check_close(tracks_at("0.25")[0].at("translation"), {0, 2, 0});
}

TEST_CASE_METHOD(Modded, "Rotations compose in the file's order, and units and axes become Oni's") {
    const auto pose = [&](Dae dae, const std::string& order) {
        dae.pelvis = R"(<translate sid="t">0 0 0</translate>)" + rotations(order);
        dae.limb = rotations(order);
        dae.animate("n0/t", {"0 1", "0 0 0  2 4 6", 3}).animate("n1/X", {"0", "90"}).animate("n1/Z.ANGLE", {"0", "90"});
        imported(dae);
        return tracks_at("0.5");
    };
    const std::vector x_then_z{0.5, -0.5, 0.5, 0.5};
    const std::vector z_then_x{0.5, 0.5, 0.5, 0.5};
    check_turn(pose({}, "XYZ")[1].at("rotation"), x_then_z);
    check_turn(pose({}, "ZYX")[1].at("rotation"), z_then_x);
    check_close(pose({.metres = "0,5"}, "XYZ")[0].at("translation"), {5, 10, 15});
    check_close(pose({.up = "X_UP"}, "XYZ")[0].at("translation"), {-2, 1, 3});

    // Every node's Z becomes its Y.
    Json tracks = pose({.up = "Z_UP"}, "XZY");
    check_close(tracks[0].at("translation"), {1, 3, -2});
    check_turn(tracks[0].at("rotation"), {0, 0, 0, 1});
    check_turn(tracks[1].at("rotation"), {0.5, 0.5, 0.5, 0.5});

    // Only the pelvis is turned.
    for (const auto& [tool, order] :
         {std::pair("Blender 3.6", "ZYX"), std::pair("Modeller", "ZYX"), std::pair("OniSplit v0.9", "XYZ")}) {
        INFO(tool);
        tracks = pose({.tool = tool, .up = "Z_UP"}, order);
        check_close(tracks[0].at("translation"), {1, 3, -2});
        check_turn(tracks[0].at("rotation"), {-root_half, 0, 0, root_half});
        check_turn(tracks[1].at("rotation"), z_then_x);
    }
}

TEST_CASE_METHOD(Modded, "Extents and the attack ring come from the meshes, unless the XML has them") {
    const std::string attack = "<Start>10</Start><End>11</End><Bones>LeftThigh</Bones><Flags/><Knockback>0</Knockback>"
                               "<HitPoints>1</HitPoints><HitType>None</HitType><HitLength>0</HitLength>"
                               "<StunLength>0</StunLength><StaggerLength>0</StaggerLength>";
    const std::string extent = "<Extent><Angle>0</Angle><Length>7</Length><MinY>0</MinY><MaxY>1</MaxY></Extent>";
    Tram tram;
    tram.parts["Attacks"] = element("Attack", attack) + element("Attack", attack + element("Extents", extent + extent));
    Json motion = imported(walking(), importing(R"(<Import Path="x.dae"/>)", tram));

    // With its outline, the limb's box runs from (0, 10, 3) to (2, 12, 3.07), and by frame 11 the pelvis has gone 1.1.
    const Json& measured = motion.at("attacks").at(0).at("extents");
    REQUIRE(measured.size() == 2);
    check_close({measured[0].at("angle"), measured[0].at("length"), measured[0].at("min_y"), measured[0].at("max_y")},
                {std::atan2(2, 3.07), std::hypot(2, 3.07), 10, 12});
    CHECK(motion.at("attacks").at(1).at("extents").at(0).at("length") == 7);
    const Json& ring = motion.at("oni").at("attack_ring");
    check_close({ring.at(0), ring.at(5), ring.at(6), ring.at(35)}, {std::hypot(2, 4.17), std::hypot(2, 4.17), 0, 0});
    check_close(motion.at("oni").at("body_extents").at(59), {2 + std::hypot(1, 1, 0.035), 9});

    tram.parts["Direction"] = "Left";
    motion = imported(walking(), importing(R"(<Import Path="x.dae"/>)", tram));
    CHECK(motion.at("attacks").at(0).at("extents").at(0).at("length") == Approx(2));
}

TEST_CASE_METHOD(Modded, "A pivot node from 3ds Max places its parent's mesh, and is no bone") {
    const auto in_pivot = [](const std::string& dae, const std::string& mesh, const std::string& offset) {
        const std::string instance = fmt::format(R"(<instance_geometry url="#{}"/>)", mesh);
        return replaced(
            dae, instance,
            fmt::format(R"(<node id="{}-Pivot"><translate>{}</translate>{}</node>)", mesh, offset, instance));
    };
    write("x.dae", in_pivot(in_pivot(walking().text(), "empty", "0 0 0"), "square", "0 4 0"));
    write("TRAMx.xml", importing());
    CHECK(findings({"."}) == Words{});
    const Json motion = assets({".", "--root-motion", "none"}).at("TRAMx");
    CHECK(motion.at("tracks").size() == 19);
    check_close(tracks_at("0.5")[0].at("translation"), {0, 9, 3});
    // The square's centre is now 2 + 4 above the pelvis.
    check_close(motion.at("oni").at("body_extents").at(0), {6 + std::hypot(1, 1, 0.035), 9});
}

TEST_CASE_METHOD(Modded, "A body comes from the COLLADA files that a TRBS links to, or from one alone") {
    write("fine.dae", Dae{.metres = "0.2"}.text());
    write("coarse.dae", Dae{.up = "Z_UP"}.text());
    write(
        "TRBSset.xml",
        R"(<Oni><TRBS id="0"><Elements><Link>coarse.dae</Link><Link>fine.dae</Link><Link>fine.dae</Link></Elements></TRBS></Oni>)");
    write("hero.dae", Dae{.tool = "Blender", .up = "Z_UP"}.text());
    write("TRBSbird.dae", Dae{.nodes = 3}.text());
    write("TRAMloose.dae", walking().text());
    write("crate.dae", Dae{.nodes = 2}.text());
    write("broken.dae", "<COLLADA");
    CHECK(findings({"."}) == Words{});
    const Json all = assets({".", "--root-motion", "none"});
    CHECK(all.size() == 4);
    const auto bone = [&](const std::string& body, std::size_t index) { return all.at(body).at("bones").at(index); };
    CHECK(bone("TRBSset", 0).at("position") == Json{0, 0, 0});
    CHECK(bone("TRBSset", 1).at("position") == Json{2, 4, 6});
    CHECK(bone("TRBSset", 18).at("parent") == 0);
    CHECK(bone("TRBSset", 18).at("name") == "RightFist");
    CHECK(bone("TRBSset/detail-0", 1).at("position") == Json{1, 3, -2});
    CHECK(bone("TRBShero", 1).at("position") == Json{1, 2, 3});
    CHECK(all.at("TRBSbird").at("bones").size() == 3);
    CHECK(findings({"TRAMloose.dae", "crate.dae"}) ==
          Words{"TRAMloose.dae:1:1: error: the file cannot be compiled: it is an animation's motion, so name the XML "
                "that imports it [not-a-source]",
                "crate.dae:1:1: error: the file cannot be compiled: it holds no Oni body of 19 parts, and its name "
                "does not start with TRBS [not-a-source]"});
}

TEST_CASE_METHOD(Modded, "Mistakes in an import are reported in the file that has them") {
    const std::string clean = walking().text();
    const auto in_dae = [&](const std::string& dae, const std::string& marked, const std::string& finding) {
        check_finding(dae, importing(), "x.dae", marked, finding);
    };
    in_dae("<html/>", "<^html", "error: the file is not COLLADA [malformed]");
    in_dae("<COLLADA/>", "<^COLLADA",
           "error: no node has a mesh of its own; Oni's bones are rigid parts, not the joints of a skin [malformed]");
    in_dae(replaced(clean, "0 6", "0 1.#QNAN"), "^1.#QNAN",
           "error: <float_array> must hold finite numbers [malformed]");
    in_dae(replaced(clean, "1 2 3<", "1 2<"), "\"n1\"><^translate",
           "error: <translate> must hold 3 numbers [malformed]");
    in_dae(replaced(clean, "\"0.1\"", "\"0\""), "<^unit", "error: `meter` must be a number above 0 [malformed]");
    in_dae(replaced(clean, "#empty", "#gone"), "<^instance_geometry",
           "error: `#gone` is not the id of a <geometry> in this file [malformed]");
    in_dae(replaced(clean, "9 3</p>", "9 5</p>"), "<^p>", "error: a face uses point 5, and the mesh has 5 [malformed]");
    in_dae(replaced(clean, ">0 1<", ">1 0<"), "<^sampler", "error: the sampler's times go back [malformed]");
    in_dae(replaced(clean, ">0 1<", ">0 1 2<"), "<^sampler",
           "error: the sampler's INPUT and OUTPUT differ in length: 3 and 2 [malformed]");
    in_dae(replaced(clean, "t.Z", "t.ANGLE"), "<^channel",
           "error: the channel's values do not fit `n0/t.ANGLE` [malformed]");
    in_dae(replaced(clean, "LINEAR", "BSPLINE"), "^BSPLINE",
           "error: animc reads LINEAR, STEP, BEZIER and HERMITE curves; bake this one on export [unsupported]");
    in_dae(replaced(clean, "<node id=\"n2\"/>", R"(<instance_node url="#n0"/>)"), "<^node id=\"n0\"",
           "error: the body has more nodes than the limit of 32 [over-limit]");
    in_dae(replaced(clean, "<channel", R"(<channel target="n1/visibility"/><channel)"), "<^channel",
           "note: `n1/visibility` is no transform of its node, so the channel is left out [ignored-channel]");
    in_dae(walking().animate("n0/t(2)", {"0 1", "0 3"}).text(), "<^channel",
           "note: `n0/t.Z` is driven again further on, so the channel is left out [ignored-channel]");
    in_dae(Dae{.limb = "<lookat>0 0 0 0 0 1 0 1 0</lookat>"}.text(), "<^lookat",
           "error: animc does not read <lookat>; bake the transforms on export [unsupported]");

    const auto in_xml = [&](const std::string& dae, const std::string& xml, const std::string& marked,
                            const std::string& finding) { check_finding(dae, xml, "TRAMx.xml", marked, finding); };
    in_xml(clean, importing(R"(<Import Path="y.dae"/>)"), "<^Import", "error: `y.dae` does not exist [missing-file]");
    in_xml(clean, importing("<Import/>"), "<^Import", "error: <Import> lacks a Path [malformed]");
    in_xml(clean, importing(R"(<Import Path="x.fbx"/>)"), "<^Import",
           "error: <Import> takes a COLLADA file, whose name ends in .dae [unsupported]");
    in_xml(clean, importing(R"(<Import Path="x.dae"/><Heights/>)"), "<^Heights",
           "error: <Heights> cannot stand beside <Import>, which takes its place [malformed]");
    in_xml(Dae().text(), importing(), "<^Import",
           "error: no bone in `x.dae` has a key after frame 0 [oni-frame-count]");
    in_xml(replaced(clean, ">0 1<", ">0 2000<"), importing(), "<^Import",
           "error: the import runs from frame 0 to 120000, and needs 1 to 65535 frames [oni-frame-count]");
    in_xml(replaced(clean, "<node id=\"n2\"/>", ""), importing(), "<^Import",
           "warning: TRAMx has 18 bones, where Oni's characters have 19 [oni-bone-count]");
}

} // namespace
} // namespace animc::test
