// The document, and its skeletons and movesets.
#include "formats/common/uri.hpp"
#include "formats/native/readers.hpp"

#include <numeric>

namespace animc::native {
namespace {

Bone bone(const Yaml& node) {
    Bone to;
    node.fields({{"name", text_into(to.name), required},
                 {"label", text_into(to.label)},
                 {"parent", text_into(to.parent)},
                 {"id", integer_into(to.id)},
                 {"flags", integer_into(to.flags)},
                 {"translation", Yaml::into(to.translation)},
                 {"rotation", [&](const Yaml& value) { read_rotation(value, to.rotation); }},
                 {"scale", Yaml::into(to.scale)},
                 {"position", Yaml::into(to.position)},
                 {"inverse_bind", Yaml::into(to.inverse_bind)}});
    return to;
}

Skeleton skeleton(const Name& name, const Yaml& node) {
    Skeleton to{name, {}};
    node.fields({{"bones", list_into(to.bones, bone), required}});
    return to;
}

Combat extension(const Name& name, const Yaml& node) {
    Combat to;
    to.motion = name;
    node.fields(combat_fields(to));
    return to;
}

Moveset::Entry entry(const Yaml& node) {
    Moveset::Entry to;
    if (node.is_scalar()) {
        to.motion = node.located();
    } else {
        node.fields({{"motion", text_into(to.motion), required}, {"weight", Yaml::into(to.weight, 0, most_16_bits)}});
    }
    return to;
}

Moveset moveset(const Name& name, const Yaml& node) {
    Moveset to{name, {}, {}};
    node.fields({{"parent", text_into(to.parent)}, {"moves", list_into(to.moves, entry)}});
    return to;
}

} // namespace

Name read_name(const Yaml& node) {
    if (!node.is_map()) {
        return node.located();
    }
    std::string text;
    node.fields({{"percent", Yaml::into(text), required}});
    text = percent_decoded(text);
    std::ranges::replace(text, '\0', ' ');
    return {std::move(text), node.at()};
}

/// Angles written in a quaternion's place would otherwise be scaled into some other rotation.
void read_rotation(const Yaml& node, Quaternion& value) {
    node.numbers(value);
    const double length = std::sqrt(std::inner_product(value.begin(), value.end(), value.begin(), 0.0));
    if (constexpr double rounding = 0.05; std::abs(length - 1) > rounding) {
        throw malformed(node.at(), "expected a quaternion [x, y, z, w] of length 1, not {:.3g}", length);
    }
    // One of length 1 keeps its very bits.
    for (float& part : value) {
        part = std::abs(length - 1) < 1e-6 ? part : static_cast<float>(part / length);
    }
}

Document parse_anim_yaml(std::string_view text, FormatErrors& errors) {
    Document to;
    const auto strings = [&](const Yaml& map) {
        map.each_named([&](const Yaml& key, const Yaml& value) {
            to.strings.emplace_back(read_name(key), read_string(value, text));
        });
    };
    const auto bank = [&](bool is_fighter) {
        return [&to, text, is_fighter](const Yaml& node) {
            if (to.bank) {
                throw malformed(node.at(), "a file holds a `fighter` or a `scene`, not both");
            }
            read_bank(node, text, is_fighter, to.bank.emplace());
        };
    };
    Yaml::parse(text, errors, [&](const Yaml& root) {
        root.fields({{"prefix", [&](const Yaml& node) { to.prefix = read_text(node); }},
                     {"image", Yaml::into(to.image)},
                     {"gltf", Yaml::into(to.gltf)},
                     {"clips", map_into(to.clips, read_clip)},
                     {"skeletons", map_into(to.skeletons, skeleton)},
                     {"motions", map_into(to.motions, read_motion)},
                     {"extend", map_into(to.extensions, extension)},
                     {"movesets", map_into(to.movesets, moveset)},
                     {"images", map_into(to.images, read_image)},
                     {"strings", strings},
                     {"fighter", bank(true)},
                     {"scene", bank(false)}});
    });
    return to;
}

} // namespace animc::native
