#include "tests/support/expected.hpp"
#include "tests/support/gltf_files.hpp"
#include "tests/support/near.hpp"
#include "tests/support/packed.hpp"

#include <cstdlib>
#include <numbers>
#include <numeric>

namespace animc::test {
namespace {

using Json = nlohmann::json;
using Floats = Gltf::Floats;

constexpr float root_half = 0.70710678F;

Floats joined(Floats first, const Floats& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// `hand` hangs from `arm`, and in `wave` it moves from the origin to (2, 4, 6) in a second.
Gltf waving() {
    Gltf file;
    file.add_node("arm");
    file.add_node("hand", 0, {0, 1, 0});
    file.add_channel("wave", 1, "translation", {0, 1}, {0, 0, 0, 2, 4, 6});
    return file;
}

Json column(const Json& rows, const std::string& key) {
    Json values = Json::array();
    for (const Json& row : rows) {
        values.push_back(row.at(key));
    }
    return values;
}

struct GltfWorkspace : Workspace {
    Json built(const Gltf& file) const {
        write("a.gltf", file.text());
        return assets({"a.gltf"});
    }

    Json track_at(const std::string& motion, const std::string& seconds) const {
        return json({"sample", "out.animpack", "a/" + motion, "--time", seconds}).at("tracks").at(0);
    }

    void check_finding(const std::string& text, const std::string& marked, const std::string& finding) const {
        write("a.gltf", text);
        CHECK(findings({"a.gltf"}) == Words{finding_at(*this, "a.gltf", marked, finding)});
    }
};

/// Within the default tolerance, 1 mm.
void check_close(const Json& actual, const std::vector<double>& expected) {
    CHECK_THAT(actual.get<std::vector<double>>(), Catch::Matchers::Approx(expected).margin(1e-3));
}

TEST_CASE_METHOD(GltfWorkspace, "Every way to store a glTF gives the same pack") {
    Gltf file = waving();
    file.add_view("puts the next keys off the bounds of base64's groups");
    file.add_channel("wave", 0, "rotation", {0, 1}, {0, 0, 0, 1, 0, root_half, 0, root_half});
    const auto pack = [&](const std::string& name, const std::string& bytes) {
        write(name, bytes);
        build({name});
        return read("out.animpack");
    };
    const std::string expected = pack("a.glb", file.glb());
    write("my keys.bin", file.buffer);
    write("100%25.bin", file.buffer);
    CHECK((pack("a.gltf", file.text()) == expected));
    CHECK((pack("a.gltf", file.text("my%20keys.bin")) == expected));
    CHECK((pack("a.gltf", file.text("./My Keys.BIN")) == expected));
    CHECK((pack("a.gltf", file.text("100%25.bin")) == expected));
    CHECK((pack("a.gltf", "\xEF\xBB\xBF" + with_crlf(Json::parse(file.text()).dump(2))) == expected));
    CHECK((pack("a.gltf", replaced(file.text(), "\"count\":2", "\"count\":2.0,\"sparse\":null")) == expected));
    CHECK((pack("a.GLB", file.glb() + std::string(64, '\0')) == expected));
}

TEST_CASE_METHOD(GltfWorkspace, "What only meshes need may be missing, compressed or wrong") {
    Gltf file = waving();
    file.json["extensionsRequired"] = {"KHR_draco_mesh_compression", "KHR_texture_basisu", "EXT_meshopt_compression"};
    file.json["images"] = {{{"uri", "absent.png"}}};
    file.json["meshes"] = {{{"primitives", 7}}};
    file.json["buffers"][1] = {{"uri", "absent.bin"}};
    file.json["bufferViews"].push_back({{"buffer", 1}, {"extensions", {{"EXT_meshopt_compression", {{"count", 3}}}}}});
    file.json["accessors"].push_back({{"bufferView", 2}, {"type", "VEC2"}, {"max", {nullptr, "NaN"}}});
    write("a.gltf", replaced(replaced(file.text(), "\"NaN\"", "NaN"), "null", "-Infinity"));
    CHECK(findings({"a.gltf"}) == Words{});
}

TEST_CASE_METHOD(GltfWorkspace,
                 "A glTF skeleton holds joints, animated nodes, and what lies above or hangs from them") {
    Gltf file;
    file.add_node("sword", -1, {0, 0, 3});
    file.add_node("camera");
    file.add_node("rig", -1, {10, 0, 0});
    file.add_node("hip", 2, {0, 1, 0});
    file.add_node("", 2);
    file.add_node("mesh", 2);
    file.json["nodes"][3]["children"] = {0};
    file.add_skin({3}, gltf_translation(0, -2, 0));
    file.add_channel("", 4, "translation", {0}, {1, 2, 3});
    const auto assets = built(file);
    const auto& bones = assets.at("a/skeleton").at("bones");
    CHECK(column(bones, "name") == Json{"rig", "hip", "sword", "node_4"});
    CHECK(column(bones, "id") == Json{2, 3, 0, 4});
    CHECK(column(bones, "parent") == Json{-1, 0, 1, 0});
    CHECK(column(bones, "translation") == Json{{10, 0, 0}, {0, 1, 0}, {0, 0, 3}, {0, 0, 0}});
    // In the mesh's space, where the hip is at (0, 2, 0), and the others lie around it as they do at rest.
    CHECK(column(bones, "position") == Json{{0, 1, 0}, {0, 2, 0}, {0, 2, 3}, {0, 1, 0}});
    CHECK(bones[2].at("inverse_bind").at(3) == Json{0, -2, -3});
    CHECK(column(assets.at("a/motion").at("tracks"), "name") == Json{"node_4"});
}

TEST_CASE_METHOD(GltfWorkspace, "A node's rest pose comes from its matrix, or keeps its parts as written") {
    Gltf file = waving();
    file.json["nodes"][0]["matrix"] = {0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 5, 6, 7, 1};
    file.json["nodes"][1].update(
        {{"scale", {1, -1, 0}}, {"rotation", {0, 1, 0, 0}}, {"matrix", gltf_translation(0, 0, 0)}});
    const auto bones = built(file).at("a/skeleton").at("bones");
    check_near(bones[0].at("rotation"), {0, 0, root_half, root_half});
    check_near(bones[0].at("scale"), {2, 2, 2});
    check_near(bones[1].at("position"), {3, 6, 7});
    check_near(bones[1].at("rotation"), {0, 1, 0, 0});
    check_near(bones[1].at("scale"), {1, -1, 0});
}

TEST_CASE_METHOD(GltfWorkspace, "Skins share a skeleton unless they bind a joint differently") {
    Gltf file = waving();
    file.add_skin({0});
    file.add_skin({1, 0}, joined(gltf_translation(0, -5, 0), gltf_translation(0, 0, 0)));
    CHECK(built(file).size() == 2);
    file.add_skin({1}, gltf_translation(0, -7, 0));
    const auto assets = built(file);
    CHECK(column(assets.at("a/skeleton").at("bones"), "position") == Json{{0, 0, 0}, {0, 5, 0}});
    CHECK(column(assets.at("a/skeleton-2").at("bones"), "position") == Json{{0, 6, 0}, {0, 7, 0}});
}

TEST_CASE_METHOD(GltfWorkspace, "Clips without a name are numbered, and a repeated name gets a suffix") {
    Gltf file = waving();
    auto& clips = file.json["animations"];
    clips = {clips[0], clips[0], clips[0], clips[0]};
    clips[1].erase("name");
    clips[2]["name"] = "";
    clips[3]["a"] = 0;
    check_finding(file.text(), "^{\"a\":0",
                  "warning: `a/wave` is already taken, so this one is `a/wave~2` [repeated-name]");
    const auto assets = built(file);
    CHECK((assets.contains("a/motion") && assets.contains("a/motion-2") && assets.contains("a/wave~2")));
}

TEST_CASE_METHOD(GltfWorkspace, "A clip lasts until its last key, and may be a single pose") {
    Gltf file = waving();
    file.add_channel("pose", 1, "translation", {0}, {1, 2, 3});
    file.add_channel("pose", 0, "scale", {}, {});
    file.add_channel("late", 1, "translation", {0.5F, 0.7123F}, {1, 0, 0, 2, 0, 0});
    const auto assets = built(file);
    CHECK(assets.at("a/pose").at("duration_s") == 0);
    CHECK(assets.at("a/pose").at("tracks").size() == 1);
    CHECK(assets.at("a/late").at("duration_s") == Approx(0.7123));
    check_close(track_at("pose", "0").at("translation"), {1, 2, 3});
    check_close(track_at("late", "0.2").at("translation"), {1, 0, 0});
}

TEST_CASE_METHOD(GltfWorkspace, "Scale, steps and splines play as the standard says") {
    Gltf file = waving();
    file.add_channel("grow", 1, "scale", {0, 2}, {1, 1, 1, 3, 2, -1});
    file.add_channel("jump", 1, "translation", {0, 0.3F, 1}, {1, 0, 0, 2, 0, 0, 3, 0, 0}, "STEP");
    file.add_channel("turn", 1, "rotation", {0, 1}, {0, 0, 0, 1, 0, 0, -root_half, -root_half});
    // Each key is its in-tangent, value and out-tangent. The outer tangents play no part.
    file.add_channel("glide", 1, "translation", {1, 3}, {9, 9, 9, 0, 0, 0, 4, 0, 0, 0, 8, 0, 2, 0, 6, 9, 9, 9},
                     "CUBICSPLINE");
    file.add_channel("swing", 1, "rotation", {0, 1},
                     {0, 0, 0, 0, 0, 0, 0, 1, 4, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0}, "CUBICSPLINE");
    built(file);
    const auto check_turn = [](const Json& actual, const std::vector<double>& expected) {
        // A turn of 0.01 moves a point at 10 cm by the tolerance.
        const auto parts = actual.get<std::vector<double>>();
        CHECK(std::abs(std::inner_product(parts.begin(), parts.end(), expected.begin(), 0.0)) > std::cos(0.01 / 2));
    };
    CHECK_THAT(track_at("grow", "0.5").at("scale").get<std::vector<double>>(),
               Catch::Matchers::Approx<double>({1.5, 1.25, 0.5}).margin(0.01));
    check_close(track_at("grow", "0.5").at("translation"), {0, 1, 0});
    check_close(track_at("jump", "0.299").at("translation"), {1, 0, 0});
    check_close(track_at("jump", "0.3").at("translation"), {2, 0, 0});
    check_close(track_at("jump", "1").at("translation"), {3, 0, 0});
    check_turn(track_at("turn", "0.25").at("rotation"),
               {0, 0, std::sin(std::numbers::pi / 16), std::cos(std::numbers::pi / 16)});
    // Halfway along, a spline is (a + b) / 2 + seconds * (out - in) / 8.
    check_close(track_at("glide", "2").at("translation"), {2, -2, 3});
    check_close(track_at("glide", "0.5").at("translation"), {0, 0, 0});
    const double third = std::numbers::inv_sqrt3;
    check_turn(track_at("swing", "0.5").at("rotation"), {third, third, 0, third});
}

TEST_CASE_METHOD(GltfWorkspace, "A motion of one node among thousands is held to the tolerance") {
    Gltf file;
    file.json["nodes"] = Json(16385, Json::object());
    std::vector<int> joints(16385);
    std::iota(joints.begin(), joints.end(), 0);
    file.add_skin(joints);
    file.add_channel("hop", 7, "translation", {0, 1, 2}, {0, 0, 0, 0.1234F, 2, 0, 3, 0, 0});
    write("a.gltf", file.text());
    build({"a.gltf"});
    check_close(track_at("hop", "1.5").at("translation"), {1.5617, 1, 0});

    file.json["animations"] = Json(16384, Json{{"name", "x"}});
    check_finding(file.text(), "^{\"name\":\"x\"",
                  "error: 16384 animations times 16385 bones are past the limit of 268435456 [over-limit]");
}

TEST_CASE_METHOD(GltfWorkspace, "Accessors may be normalised, interleaved and sparse") {
    Gltf file = waving();
    const auto store = [&](const std::string& clip, const std::string& bytes, Json accessor) {
        file.add_channel(clip, 1, "translation", {0, 1}, {});
        accessor.update({{"count", 2}, {"type", "VEC3"}});
        if (!bytes.empty()) {
            accessor["bufferView"] = file.add_view(bytes);
        }
        file.json["accessors"].back() = accessor;
    };
    store("i8", packed(std::array<std::int8_t, 6>{0, 0, 0, -128, -127, 127}),
          {{"componentType", 5120}, {"normalized", true}});
    store("u8", packed(std::array<std::uint8_t, 6>{0, 0, 0, 255, 51, 0}),
          {{"componentType", 5121}, {"normalized", true}});
    store("i16", packed(std::array<std::int16_t, 6>{0, 0, 0, -32768, 16384, 32767}),
          {{"componentType", 5122}, {"normalized", true}});
    store("u16", packed(std::array<std::uint16_t, 6>{0, 0, 0, 1, 2, 3}), {{"componentType", 5123}});
    store("strided", packed(9.0F, 0.0F, 0.0F, 0.0F, 9.0F, 4.0F, 5.0F, 6.0F),
          {{"componentType", 5126}, {"byteOffset", 4}});
    file.json["bufferViews"].back()["byteStride"] = 16;
    const std::size_t patch = file.add_view(packed(std::uint16_t{9}, std::uint16_t{1}, 7.0F, 8.0F, 9.0F));
    const Json sparse{{"count", 1},
                      {"indices", {{"bufferView", patch}, {"byteOffset", 2}, {"componentType", 5123}}},
                      {"values", {{"bufferView", patch}, {"byteOffset", 4}}}};
    store("over-zeros", "", {{"componentType", 5126}, {"sparse", sparse}});
    store("over-ones", packed(1.0F, 1.0F, 1.0F, 1.0F, 1.0F, 1.0F), {{"componentType", 5126}, {"sparse", sparse}});
    built(file);
    check_close(track_at("i8", "1").at("translation"), {-1, -1, 1});
    check_close(track_at("u8", "1").at("translation"), {1, 0.2, 0});
    check_close(track_at("i16", "1").at("translation"), {-1, 0.5, 1});
    check_close(track_at("u16", "1").at("translation"), {1, 2, 3});
    check_close(track_at("strided", "0.5").at("translation"), {2, 2.5, 3});
    check_close(track_at("over-zeros", "0.5").at("translation"), {3.5, 4, 4.5});
    check_close(track_at("over-ones", "0.5").at("translation"), {4, 4.5, 5});
}

TEST_CASE_METHOD(GltfWorkspace, "Channels that move no node are left out, but count for the length") {
    Gltf file = waving();
    file.add_channel("wave", 0, "weights", {0, 2.5F}, {0, 1});
    file.add_channel("wave", 0, "weights", {0}, {0});
    file.add_channel("wave", 0, "translation", {0}, {1, 2, 3});
    const auto pointer = [](const std::string& to) {
        return Json{{"path", "pointer"}, {"extensions", {{"KHR_animation_pointer", {{"pointer", to}}}}}};
    };
    file.json["animations"][0]["channels"][2]["target"] = pointer("/materials/0/alphaCutoff");
    file.json["animations"][0]["channels"][3]["target"] = pointer("/nodes/0/translation");
    check_finding(file.text(), "^{\"sampler\":1",
                  "note: `wave` has 2 channels of morph weights or other values that move no node, now left out "
                  "[ignored-channel]");
    const auto wave = built(file).at("a/wave");
    CHECK(wave.at("duration_s") == 2.5);
    CHECK(column(wave.at("tracks"), "name") == Json{"arm", "hand"});
    check_close(track_at("wave", "1").at("translation"), {1, 2, 3});

    Gltf face;
    face.add_node("face");
    face.add_channel("smile", 0, "weights", {0, 2}, {0, 1});
    CHECK(built(face).size() == 1);
}

TEST_CASE_METHOD(GltfWorkspace, "A glTF with nothing to animate is passed over, unless it is named") {
    Gltf file;
    file.add_node("rock");
    write("rock.glb", file.glb());
    write("a.gltf", waving().text());
    CHECK(findings({"."}) == Words{});
    CHECK(findings({"rock.glb"}) ==
          Words{"rock.glb@0: error: the file cannot be compiled: it holds no skin and no animation [not-a-source]"});
}

TEST_CASE_METHOD(GltfWorkspace, "Mistakes in a glTF are reported at their place") {
    const std::string clean = waving().text();
    const auto check = [&](const std::string& from, const std::string& to, const std::string& marked,
                           const std::string& finding) { check_finding(replaced(clean, from, to), marked, finding); };
    const std::string times = "^{\"bufferView\":0";
    const std::string values = "^{\"bufferView\":1";
    check("\"2.0\"", "\"1.0\"", "^\"1.0\"",
          "error: the file is not glTF 2, the only version that animc reads [unsupported]");
    check_finding(R"({"accessors": {}, "asset": {"version": 1}})", "^1",
                  "error: the file is not glTF 2, the only version that animc reads [unsupported]");
    check("\"asset\"", "\"other\"", "^{\"accessors",
          "error: the file has no `asset.version`, so it is not glTF [malformed]");
    check("\"hand\"", "hand", "^hand", "error: the JSON cannot be read: invalid value [malformed]");
    check("\"hand\"", " 77", "^77", "error: expected a string [malformed]");
    check("\"children\":[1]", "\"children\":{}", "^{}", "error: expected a list [malformed]");
    check("\"node\":1", "\"node\":-1", "^-1", "error: expected a whole number from 0 to 4294967295 [malformed]");
    check("\"node\":1", "\"node\":2", "^{\"sampler\"", "error: node 2 does not exist [malformed]");
    check("\"input\":0,", "", "^{\"interpolation", "error: no accessor is given [malformed]");
    check("LINEAR", "SMOOTH", "^\"SMOOTH", "error: expected LINEAR, STEP or CUBICSPLINE [malformed]");
    check("LINEAR", "CUBICSPLINE", "^{\"input",
          "error: the sampler has 2 times, which need 6 translations, not 2 [malformed]");
    check("[0.0,1.0,0.0]", "[0,1]", "^{\"name\":\"hand",
          "error: the node's `translation` needs 3 numbers, not 2 [malformed]");
    check("[0.0,1.0,0.0]", "[0,1e99,0]", "^{\"name\":\"hand",
          "error: the transform of bone `hand` is infinite or not a number [malformed]");
    check("\"hand\"", "\"hand\",\"children\":[1]", "^{\"name\":\"hand",
          "error: node 1 is a child of both node 0 and node 1 [malformed]");
    check("\"hand\"", "\"hand\",\"children\":[0]", "^{\"name\":\"hand",
          "error: a bone is its own ancestor: hand -> arm -> hand [cycle]");
    check("VEC3", "VEC4", values, "error: accessor 1 holds translations, so its `type` must be VEC3 [malformed]");
    check("5126", "5124", times, "error: 5124 is not a `componentType` [malformed]");
    check("\"count\":2", "\"count\":3", times,
          "error: the accessor needs 12 bytes of buffer view 0, which has 8 [malformed]");
    check("\"count\":2", "\"count\":4000000000", times,
          "error: the accessors expand to more numbers than the limit of 4194304 plus 16 for each byte [over-limit]");
    check("\"byteOffset\":8", "\"byteOffset\":12", "^{\"buffer\":0,\"byteLength\":24",
          "error: the buffer view needs 36 bytes of buffer 0, which has 32 [malformed]");
    check("\"byteOffset\":8", "\"byteStride\":8", "^{\"buffer\":0,\"byteLength\":24",
          "error: the `byteStride` is 8, and must be from 12 to 252 [malformed]");
    check("base64,A", "base64,?", "^{\"byteLength\":32", "error: the buffer's `uri` is not valid base64 [malformed]");
    check("\"uri\"", "\"name\"", "^{\"byteLength\":32",
          "error: buffer 0 has no `uri`, and no binary chunk holds it [malformed]");
    check("\"VEC3\"", R"("VEC3","sparse":{"count":1,"indices":{"bufferView":1,"byteOffset":12,"componentType":5126}})",
          values, "error: the accessor replaces element 2, but has 2 [malformed]");
    check("\"nodes\"", "\"extras\":" + std::string(255, '[') + "{}" + std::string(255, ']') + ",\"nodes\"", "^{}",
          "error: the JSON is nested past the limit of 256 [over-limit]");
    check("\"channels\":[", R"("channels":[{"target":{"node":1,"path":"translation"},"sampler":0},)", "^{\"sampler\"",
          "warning: an earlier channel gives `hand` its translations too; this one replaces it [irregular]");
    check_finding(waving().text("no%20keys.bin"), "^\"no%20", "error: `no keys.bin` does not exist [missing-file]");
    check_finding(waving().text("scheme://keys.bin"), "^\"scheme",
                  "error: a buffer's `uri` must be a path or a `data:` URI [unsupported]");

    Gltf file = waving();
    file.add_skin({0, 1}, gltf_translation(0, 0, 0));
    check_finding(file.text(), "^{\"inverseBind",
                  "error: the skin has 2 joints, but inverse bind matrices for 1 [malformed]");
}

TEST_CASE_METHOD(GltfWorkspace, "Compressed keys are refused, unless the file has plain ones to fall back on") {
    Gltf file = waving();
    file.json["bufferViews"][1]["extensions"]["EXT_meshopt_compression"] = {{"count", 2}};
    CHECK(built(file).contains("a/wave"));
    file.json["extensionsRequired"] = {"EXT_meshopt_compression"};
    check_finding(file.text(), "{^\"EXT_meshopt",
                  "error: an animation or skin is stored with `EXT_meshopt_compression`, which animc does not read; "
                  "export without it [unsupported]");
}

TEST_CASE_METHOD(GltfWorkspace, "A damaged GLB is reported at its offset") {
    const std::string clean = waving().glb();
    const auto findings_in = [&](const std::string& bytes) {
        write("a.glb", bytes);
        return findings({"a.glb"});
    };
    const auto place = [](std::size_t offset) { return "a.glb@" + std::to_string(offset); };
    CHECK(findings_in(clean.substr(0, 30)) ==
          Words{"a.glb@20: error: the data ends inside the JSON chunk [malformed]"});
    CHECK(findings_in(clean.substr(0, clean.size() - 1)) ==
          Words{place(clean.size() - 32) + ": error: the data ends inside the binary chunk [malformed]"});
    CHECK(findings_in(replaced(clean, "glTF\2", "glTF\1")) ==
          Words{"a.glb@4: error: the file is GLB version 1, and animc reads only 2 [unsupported]"});
    CHECK(findings_in(replaced(clean, "\"hand\"", "123456")) ==
          Words{place(clean.find("\"hand\"")) + ": error: expected a string [malformed]"});
}

TEST_CASE_METHOD(GltfWorkspace, "The glTF example is what its writer gives; ANIMC_UPDATE_EXAMPLES rewrites it") {
    if (std::getenv("ANIMC_UPDATE_EXAMPLES") != nullptr) {
        write(ANIMC_SOURCE_DIR "/examples/cast/gltf/boxer.glb", boxer_gltf().glb());
    }
    copy_in("examples/cast/gltf", "gltf");
    CHECK((read("gltf/boxer.glb") == boxer_gltf().glb()));
    CHECK(findings({"."}) == Words{});
    CHECK(assets({"."}).at("gltf/boxer/kick").at("attacks").at(0).at("damage") == 14);
}

} // namespace
} // namespace animc::test
