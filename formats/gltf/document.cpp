#include "formats/gltf/document.hpp"

#include "formats/common/byte_reader.hpp"
#include "formats/common/json_scanner.hpp"
#include "formats/common/text.hpp"

#include <set>

namespace animc::gltf {
namespace {

using Value = const JsonValue&;

constexpr std::size_t longest_list = std::size_t{1} << 20U;

template <typename Item> void append(std::vector<Item>& list, Value value) {
    if (list.size() == longest_list) {
        throw FormatError(Fault::over_limit, value.at, "the list is longer than the limit of {}", longest_list);
    }
    list.emplace_back().at = value.at;
}

Property property_named(std::string_view name) {
    constexpr std::array<std::string_view, 4> names{"translation", "rotation", "scale", "weights"};
    return static_cast<Property>(std::ranges::find(names, name) - names.begin());
}

Interpolation interpolation_of(Value value) {
    const std::string_view name = value.text();
    if (name != "LINEAR" && name != "STEP" && name != "CUBICSPLINE") {
        throw malformed(value.at, "expected LINEAR, STEP or CUBICSPLINE");
    }
    return name == "LINEAR" ? Interpolation::linear : name == "STEP" ? Interpolation::step : Interpolation::cubic;
}

std::uint8_t width_of(std::string_view type) {
    return type == "SCALAR" ? 1 : type == "VEC3" ? 3 : type == "VEC4" ? 4 : type == "MAT4" ? 16 : 0;
}

/// KHR_animation_pointer can name a node's transform too, as in "/nodes/3/rotation".
void follow_pointer(std::string_view pointer, AnimationChannel& channel) {
    constexpr std::string_view prefix = "/nodes/";
    if (pointer.starts_with(prefix)) {
        pointer.remove_prefix(prefix.size());
        const std::size_t slash = pointer.find('/');
        channel.node = parse_number<std::uint32_t>(pointer.substr(0, slash));
        channel.property = property_named(pointer.substr(slash + 1));
    }
}

void check_version(Value value) {
    if (value.type != JsonValue::Type::string || !value.text().starts_with('2')) {
        throw FormatError(Fault::unsupported, value.at, "the file is not glTF 2, the only version that animc reads");
    }
}

class Parser : JsonScanner {
public:
    Parser() {
        on("asset.version", [this](Value value) {
            check_version(value);
            has_version_ = true;
        });
        read_nodes();
        read_skins();
        read_animations();
        read_accessors();
        read_buffers();
        read_extensions();
    }

    Document parse(std::string_view json, std::size_t offset) {
        scan(json, offset);
        if (!has_version_) {
            throw malformed({offset, 1}, "the file has no `asset.version`, so it is not glTF");
        }
        for (std::size_t node = 0; node < transforms_.size(); ++node) {
            set_transform(transforms_[node], file_.nodes[node]);
        }
        std::erase_if(file_.required_to_read, [&](const auto& use) { return !required_.contains(use.second.value); });
        return std::move(file_);
    }

private:
    struct WrittenTransform {
        std::vector<float> translation, rotation, scale, matrix;
    };

    static void set_transform(const WrittenTransform& written, Node& node) {
        const auto take = [&](const std::vector<float>& numbers, std::span<float> field, std::string_view name) {
            if (!numbers.empty() && numbers.size() != field.size()) {
                throw malformed(node.at, "the node's `{}` needs {} numbers, not {}", name, field.size(),
                                numbers.size());
            }
            std::ranges::copy(numbers, field.begin());
        };
        constexpr Matrix4 identity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
        Matrix4 matrix = identity;
        take(written.translation, node.translation, "translation");
        take(written.rotation, node.rotation, "rotation");
        take(written.scale, node.scale, "scale");
        take(written.matrix, matrix, "matrix");
        // Some exporters write the default matrix beside the parts.
        if (matrix != identity) {
            node.matrix = matrix;
        }
    }

