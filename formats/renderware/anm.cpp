// All nodes share one stream of keys. It opens with each node's first key, and every later key links to the one before
// it of the same node. Real files misstate the chunk's size, so this goes by the count of keys.
#include "formats/renderware/anm.hpp"

#include "formats/common/byte_reader.hpp"

namespace animc::renderware {
namespace {

constexpr std::uint32_t animation_chunk = 0x1B;
constexpr std::uint32_t animation_2d_chunk = 0x1B1;

enum class KeyType : std::uint32_t { plain = 1, compressed = 2 };

struct StreamKey {
    float seconds = 0;
    Quaternion rotation{};
    Vector3 translation{};
    std::uint32_t link = 0;
    Span at;
};

/// A sign, 4 bits of exponent and 11 of fraction, which is not IEEE's half.
float read_small_float(ByteReader& in) {
    const unsigned bits = in.read<std::uint16_t>();
    const auto exponent = static_cast<int>(bits >> 11U & 0xFU);
    const float size =
        (bits & 0x7FFFU) == 0 ? 0 : std::ldexp(1 + static_cast<float>(bits & 0x7FFU) / 2048, exponent - 15);
    return (bits & 0x8000U) == 0 ? size : -size;
}

std::vector<StreamKey> read_keys(ByteReader& in, KeyType type, std::uint32_t count) {
    in.describe("the keys");
    in.require(count, type == KeyType::plain ? 36 : 22);
    std::vector<StreamKey> keys(count);
    for (StreamKey& key : keys) {
        key.at = in.here();
        in.into(key.seconds);
        if (type == KeyType::plain) {
            in.into(key.rotation, key.translation);
        } else {
            std::ranges::generate(key.rotation, [&] { return read_small_float(in); });
            std::ranges::generate(key.translation, [&] { return read_small_float(in); });
        }
        in.into(key.link);
    }
    if (type == KeyType::compressed) {
        in.describe("the range of the translations");
        const auto [offset, scale] = in.read<std::array<Vector3, 2>>();
        for (StreamKey& key : keys) {
            for (std::size_t axis = 0; axis < offset.size(); ++axis) {
                key.translation[axis] = key.translation[axis] * scale[axis] + offset[axis];
            }
        }
    }
    return keys;
}

/// The first keys end where one links to key 0. Their own links are junk, which may be 0 too, so times decide first.
std::size_t count_nodes(std::span<const StreamKey> keys) {
    const auto links_to_first = [](const StreamKey& key) { return key.link == 0; };
    const auto later = std::find_if(keys.begin() + 1, keys.end(),
                                    [&](const StreamKey& key) { return key.seconds != keys[0].seconds; });
    const auto linked = std::find_if(keys.begin() + 1, keys.end(), links_to_first);
    const bool times_tell = (later != keys.end() && links_to_first(*later)) ||
                            std::count_if(keys.begin() + 1, keys.end(), links_to_first) != 1;
    return static_cast<std::size_t>((times_tell ? later : linked) - keys.begin());
}

/// Links count bytes of keys as the engine holds them in memory, where a compressed one is padded.
std::vector<NodeKeys> split_by_node(std::span<const StreamKey> keys, KeyType type) {
    const std::size_t key_size = type == KeyType::plain ? 36 : 24;
    std::vector<NodeKeys> nodes(keys.empty() ? 0 : count_nodes(keys));
    std::vector<std::size_t> node_of_key;
    for (const StreamKey& key : keys) {
        const std::size_t index = node_of_key.size();
        if (index < nodes.size()) {
            node_of_key.push_back(index);
            nodes[index].at = key.at;
        } else if (key.link % key_size == 0 && key.link / key_size < index) {
            node_of_key.push_back(node_of_key[key.link / key_size]);
        } else {
            throw malformed(key.at, "key {} links to byte {}, where no earlier key starts", index, key.link);
        }
        NodeKeys& node = nodes[node_of_key.back()];
        node.times.push_back(key.seconds);
        node.rotations.push_back(key.rotation);
        node.translations.push_back(key.translation);
    }
    return nodes;
}

} // namespace

HAnimAnimation parse_anm(std::string_view bytes) {
    ByteReader in(bytes, "the animation's header");
    const auto chunk = in.read<std::uint32_t>();
    if (chunk == animation_2d_chunk) {
        throw FormatError(Fault::foreign, {}, "it is a RenderWare 2D animation, which has no bones");
    }
    if (chunk != animation_chunk) {
        throw FormatError(Fault::foreign, {}, "it is not a RenderWare animation");
    }
    in.skip(12); // the chunk's size and version, and the animation's version
    const Span type_at = in.here();
    const auto type = in.read<KeyType>();
    if (type != KeyType::plain && type != KeyType::compressed) {
        throw FormatError(Fault::unsupported, type_at,
                          "the keys are of type {:#x}, a game's own; animc reads HAnim's plain and compressed keys",
                          static_cast<std::uint32_t>(type));
    }
    const auto count = in.read<std::uint32_t>();
    in.skip(4);
    const Span duration_at = in.here();
    const auto seconds = in.read<float>();
    if (!std::isfinite(seconds) || seconds < 0) {
        throw malformed(duration_at, "the animation lasts {} seconds", seconds);
    }
    return {seconds, split_by_node(read_keys(in, type, count), type)};
}

} // namespace animc::renderware
