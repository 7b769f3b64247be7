// What a glTF 2.0 file says of its nodes, skins and animations. Meshes, materials and images are passed over.
#pragma once

#include "formats/common/format_error.hpp"
#include "formats/common/keys.hpp"

#include <map>
#include <optional>
#include <string_view>

namespace animc::gltf {

/// A place in one of the document's lists, as written: `item` checks it.
using Index = std::optional<std::uint32_t>;

using Matrix4 = std::array<float, 16>; // column by column

struct Node {
    std::string name;
    std::vector<std::uint32_t> children;
    Vector3 translation{0, 0, 0};
    Quaternion rotation{0, 0, 0, 1};
    Vector3 scale{1, 1, 1};
    std::optional<Matrix4> matrix; // in place of the three above
    Span at;
};

struct Skin {
    std::vector<std::uint32_t> joints;
    Index inverse_binds;
    Span at;
};

enum class Property : std::uint8_t { translation, rotation, scale, weights, other };

struct AnimationChannel {
    Index sampler, node;
    Property property = Property::other;
    Span at;
};

struct Sampler {
    Index input, output;
    Interpolation interpolation = Interpolation::linear;
    Span at;
};

struct Animation {
    std::string name;
    std::vector<AnimationChannel> channels;
    std::vector<Sampler> samplers;
    Span at;
};

/// Where an array of numbers starts, and their type.
struct Storage {
    Index view;
    std::uint32_t offset = 0;
    std::uint32_t component_type = 0;
};

struct Accessor {
    Storage dense; // without a view, all zeros
    std::uint32_t count = 0;
    std::uint8_t width = 0; // numbers in an element; 0 for a type that no animation or skin has
    bool normalised = false;
    float greatest = 0; // of a scalar, as the file states it
    Index sparse;
    Span at;
};

/// The elements that replace some of an accessor's.
struct Sparse {
    std::uint32_t count = 0;
    Storage indices, values;
};

struct BufferView {
    Index buffer;
    std::uint32_t offset = 0, length = 0, stride = 0;
    Span at;
};

struct Buffer {
    std::optional<Located<std::string>> uri;
    Span at;
};

struct Document {
    std::vector<Node> nodes;
    std::vector<Skin> skins;
    std::vector<Animation> animations;
    std::vector<Accessor> accessors;
    std::vector<Sparse> sparse;
    std::vector<BufferView> views;
    std::vector<Buffer> buffers;
    std::optional<std::string_view> binary_chunk;               // points into the file
    std::multimap<Span, Located<std::string>> required_to_read; // extensions, by the place of what carries them

    /// Throws FormatError if the object at that place means nothing without an extension.
    void refuse_extensions_of(Span object) const;
};

/// Reads either form, `.gltf` or `.glb`. Throws FormatError.
Document parse(std::string_view bytes);

/// What the object at `from` refers to. Throws FormatError if there is no such thing.
template <typename Item>
const Item& item(const std::vector<Item>& list, Index index, std::string_view noun, Span from) {
    if (!index) {
        throw malformed(from, "no {} is given", noun);
    }
    if (*index >= list.size()) {
        throw malformed(from, "{} {} does not exist", noun, *index);
    }
    return list[*index];
}

} // namespace animc::gltf