    void read_nodes() {
        on("nodes[]", [this](Value value) {
            append(file_.nodes, value);
            transforms_.emplace_back();
        });
        on("nodes[].name", [this](Value value) { file_.nodes.back().name = value.text(); });
        on("nodes[].children[]", [this](Value value) { file_.nodes.back().children.push_back(value.whole_number()); });
        on("nodes[].translation[]", [this](Value value) { transforms_.back().translation.push_back(value.number()); });
        on("nodes[].rotation[]", [this](Value value) { transforms_.back().rotation.push_back(value.number()); });
        on("nodes[].scale[]", [this](Value value) { transforms_.back().scale.push_back(value.number()); });
        on("nodes[].matrix[]", [this](Value value) { transforms_.back().matrix.push_back(value.number()); });
    }

    void read_skins() {
        on("skins[]", [this](Value value) { append(file_.skins, value); });
        on("skins[].joints[]", [this](Value value) { file_.skins.back().joints.push_back(value.whole_number()); });
        on("skins[].inverseBindMatrices",
           [this](Value value) { file_.skins.back().inverse_binds = value.whole_number(); });
    }

    void read_animations() {
        on("animations[]", [this](Value value) { append(file_.animations, value); });
        on("animations[].name", [this](Value value) { animation().name = value.text(); });
        on("animations[].channels[]", [this](Value value) { append(animation().channels, value); });
        on("animations[].channels[].sampler", [this](Value value) { channel().sampler = value.whole_number(); });
        on("animations[].channels[].target.node", [this](Value value) { channel().node = value.whole_number(); });
        on("animations[].channels[].target.path", [this](Value value) {
            if (value.text() != "pointer") {
                channel().property = property_named(value.text());
            }
        });
        on("animations[].channels[].target.extensions.KHR_animation_pointer.pointer",
           [this](Value value) { follow_pointer(value.text(), channel()); });
        on("animations[].samplers[]", [this](Value value) { append(animation().samplers, value); });
        on("animations[].samplers[].input", [this](Value value) { sampler().input = value.whole_number(); });
        on("animations[].samplers[].output", [this](Value value) { sampler().output = value.whole_number(); });
        on("animations[].samplers[].interpolation",
           [this](Value value) { sampler().interpolation = interpolation_of(value); });
    }

    void read_accessors() {
        on("accessors[]", [this](Value value) { append(file_.accessors, value); });
        on("accessors[].bufferView", [this](Value value) { accessor().dense.view = value.whole_number(); });
        on("accessors[].componentType",
           [this](Value value) { accessor().dense.component_type = value.whole_number(); });
        on("accessors[].count", [this](Value value) { accessor().count = value.whole_number(); });
        on("accessors[].type", [this](Value value) { accessor().width = width_of(value.text()); });
        on("accessors[].byteOffset", [this](Value value) { accessor().dense.offset = value.whole_number(); });
        on("accessors[].normalized", [this](Value value) { accessor().normalised = value.boolean(); });
        on("accessors[].max[]",
           [this](Value value) { accessor().greatest = value.type == JsonValue::Type::number ? value.number() : 0; });
        on("accessors[].sparse", [this](Value /*object*/) {
            accessor().sparse = static_cast<std::uint32_t>(file_.sparse.size());
            file_.sparse.emplace_back();
        });
        on("accessors[].sparse.count", [this](Value value) { sparse().count = value.whole_number(); });
        on("accessors[].sparse.indices.bufferView",
           [this](Value value) { sparse().indices.view = value.whole_number(); });
        on("accessors[].sparse.indices.byteOffset",
           [this](Value value) { sparse().indices.offset = value.whole_number(); });
        on("accessors[].sparse.indices.componentType",
           [this](Value value) { sparse().indices.component_type = value.whole_number(); });
        on("accessors[].sparse.values.bufferView",
           [this](Value value) { sparse().values.view = value.whole_number(); });
        on("accessors[].sparse.values.byteOffset",
           [this](Value value) { sparse().values.offset = value.whole_number(); });
    }

