#include "formats/native/anim_yaml.hpp"

#include "formats/common/yaml.hpp"
#include "formats/oni/enums.hpp"

namespace animc::native {
namespace {

constexpr bool required = true;
constexpr int most_16_bits = 0xFFFF;
constexpr int most_32_bits = 0x7FFFFFFF;

/// A reader that appends `read(item)` for each item of a list.
template <typename Item> auto list_into(std::vector<Item>& items, Item (*read)(const Yaml&)) {
    return [&items, read](const Yaml& list) { list.each([&](const Yaml& item) { items.push_back(read(item)); }); };
}

/// The same for a map from names.
template <typename Item> auto map_into(std::vector<Item>& items, Item (*read)(const Name&, const Yaml&)) {
    return [&items, read](const Yaml& map) {
        map.each_named([&](const Yaml& key, const Yaml& value) { items.push_back(read(key.located(), value)); });
    };
}

std::uint16_t named(const Yaml& node, const oni::Enumeration& enumeration) {
    std::uint32_t value = 0;
    const auto add = [&](const Yaml& word) { value |= enumeration.parse(word.text(), word.at()); };
    enumeration.is_set ? node.each(add) : add(node);
    if (value > most_16_bits) {
        throw malformed(node.at(), "expected a name, or a number up to {}", most_16_bits);
    }
    return static_cast<std::uint16_t>(value);
}

template <typename Integer> auto named_into(Integer& value, const oni::Enumeration& enumeration) {
    return [&](const Yaml& node) { value = named(node, enumeration); };
}

auto named_into(Located<std::uint16_t>& field, const oni::Enumeration& enumeration) {
    return [&](const Yaml& node) { field = {named(node, enumeration), node.at()}; };
}

auto seconds_into(float& value) {
    return [&value](const Yaml& node) { value = node.amount(); };
}

/// Angles written in a quaternion's place would otherwise be scaled into some other rotation.
void read_rotation(const Yaml& node, Quaternion& value) {
    node.numbers(value);
    const float length = std::hypot(std::hypot(value[0], value[1]), std::hypot(value[2], value[3]));
    if (constexpr float rounding = 0.05F; std::abs(length - 1) > rounding) {
        throw malformed(node.at(), "expected a quaternion [x, y, z, w] of length 1, not {:.3g}", length);
    }
}

/// A size is the last two of a rectangle's four numbers.
aseprite::Rect rect(const Yaml& node, std::size_t count) {
    std::array<float, 4> values{};
    node.numbers(std::span(values).last(count));
    if (std::ranges::any_of(values, [](float value) { return value != std::floor(value) || std::abs(value) > 1e6F; })) {
        throw malformed(node.at(), "expected whole numbers of pixels");
    }
    const auto [x, y, width, height] = values;
    return {static_cast<int>(x), static_cast<int>(y), static_cast<int>(width), static_cast<int>(height)};
}

Frame frame(const Yaml& node) {
    Frame to;
    to.at = node.at();
    node.fields({{"duration_ms", Yaml::into(to.duration_ms, 1, most_32_bits), required},
                 {"rect", [&](const Yaml& value) { to.rect = rect(value, 4); }},
                 {"trim", [&](const Yaml& value) { to.trim = rect(value, 4); }},
                 {"canvas", [&](const Yaml& value) { to.canvas = rect(value, 2); }},
                 {"interruptable", Yaml::into(to.interruptable)},
                 {"invincible", Yaml::into(to.invincible)},
                 {"cancelable", Yaml::into(to.cancelable)},
                 {"clears_iframes", Yaml::into(to.clears_iframes)},
                 {"hitbox", Yaml::into(to.hitbox)},
                 {"damage", Yaml::into(to.damage)},
                 {"stun_time", seconds_into(to.stun_time)},
                 {"knockback", Yaml::into(to.knockback)},
                 {"velocity", Yaml::into(to.velocity)},
                 {"acceleration", Yaml::into(to.acceleration)},
                 {"multiplier", Yaml::into(to.multiplier)},
                 {"offset", Yaml::into(to.offset)},
                 {"effect", Yaml::into(to.effect)}});
    return to;
}

Clip clip(const Name& name, const Yaml& node) {
    Clip to;
    to.name = name;
    const auto direction = [&](const Yaml& value) {
        to.direction = static_cast<aseprite::Direction>(value.choice(aseprite::direction_names));
    };
    node.fields({{"frames", list_into(to.frames, frame), required},
                 {"direction", direction},
                 {"repeat", Yaml::into(to.repeat, 0, most_16_bits)},
                 {"loop_to",
                  [&](const Yaml& value) {
                      to.loop_to = {value.integer(0, most_32_bits), value.at()};
                  }},
                 {"next", Yaml::into(to.next)},
                 {"cooldown", seconds_into(to.cooldown)},
                 {"user_data", Yaml::into(to.user_data)}});
    return to;
}

Bone bone(const Yaml& node) {
    Bone to;
    node.fields({{"name", Yaml::into(to.name), required},
                 {"parent", Yaml::into(to.parent)},
                 {"id", Yaml::into(to.id, -1, most_32_bits)},
                 {"translation", Yaml::into(to.translation)},
                 {"rotation", [&](const Yaml& value) { read_rotation(value, to.rotation); }},
                 {"scale", Yaml::into(to.scale)}});
    return to;
}

Skeleton skeleton(const Name& name, const Yaml& node) {
    Skeleton to{name, {}};
    node.fields({{"bones", list_into(to.bones, bone), required}});
    return to;
}

Window window(const Yaml& node) {
    Vector2 times{};
    node.numbers(times);
    return {times[0], times[1], node.at()};
}

Attack attack(const Yaml& node) {
    Attack to;
    node.fields({{"window", [&](const Yaml& value) { to.window = window(value); }, required},
                 {"bones", Yaml::into(to.bones)},
                 {"damage", Yaml::into(to.damage)},
                 {"knockback", Yaml::into(to.knockback)},
                 {"stun_time", seconds_into(to.stun_time)},
                 {"block_stun_time", seconds_into(to.block_stun_time)},
                 {"flags", named_into(to.flags, oni::attack_flags)},
                 {"hit_type", named_into(to.hit_type, oni::move_types)}});
    return to;
}

Event event(const Yaml& node) {
    Event to;
    node.fields(
        {{"time", Yaml::into(to.time), required}, {"effect", Yaml::into(to.effect)}, {"sound", Yaml::into(to.sound)}});
    if (to.effect.empty() && to.sound.empty()) {
        throw malformed(node.at(), "an event needs an `effect` or a `sound`");
    }
    return to;
}

std::uint16_t state(const Yaml& node) {
    return named(node, oni::states);
}

Move move(const Yaml& node) {
    Move to;
    to.from_state = to.to_state = oni::states["Standing"];
    to.variant = {oni::variants["Combat"], node.at()};
    node.fields({{"type", named_into(to.type, oni::move_types), required},
                 {"from_state", named_into(to.from_state, oni::states)},
                 {"to_state", named_into(to.to_state, oni::states)},
                 {"variant", named_into(to.variant, oni::variants)},
                 {"first_level", Yaml::into(to.first_level, 0, most_16_bits)},
                 {"shortcuts", list_into(to.shortcuts, state)}});
    return to;
}

Throw throw_data(const Yaml& node) {
    Throw to;
    node.fields({{"offset", Yaml::into(to.offset)},
                 {"angle", Yaml::into(to.angle)},
                 {"distance", Yaml::into(to.distance), required},
                 {"target_type", named_into(to.target_type, oni::move_types), required}});
    return to;
}

std::vector<Yaml::Field> combat_fields(Combat& to) {
    return {{"loops", Yaml::into(to.loops)},
            {"attacks", list_into(to.attacks, attack)},
            {"invincible", list_into(to.invincible, window)},
            {"cancelable", list_into(to.cancelable, window)},
            {"uninterruptable", list_into(to.uninterruptable, window)},
            {"events", list_into(to.events, event)},
            {"move", [&to](const Yaml& value) { to.move = move(value); }},
            {"throw", [&to](const Yaml& value) { to.throw_data = throw_data(value); }}};
}

Combat extension(const Name& name, const Yaml& node) {
    Combat to;
    to.motion = name;
    node.fields(combat_fields(to));
    return to;
}

Key key(const Yaml& node) {
    Key to;
    node.fields({{"time", Yaml::into(to.time), required},
                 {"rotation", [&](const Yaml& value) { read_rotation(value, to.rotation.emplace()); }},
                 {"translation", Yaml::into(to.translation)}});
    if (!to.rotation && !to.translation) {
        throw malformed(node.at(), "a key needs a `rotation` or a `translation`");
    }
    return to;
}

Track track(const Yaml& node) {
    Track to;
    node.fields({{"name", Yaml::into(to.name), required},
                 {"bone_id", Yaml::into(to.bone_id, -1, most_32_bits)},
                 {"keys", list_into(to.keys, key)}});
    return to;
}

Motion motion(const Name& name, const Yaml& node) {
    Motion to;
    to.combat.motion = name;
    std::vector<Yaml::Field> fields = combat_fields(to.combat);
    fields.push_back({"duration", seconds_into(to.duration)});
    fields.push_back({"tracks", list_into(to.tracks, track)});
    node.fields(fields);
    return to;
}

Moveset::Entry entry(const Yaml& node) {
    Moveset::Entry to;
    if (node.is_scalar()) {
        to.motion = node.located();
    } else {
        node.fields({{"motion", Yaml::into(to.motion), required}, {"weight", Yaml::into(to.weight, 0, most_16_bits)}});
    }
    return to;
}

Moveset moveset(const Name& name, const Yaml& node) {
    Moveset to{name, {}, {}};
    node.fields({{"parent", Yaml::into(to.parent)}, {"moves", list_into(to.moves, entry)}});
    return to;
}

} // namespace

Document parse_anim_yaml(std::string_view text, FormatErrors& errors) {
    Document to;
    Yaml::parse(text, errors, [&](const Yaml& root) {
        root.fields({{"image", Yaml::into(to.image)},
                     {"clips", map_into(to.clips, clip)},
                     {"skeletons", map_into(to.skeletons, skeleton)},
                     {"motions", map_into(to.motions, motion)},
                     {"extend", map_into(to.extensions, extension)},
                     {"movesets", map_into(to.movesets, moveset)}});
    });
    return to;
}

} // namespace animc::native
