#include "pipeline/extract/glb.hpp"

#include "compiler/skeletal/skeleton.hpp"
#include "formats/common/encoding.hpp"
#include "pipeline/failure.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <bit>
#include <cstring>
#include <numeric>

namespace animc::extract {
namespace {

constexpr int float_component = 5126;

/// Editors take a skin's rest pose from these, so a skeleton without any gets those of its own.
std::vector<float> inverse_binds_of(const animpack_skeleton& skeleton) {
    std::vector<animpack_matrix> model(skeleton.bone_count);
    animpack_model_matrices(&skeleton, skeleton.rest, model.data());
    std::vector<float> numbers;
    for (std::size_t bone = 0; bone < model.size(); ++bone) {
        const bool has_own = skeleton.inverse_binds != nullptr;
        const Matrix given = to_matrix(std::bit_cast<Affine>(has_own ? skeleton.inverse_binds[bone] : model[bone]));
        const glm::mat4 matrix(glm::dmat4x3(has_own ? given : inverted(given).value_or(Matrix(1))));
        numbers.insert(numbers.end(), glm::value_ptr(matrix), glm::value_ptr(matrix) + 16);
    }
    return numbers;
}

void add_word(std::string& bytes, std::size_t value) {
    const auto word = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(value));
    bytes.append(word.data(), word.size());
}

} // namespace

std::string Glb::Names::claim(std::string_view wanted) {
    const std::string base = wanted.empty() ? "unnamed" : as_utf8(wanted);
    for (std::size_t& tries = tries_[base];;) {
        if (std::string name = ++tries == 1 ? base : fmt::format("{}~{}", base, tries); taken_.insert(name).second) {
            return name;
        }
    }
}

std::size_t Glb::add_node(std::string_view name) {
    nodes_.push_back({node_names_.claim(name)});
    return nodes_.size() - 1;
}

std::size_t Glb::add_skeleton(std::string_view name, const animpack_skeleton& skeleton) {
    // A skin's joints need one root.
    const std::size_t first = nodes_.size();
    const std::size_t root = first + skeleton.bone_count;
    for (std::size_t bone = 0; bone < skeleton.bone_count; ++bone) {
        nodes_[add_node(animpack_string(skeleton.strings, skeleton.bones[bone].name))].rest = skeleton.rest[bone];
    }
    add_node(name);
    for (std::size_t bone = 0; bone < skeleton.bone_count; ++bone) {
        const std::int32_t parent = skeleton.bones[bone].parent;
        nodes_[parent < 0 ? root : first + static_cast<std::size_t>(parent)].children.push_back(first + bone);
        nodes_[first + bone].is_root = false;
    }
    skins_.push_back({first, skeleton.bone_count, add_accessor(inverse_binds_of(skeleton), 16)});
    return first;
}

std::size_t Glb::add_accessor(std::span<const float> numbers, std::size_t width) {
    const std::string_view type = width == 1 ? "SCALAR" : width == 3 ? "VEC3" : width == 4 ? "VEC4" : "MAT4";
    accessors_.push_back({buffer_.size(), numbers.size() / width, type, numbers.front(), numbers.back()});
    buffer_.append(reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes());
    return accessors_.size() - 1;
}

/// Leaves out the keys at which nothing changes.
template <typename Member>
Glb::Channel Glb::add_channel(std::size_t node, std::string_view path, const Samples& samples, std::size_t track,
                              Member member) {
    const auto value = [&](std::size_t key) { return std::span(samples.poses[key][track].*member); };
    const auto changes = [&](std::size_t key) {
        return key < samples.times.size() && !std::ranges::equal(value(key - 1), value(key));
    };
    std::vector<float> times;
    std::vector<float> values;
    for (std::size_t key = 0; key < samples.times.size(); ++key) {
        if (key == 0 || changes(key) || changes(key + 1)) {
            times.push_back(samples.times[key]);
            values.insert(values.end(), value(key).begin(), value(key).end());
        }
    }
    const auto [known, is_new] = time_lists_.try_emplace(std::move(times));
    known->second = is_new ? add_accessor(known->first, 1) : known->second;
    return {node, known->second, add_accessor(values, value(0).size()), path};
}