    void read_buffers() {
        on("bufferViews[]", [this](Value value) { append(file_.views, value); });
        on("bufferViews[].buffer", [this](Value value) { file_.views.back().buffer = value.whole_number(); });
        on("bufferViews[].byteLength", [this](Value value) { file_.views.back().length = value.whole_number(); });
        on("bufferViews[].byteOffset", [this](Value value) { file_.views.back().offset = value.whole_number(); });
        on("bufferViews[].byteStride", [this](Value value) { file_.views.back().stride = value.whole_number(); });
        on("buffers[]", [this](Value value) { append(file_.buffers, value); });
        on("buffers[].uri", [this](Value value) {
            file_.buffers.back().uri = {{std::string(value.text()), value.at}};
        });
    }

    /// A required extension matters only on an object that keys are read through.
    void read_extensions() {
        const auto note = [this](Span object, Value name) {
            file_.required_to_read.emplace(object, Located<std::string>{std::string(name.text()), name.at});
        };
        on("extensionsRequired[]", [this](Value name) { required_.emplace(name.text()); });
        on("animations[].samplers[].extensions.*", [this, note](Value name) { note(sampler().at, name); });
        on("accessors[].extensions.*", [this, note](Value name) { note(accessor().at, name); });
        on("bufferViews[].extensions.*", [this, note](Value name) { note(file_.views.back().at, name); });
        on("buffers[].extensions.*", [this, note](Value name) { note(file_.buffers.back().at, name); });
    }

    Animation& animation() { return file_.animations.back(); }
    AnimationChannel& channel() { return animation().channels.back(); }
    Sampler& sampler() { return animation().samplers.back(); }
    Accessor& accessor() { return file_.accessors.back(); }
    Sparse& sparse() { return file_.sparse.back(); }

    Document file_;
    std::vector<WrittenTransform> transforms_;
    std::set<std::string> required_;
    bool has_version_ = false;
};

Document parse_json(std::string_view file, std::string_view json) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    json.remove_prefix(json.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    const std::size_t offset = span_in(file, json).offset;
    try {
        return Parser().parse(json, offset);
    } catch (const FormatError&) {
        // Version 1 has objects where 2 has lists, and may say what it is only after them.
        JsonScanner version;
        version.on("asset.version", check_version);
        version.scan(json, offset);
        throw;
    }
}

Document parse_binary(std::string_view bytes) {
    ByteReader in(bytes, "the GLB header", 4);
    if (const auto version = in.read<std::uint32_t>(); version != 2) {
        throw FormatError(Fault::unsupported, {4, 0}, "the file is GLB version {}, and animc reads only 2", version);
    }
    in.skip(4);
    const auto json_size = in.read<std::uint32_t>();
    if (in.take(4) != "JSON") {
        throw malformed({16, 0}, "the first chunk is not JSON");
    }
    in.describe("the JSON chunk");
    in.skip(json_size);
    Document document = parse_json(bytes, bytes.substr(in.position() - json_size, json_size));
    constexpr std::size_t chunk_header_size = 8;
    if (in.remaining() >= chunk_header_size) {
        const auto size = in.read<std::uint32_t>();
        if (in.text(4) == "BIN") {
            in.describe("the binary chunk");
            document.binary_chunk = in.take(size);
        }
    }
    return document;
}

} // namespace

void Document::refuse_extensions_of(Span object) const {
    if (const auto use = required_to_read.find(object); use != required_to_read.end()) {
        throw FormatError(Fault::unsupported, use->second.at,
                          "an animation or skin is stored with `{}`, which animc does not read; export without it",
                          use->second.value);
    }
}

Document parse(std::string_view bytes) {
    return bytes.starts_with("glTF") ? parse_binary(bytes) : parse_json(bytes, bytes);
}

} // namespace animc::gltf
