// Clips and images.
#include "formats/native/readers.hpp"

namespace animc::native {
namespace {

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

auto color_into(std::uint32_t& color) {
    return [&color](const Yaml& node) {
        const std::string text = node.is_scalar() ? node.text() : "";
        const char* end = text.data() + text.size();
        if (text.size() != 9 || text[0] != '#' || std::from_chars(&text[1], end, color, 16).ptr != end) {
            throw malformed(node.at(), "expected a colour in quotes, such as \"#ff8000ff\"");
        }
    };
}

aseprite::CelText cel(const Yaml& node) {
    aseprite::CelText to;
    node.fields({{"text", text_into(to.text), required}, {"layer", text_into(to.layer)}});
    return to;
}

Frame frame(const Yaml& node) {
    Frame to;
    to.at = node.at();
    node.fields({{"duration_ms", Yaml::into(to.duration_ms, 1, most_32_bits), required},
                 {"rect", [&](const Yaml& value) { to.rect = rect(value, 4); }},
                 {"trim", [&](const Yaml& value) { to.trim = rect(value, 4); }},
                 {"canvas", [&](const Yaml& value) { to.canvas = rect(value, 2); }},
                 {"rotated", Yaml::into(to.rotated)},
                 {"interruptable", Yaml::into(to.interruptable)},
                 {"invincible", Yaml::into(to.invincible)},
                 {"cancelable", Yaml::into(to.cancelable)},
                 {"clears_iframes", Yaml::into(to.clears_iframes)},
                 {"inert_box", Yaml::into(to.inert_box)},
                 {"hitbox", Yaml::into(to.hitbox)},
                 {"damage", Yaml::into(to.damage)},
                 {"stun_time", seconds_into(to.stun_time)},
                 {"knockback", Yaml::into(to.knockback)},
                 {"velocity", Yaml::into(to.velocity)},
                 {"acceleration", Yaml::into(to.acceleration)},
                 {"multiplier", Yaml::into(to.multiplier)},
                 {"offset", Yaml::into(to.offset)},
                 {"effect", text_into(to.effect)},
                 {"user_data", list_into(to.cels, cel)}});
    return to;
}

Slice slice(const Yaml& node) {
    Slice to;
    const auto corners = [](const Yaml& value, aseprite::Rect& into) {
        integers_into(into.x, into.y, into.width, into.height)(value);
    };
    const auto frames = [&](const Yaml& value) {
        to.frames.at = value.at();
        integers_into(to.frames.value[0], to.frames.value[1])(value);
    };
    const auto pivot = [&](const Yaml& value) {
        aseprite::Rect& point = to.key.pivot.emplace();
        integers_into(point.x, point.y)(value);
    };
    node.fields({{"name", text_into(to.texts.name), required},
                 {"frames", frames, required},
                 {"bounds", [&](const Yaml& value) { corners(value, to.key.bounds); }, required},
                 {"center", [&](const Yaml& value) { corners(value, to.key.center.emplace()); }},
                 {"pivot", pivot},
                 {"color", color_into(to.texts.color)},
                 {"user_data", text_into(to.texts.user_data)}});
    return to;
}

Image::Picture picture(const Yaml& node) {
    Image::Picture to;
    if (node.is_scalar()) {
        to.path = node.located();
        return to;
    }
    integers_into(to.size[0], to.size[1])(node);
    if (to.size[0] != 0 && to.size[1] != 0) {
        throw malformed(node.at(), "expected the path of a PNG; only a picture of no area can be just a size");
    }
    return to;
}

} // namespace

Clip read_clip(const Name& name, const Yaml& node) {
    Clip to;
    to.name = name;
    const auto direction = [&](const Yaml& value) {
        to.direction = static_cast<aseprite::Direction>(value.choice(aseprite::direction_names));
    };
    const auto loop_to = [&](const Yaml& value) { to.loop_to = {value.integer(0, most_32_bits), value.at()}; };
    node.fields({{"frames", list_into(to.frames, frame), required},
                 {"direction", direction},
                 {"repeat", Yaml::into(to.repeat, 0, most_32_bits)},
                 {"loop_to", loop_to},
                 {"next", text_into(to.next)},
                 {"cooldown", seconds_into(to.cooldown)},
                 {"user_data", text_into(to.user_data)},
                 {"color", color_into(to.color)},
                 {"combat", Yaml::into(to.combat)},
                 {"still", Yaml::into(to.still)},
                 {"slices", list_into(to.slices, slice)}});
    return to;
}

Image read_image(const Name& name, const Yaml& node) {
    Image to;
    to.name = name;
    node.fields({{"pictures", list_into(to.pictures, picture), required},
                 {"format", [&](const Yaml& value) { to.format = value.choice(pixel_format_names); }},
                 {"palettes", Yaml::into(to.palettes)},
                 {"remaps", Yaml::into(to.remaps)},
                 {"labels", list_into(to.labels, read_text)}});
    return to;
}

} // namespace animc::native