std::string Glb::add_animation(std::string_view name, const animpack_motion& motion, std::span<const std::size_t> nodes,
                               const Samples& samples) {
    std::vector<Channel> channels;
    for (std::size_t track = 0; track < motion.track_count; ++track) {
        const auto add = [&](std::uint32_t channel, std::string_view path, auto member) {
            if ((motion.tracks[track].channels & channel) != 0) {
                channels.push_back(add_channel(nodes[track], path, samples, track, member));
            }
        };
        add(ANIMPACK_ROTATES, "rotation", &animpack_transform::rotation);
        add(ANIMPACK_TRANSLATES, "translation", &animpack_transform::translation);
        add(ANIMPACK_SCALES, "scale", &animpack_transform::scale);
    }
    return channels.empty()
               ? ""
               : animations_.emplace_back(Animation{animation_names_.claim(name), std::move(channels)}).name;
}

void Glb::write_nodes(Json& json) const {
    std::vector<std::size_t> roots;
    json.objects_field("nodes", nodes_, [&](const Node& node) {
        json.field("name", node.name);
        if (const std::optional<animpack_transform>& rest = node.rest) {
            json.field("rotation", rest->rotation).field("translation", rest->translation).field("scale", rest->scale);
        }
        if (!node.children.empty()) {
            json.field("children", node.children);
        }
        if (node.is_root) {
            roots.push_back(static_cast<std::size_t>(&node - nodes_.data()));
        }
    });
    json.field("scene", 0).objects_field("scenes", std::span(&roots, 1), [&](const auto& each) {
        json.field("nodes", each);
    });
    if (!skins_.empty()) {
        json.objects_field("skins", skins_, [&](const Skin& skin) {
            std::vector<std::size_t> joints(skin.joint_count);
            std::iota(joints.begin(), joints.end(), skin.first_joint);
            json.field("joints", joints).field("inverseBindMatrices", skin.inverse_binds);
        });
    }
}

void Glb::write_animations(Json& json) const {
    json.objects_field("animations", animations_, [&](const Animation& animation) {
        json.field("name", animation.name);
        json.objects_field("samplers", animation.channels, [&](const Channel& channel) {
            json.field("input", channel.times).field("output", channel.values);
        });
        json.objects_field("channels", animation.channels, [&](const Channel& channel) {
            json.field("sampler", &channel - animation.channels.data());
            json.object_field("target", [&] { json.field("node", channel.node).field("path", channel.path); });
        });
    });
}

void Glb::write_buffer(Json& json) const {
    // A view may serve one purpose only, and a skin's differs from an animation's.
    std::vector<std::array<std::size_t, 2>> views; // offset and length
    json.objects_field("accessors", accessors_, [&](const Accessor& accessor) {
        const bool is_first = views.empty();
        if (is_first || accessor.type == "MAT4" || (&accessor)[-1].type == "MAT4") {
            views.push_back({accessor.offset, 0});
        }
        const std::size_t end = &accessor == &accessors_.back() ? buffer_.size() : (&accessor)[1].offset;
        views.back()[1] = end - views.back()[0];
        json.field("bufferView", views.size() - 1).field("byteOffset", accessor.offset - views.back()[0]);
        json.field("componentType", float_component).field("count", accessor.count).field("type", accessor.type);
        if (accessor.type == "SCALAR") {
            json.field("min", std::array{accessor.least}).field("max", std::array{accessor.greatest});
        }
    });
    json.objects_field("bufferViews", views, [&](const auto& view) {
        json.field("buffer", 0).field("byteOffset", view[0]).field("byteLength", view[1]);
    });
    json.objects_field("buffers", std::array{buffer_.size()},
                       [&](std::size_t size) { json.field("byteLength", size); });
}

std::string Glb::bytes() const {
    if (accessors_.empty()) {
        return "";
    }
    Json json;
    json.object([&] {
        json.object_field("asset", [&] { json.field("version", "2.0").field("generator", "animc " ANIMC_VERSION); });
        write_nodes(json);
        if (!animations_.empty()) {
            write_animations(json);
        }
        write_buffer(json);
    });
    std::string text = json.take();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    constexpr std::size_t headers_size = 28;
    const std::size_t size = headers_size + text.size() + buffer_.size();
    if (size > UINT32_MAX) {
        throw Failure(ExitStatus::bad_input, "the keys of one source come to {} bytes, which a glTF file cannot hold",
                      size);
    }
    std::string file = "glTF";
    file.reserve(size);
    add_word(file, 2);
    add_word(file, size);
    add_word(file, text.size());
    file.append("JSON").append(text);
    add_word(file, buffer_.size());
    return std::move(file.append("BIN\0", 4).append(buffer_));
}

} // namespace animc::extract
