#include "formats/native/readers.hpp"

namespace animc::native {
namespace {

Located<int> place(const Yaml& node) {
    return {node.integer(0, most_32_bits), node.at()};
}

Attack attack(const Yaml& node) {
    Attack to;
    const auto extents = [&](const Yaml& list) {
        std::vector<float>& numbers = to.details.extents;
        list.each([&](const Yaml& item) {
            numbers.resize(numbers.size() + 4);
            item.numbers(std::span(numbers).last(4));
        });
    };
    node.fields({{"window", [&](const Yaml& value) { to.window = read_window(value); }, required},
                 {"bones", list_into(to.bones, read_name)},
                 {"tracks", list_into(to.tracks, place)},
                 {"damage", Yaml::into(to.damage)},
                 {"knockback", Yaml::into(to.knockback)},
                 {"stun_time", seconds_into(to.stun_time)},
                 {"block_stun_time", seconds_into(to.block_stun_time)},
                 {"stagger_time", seconds_into(to.details.stagger_time)},
                 {"flags", named_into(to.flags, oni::attack_flags)},
                 {"hit_type", named_into(to.hit_type, oni::move_types)},
                 {"priority", Yaml::into(to.details.priority, 0, most_16_bits)},
                 {"extents", extents}});
    return to;
}

void read_event(const Yaml& node, std::vector<Event>& events) {
    Event given;
    std::string effect;
    std::string sound;
    const auto type_named = [](std::string_view name) {
        return static_cast<std::uint32_t>(std::ranges::find(event_type_names, name) - event_type_names.begin());
    };
    const auto type = [&](const Yaml& value) {
        given.type = static_cast<std::uint32_t>(value.choice(std::span(event_type_names).subspan(1)) + 1);
    };
    node.fields({{"time", Yaml::into(given.time), required},
                 {"effect", text_into(effect)},
                 {"sound", text_into(sound)},
                 {"type", type},
                 {"name", text_into(given.name)},
                 {"value", integer_into(given.value)},
                 {"end", [&](const Yaml& value) { given.end = value.amount(); }}});
    if (effect.empty() && sound.empty() && given.type == 0) {
        throw malformed(node.at(), "an event needs an `effect`, a `sound` or a `type`");
    }
    if (given.end && *given.end < given.time.value) {
        throw malformed(node.at(), "the event's `end` comes before its `time`");
    }
    for (const auto& [kind, name] : {std::pair("effect", effect), std::pair("sound", sound)}) {
        if (!name.empty()) {
            events.push_back({given.time, given.end, type_named(kind), given.value, name});
        }
    }
    if (given.type != 0) {
        events.push_back(std::move(given));
    }
}

Shortcut shortcut(const Yaml& node) {
    Shortcut to;
    if (node.is_scalar()) {
        to.from_state = read_named<std::uint16_t>(node, oni::states);
    } else {
        node.fields({{"from_state", named_into(to.from_state, oni::states), required},
                     {"blend_ticks", integer_into(to.blend_ticks)},
                     {"replaces_atomic", [&](const Yaml& value) { to.replaces_atomic = value.boolean() ? 1 : 0; }}});
    }
    return to;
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
                 {"shortcuts", list_into(to.shortcuts, shortcut)}});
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

} // namespace

Window read_window(const Yaml& node) {
    Vector2 times{};
    if (node.is_map()) {
        node.fields({{"ticks", Yaml::into(times), required}});
    } else {
        node.numbers(times);
    }
    return {times[0], times[1], node.is_map(), node.at()};
}

std::vector<Yaml::Field> combat_fields(Combat& to) {
    return {
        {"loops", Yaml::into(to.loops)},
        {"attacks", list_into(to.attacks, attack)},
        {"invincible", list_into(to.invincible, read_window)},
        {"cancelable", list_into(to.cancelable, read_window)},
        {"uninterruptable", list_into(to.uninterruptable, read_window)},
        {"events", [&to](const Yaml& list) { list.each([&to](const Yaml& item) { read_event(item, to.events); }); }},
        {"move", [&to](const Yaml& value) { to.move = move(value); }},
        {"throw", [&to](const Yaml& value) { to.throw_data = throw_data(value); }},
        {"follow_ups", list_into(to.follow_ups, read_text)}};
}

} // namespace animc::native
