#include "formats/common/length.hpp"
#include "formats/native/readers.hpp"

namespace animc::native {
namespace {

Key key(const Yaml& node) {
    Key to;
    node.fields({{"time", Yaml::into(to.time), required},
                 {"rotation", [&](const Yaml& value) { read_rotation(value, to.rotation.emplace()); }},
                 {"translation", Yaml::into(to.translation)},
                 {"scale", Yaml::into(to.scale)}});
    if (!to.rotation && !to.translation && !to.scale) {
        throw malformed(node.at(), "a key needs a `rotation`, a `translation` or a `scale`");
    }
    return to;
}

Track track(const Yaml& node) {
    Track to;
    node.fields({{"name", text_into(to.name), required},
                 {"bone_id", integer_into(to.bone_id)},
                 {"usual_id", integer_into(to.usual_id)},
                 {"bone", [&](const Yaml& value) { to.bone = value.integer(-1, most_32_bits); }},
                 {"node", Yaml::into(to.node)},
                 {"keys", list_into(to.keys, key)}});
    return to;
}

SkeletonChoice skeleton_choice(const Yaml& node) {
    SkeletonChoice to;
    if (node.is_map()) {
        node.fields({{"name", text_into(to.name), required}, {"source", Yaml::into(to.source), required}});
    } else {
        to.name = node.text();
    }
    return to;
}

RootMotion root_motion(const Yaml& node) {
    constexpr std::array<std::string_view, 2> axes{"y", "z"};
    RootMotion to;
    node.fields({{"track",
                  [&](const Yaml& value) {
                      to.track = {value.integer(0, most_32_bits), value.at()};
                  },
                  required},
                 {"up", [&](const Yaml& value) { to.is_z_up = value.choice(axes) == 1; }}});
    return to;
}

std::uint32_t flags(const Yaml& list) {
    std::uint32_t bits = 0;
    list.each([&bits](const Yaml& word) { bits |= 1U << word.choice(combat_flag_names); });
    return bits;
}

FlagWindow flag_window(const Yaml& node) {
    FlagWindow to;
    node.fields({{"window", [&](const Yaml& value) { to.window = read_window(value); }, required},
                 {"set", [&](const Yaml& value) { to.set = flags(value); }},
                 {"clear", [&](const Yaml& value) { to.clear = flags(value); }}});
    return to;
}

oni::Blur blur(const Yaml& node) {
    oni::Blur to;
    node.fields({{"frames", integers_into(to.frames.first, to.frames.last), required},
                 {"bones", named_into(to.bones, oni::bone_sets)},
                 {"lifetime", integer_into(to.lifetime)},
                 {"alpha", integer_into(to.alpha)},
                 {"interval", integer_into(to.interval)}});
    return to;
}

void read_oni_fields(const Yaml& node, oni::Animation& to) {
    to.action_frame.value = oni::none;
    node.fields({{"flags", named_into(to.flags, oni::animation_flags)},
                 {"aiming_type", named_into(to.aiming_type, oni::move_types)},
                 {"end_variant", named_into(to.end_variant, oni::variants)},
                 {"atomic", integers_into(to.atomic.first, to.atomic.last)},
                 {"invulnerable", integers_into(to.invulnerable_start.value, to.invulnerable_length)},
                 {"used_bones", named_into(to.used_bones, oni::bone_sets)},
                 {"replaced_bones", named_into(to.replaced_bones, oni::bone_sets)},
                 {"pause", integers_into(to.hard_pause, to.soft_pause)},
                 {"blend", integers_into(to.end_blend, to.max_blend)},
                 {"final_rotation", Yaml::into(to.final_rotation)},
                 {"direction", named_into(to.direction, oni::directions)},
                 {"vocalization", integer_into(to.vocalization)},
                 {"action_frame", integer_into(to.action_frame.value)},
                 {"impact", text_into(to.impact)},
                 {"position_offset", Yaml::into(to.position_offset)},
                 {"blurs", list_into(to.blurs, blur)},
                 {"attack_ring", Yaml::into(to.attack_ring)},
                 {"body_extents", Yaml::into(to.body_extents.value)}});
}

} // namespace

Motion read_motion(const Name& name, const Yaml& node) {
    Motion to;
    to.combat.motion = name;
    std::vector<Yaml::Field> fields = combat_fields(to.combat);
    fields.insert(fields.end(),
                  {{"duration", seconds_into(to.duration)},
                   {"tracks", list_into(to.tracks, track)},
                   {"animation", Yaml::into(to.animation)},
                   {"skeleton", [&](const Yaml& value) { to.skeleton = skeleton_choice(value); }},
                   {"units", [&](const Yaml& value) { to.unit_metres = read_unit(value); }},
                   {"tolerance", [&](const Yaml& value) { to.tolerance_metres = read_tolerance(value); }},
                   {"root_motion", [&](const Yaml& value) { to.root_motion = root_motion(value); }},
                   {"tick_rate", [&](const Yaml& value) { to.tick_rate = value.integer(1, most_16_bits); }},
                   {"flags", [&](const Yaml& value) { to.flags = flags(value); }},
                   {"windows", list_into(to.windows, flag_window)},
                   {"oni", [&](const Yaml& value) { read_oni_fields(value, to.oni.emplace()); }}});
    node.fields(fields);
    return to;
}

} // namespace animc::native
