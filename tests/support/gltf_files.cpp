#include "tests/support/gltf_files.hpp"

#include "tests/support/packed.hpp"

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include <cmath>
#include <map>
#include <numbers>

namespace animc::test {
namespace {

std::string base64(const std::string& bytes) {
    namespace iterators = boost::archive::iterators;
    using Encoder = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
    return std::string(Encoder(bytes.data()), Encoder(bytes.data() + bytes.size())) +
           std::string((3 - bytes.size() % 3) % 3, '=');
}

std::string padded(std::string bytes, char filler) {
    bytes.resize((bytes.size() + 3) / 4 * 4, filler);
    return bytes;
}

std::string glb_chunk(const std::string& type, const std::string& bytes) {
    return packed(count_of<std::uint32_t>(bytes)) + fixed_field(type, 4) + bytes;
}

using Triple = std::array<float, 3>;

struct Joint {
    std::string name, parent;
    Triple offset;
};

/// Degrees of yaw about Y, after pitch about X. A limb hangs down at rest, so a negative pitch lifts it forwards.
struct Turn {
    float pitch = 0, yaw = 0;
};

/// How the boxer differs from his guard at one time.
struct Pose {
    float seconds = 0;
    Triple hips{};
    std::map<std::string, Turn> turns{};
};

std::vector<Joint> boxer_joints() {
    std::vector<Joint> joints{{"hips", "", {0, 0.95F, 0}},
                              {"spine", "hips", {0, 0.15F, 0}},
                              {"chest", "spine", {0, 0.2F, 0}},
                              {"head", "chest", {0, 0.3F, 0}}};
    for (const auto& [side, x] : {std::pair<std::string, float>(".L", 1), std::pair<std::string, float>(".R", -1)}) {
        joints.insert(joints.end(), {{"arm" + side, "chest", {0.2F * x, 0.15F, 0}},
                                     {"forearm" + side, "arm" + side, {0, -0.3F, 0}},
                                     {"hand" + side, "forearm" + side, {0, -0.28F, 0}},
                                     {"thigh" + side, "hips", {0.1F * x, -0.05F, 0}},
                                     {"shin" + side, "thigh" + side, {0, -0.43F, 0}},
                                     {"foot" + side, "shin" + side, {0, -0.42F, 0}}});
    }
    return joints;
}

/// Rounded, so that the bytes do not depend on the maths library.
Gltf::Floats quaternion(Turn turn) {
    const double p = turn.pitch * std::numbers::pi / 360;
    const double y = turn.yaw * std::numbers::pi / 360;
    Gltf::Floats parts;
    for (const double part : {std::cos(y) * std::sin(p), std::sin(y) * std::cos(p), -std::sin(y) * std::sin(p),
                              std::cos(y) * std::cos(p)}) {
        parts.push_back(static_cast<float>(std::round(part * 1e5) / 1e5));
    }
    return parts;
}

void add_clip(Gltf& file, const std::string& name, const std::vector<Pose>& poses) {
    const std::map<std::string, Turn> guard{
        {"chest", {5, -15}},   {"head", {5, 15}},  {"arm.L", {-45, -5}}, {"forearm.L", {-95}}, {"arm.R", {-25, 25}},
        {"forearm.R", {-125}}, {"thigh.L", {-28}}, {"shin.L", {25}},     {"thigh.R", {5}},     {"shin.R", {22}}};
    Gltf::Floats times;
    Gltf::Floats hips;
    for (const Pose& pose : poses) {
        times.push_back(pose.seconds);
        hips.insert(hips.end(), {pose.hips[0], 0.9F + pose.hips[1], pose.hips[2]});
    }
    file.add_channel(name, 0, "translation", times, hips);
    for (std::size_t node = 0; node < file.json["nodes"].size(); ++node) {
        const std::string joint = file.json["nodes"][node]["name"];
        const Turn usual = guard.contains(joint) ? guard.at(joint) : Turn{};
        Gltf::Floats rotations;
        for (const Pose& pose : poses) {
            const Gltf::Floats key = quaternion(pose.turns.contains(joint) ? pose.turns.at(joint) : usual);
            rotations.insert(rotations.end(), key.begin(), key.end());
        }
        file.add_channel(name, static_cast<int>(node), "rotation", times, rotations);
    }
}

} // namespace

std::size_t Gltf::append(const std::string& list, nlohmann::json item) {
    json[list].push_back(std::move(item));
    return json[list].size() - 1;
}

std::size_t Gltf::add_node(const std::string& name, int parent, const Floats& translation) {
    const std::size_t node = append("nodes", nlohmann::json::object());
    if (!name.empty()) {
        json["nodes"][node]["name"] = name;
    }
    if (!translation.empty()) {
        json["nodes"][node]["translation"] = translation;
    }
    if (parent >= 0) {
        json["nodes"][static_cast<std::size_t>(parent)]["children"].push_back(node);
    }
    return node;
}

std::size_t Gltf::add_skin(const std::vector<int>& joints, const Floats& inverse_binds) {
    nlohmann::json skin{{"joints", joints}};
    if (!inverse_binds.empty()) {
        skin["inverseBindMatrices"] = add_accessor(inverse_binds, "MAT4");
    }
    return append("skins", skin);
}

std::size_t Gltf::add_channel(const std::string& animation, int node, const std::string& path, const Floats& times,
                              const Floats& values, const std::string& interpolation) {
    const std::size_t input = add_accessor(times, "SCALAR");
    const std::size_t output = add_accessor(values, path == "rotation"  ? "VEC4"
                                                    : path == "weights" ? "SCALAR"
                                                                        : "VEC3");
    if (!times.empty()) {
        json["accessors"][input].update({{"min", {times.front()}}, {"max", {times.back()}}});
    }
    nlohmann::json& all = json["animations"];
    const auto known = std::find_if(all.begin(), all.end(), [&](const auto& one) { return one["name"] == animation; });
    nlohmann::json& clip = known != all.end() ? *known : all.emplace_back(nlohmann::json{{"name", animation}});
    clip["samplers"].push_back({{"input", input}, {"output", output}, {"interpolation", interpolation}});
    clip["channels"].push_back(
        {{"sampler", clip["samplers"].size() - 1}, {"target", {{"node", node}, {"path", path}}}});
    return clip["channels"].size() - 1;
}

std::size_t Gltf::add_accessor(const Floats& values, const std::string& type) {
    std::string bytes;
    for (const float value : values) {
        bytes += packed(value);
    }
    const std::size_t width = type == "SCALAR" ? 1 : type == "VEC3" ? 3 : type == "VEC4" ? 4 : 16;
    const std::size_t view = add_view(bytes);
    return append("accessors",
                  {{"bufferView", view}, {"componentType", 5126}, {"count", values.size() / width}, {"type", type}});
}

std::size_t Gltf::add_view(const std::string& bytes) {
    const std::size_t offset = buffer.size();
    buffer += padded(bytes, '\0');
    return append("bufferViews", {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
}

std::string Gltf::text(const std::string& buffer_uri) const {
    nlohmann::json whole = json;
    whole["buffers"][0] = {
        {"byteLength", buffer.size()},
        {"uri", buffer_uri.empty() ? "data:application/octet-stream;base64," + base64(buffer) : buffer_uri}};
    return whole.dump();
}

std::string Gltf::glb() const {
    nlohmann::json whole = json;
    whole["buffers"][0] = {{"byteLength", buffer.size()}};
    const std::string chunks = glb_chunk("JSON", padded(whole.dump(), ' ')) + glb_chunk("BIN", buffer);
    return "glTF" + packed(2U, 12 + count_of<std::uint32_t>(chunks)) + chunks;
}

Gltf::Floats gltf_translation(float x, float y, float z) {
    return {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1};
}

Gltf boxer_gltf() {
    Gltf file;
    std::map<std::string, std::pair<int, Triple>> placed{{"", {-1, {}}}}; // each joint's node and position
    std::vector<int> nodes;
    Gltf::Floats inverse_binds;
    for (const auto& [name, parent, offset] : boxer_joints()) {
        const auto [above, base] = placed.at(parent);
        nodes.push_back(static_cast<int>(file.add_node(name, above, {offset.begin(), offset.end()})));
        const Triple position{base[0] + offset[0], base[1] + offset[1], base[2] + offset[2]};
        placed[name] = {nodes.back(), position};
        const Gltf::Floats matrix = gltf_translation(-position[0], -position[1], -position[2]);
        inverse_binds.insert(inverse_binds.end(), matrix.begin(), matrix.end());
    }
    file.add_skin(nodes, inverse_binds);
    file.json.update({{"scene", 0}, {"scenes", {{{"nodes", {0}}}}}});

    add_clip(
        file, "guard",
        {{0}, {0.5F, {0, -0.02F, 0}, {{"thigh.L", {-33}}, {"shin.L", {34}}, {"thigh.R", {0}}, {"shin.R", {31}}}}, {1}});
    const std::map<std::string, Turn> jab{
        {"chest", {8, -35}}, {"head", {5, 35}}, {"arm.L", {-98, 30}}, {"forearm.L", {-3}}};
    add_clip(file, "jab", {{0}, {0.12F, {0, 0, 0.06F}, jab}, {0.18F, {0, 0, 0.06F}, jab}, {0.4F}});
    const std::map<std::string, Turn> cross{
        {"chest", {12, 35}}, {"head", {0, -35}}, {"arm.R", {-102, -28}}, {"forearm.R", {-3}}};
    add_clip(file, "cross",
             {{0},
              {0.1F, {0, 0, -0.02F}, {{"chest", {5, -28}}}},
              {0.24F, {0, -0.01F, 0.1F}, cross},
              {0.32F, {0, -0.01F, 0.1F}, cross},
              {0.65F}});
    const std::map<std::string, Turn> knee_up{
        {"chest", {-5}}, {"thigh.L", {-8}}, {"shin.L", {12}}, {"thigh.R", {-95}}, {"shin.R", {115}}};
    const std::map<std::string, Turn> leg_out{
        {"chest", {-22}}, {"thigh.L", {5}}, {"shin.L", {10}}, {"thigh.R", {-98}}, {"shin.R", {4}}};
    add_clip(file, "kick",
             {{0},
              {0.22F, {0, 0.04F, 0.15F}, knee_up},
              {0.34F, {0, 0.03F, 0.32F}, leg_out},
              {0.42F, {0, 0.03F, 0.32F}, leg_out},
              {0.58F, {0, 0.04F, 0.3F}, knee_up},
              {0.9F, {0, 0, 0.4F}}});
    add_clip(file, "stagger",
             {{0},
              {0.08F, {0, -0.02F, -0.08F}, {{"chest", {-22, 5}}, {"head", {-25}}, {"forearm.L", {-55}}}},
              {0.5F, {0, 0, -0.2F}}});
    return file;
}

} // namespace animc::test
