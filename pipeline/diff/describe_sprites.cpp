// Clips, One Must Fall's fighters and scenes, and images.
#include "formats/aseprite/sheet.hpp"
#include "pipeline/diff/description.hpp"
#include "pipeline/inspect/spelling.hpp"

#include <animpack.hpp>

namespace animc::diff {
namespace {

std::string color_or_none(std::uint32_t color) {
    return color == 0 ? "" : color_text(color);
}

std::string size_text(std::uint32_t width, std::uint32_t height) {
    return fmt::format("{} x {}", width, height);
}

std::string tags_text(std::span<const animpack_tag> tags) {
    std::string text;
    for (const animpack_tag tag : tags) {
        text.append(text.empty() ? "" : " ").append(tag_text(tag));
    }
    return text;
}

void describe_omf_move(const animpack_omf_move& move, Item& item) {
    each_omf_move_field(move, [&item](const FieldName& name, const auto& value) { item.add(name.label, value); });
    item.add("unknown bytes", move.unknown);
}

void describe_omf_sprites(const animpack_omf_clip& omf, const animpack_image& image, std::vector<Item>& items) {
    const std::span all(omf.hit_points, omf.hit_point_count);
    const std::uint32_t count = std::max(omf.sprite_count, all.empty() ? 0U : all.back().sprite + 1U);
    for (std::uint32_t index = 0; index < count; ++index) {
        const animpack_omf_sprite sprite = index < omf.sprite_count ? omf.sprites[index] : animpack_omf_sprite{};
        Item& item = items.emplace_back().add("offset", std::array{sprite.x, sprite.y});
        // A picture's number shifts whenever another is added, so its pixels say more.
        if (sprite.picture < image.picture_count) {
            const animpack_picture& picture = image.pictures[sprite.picture];
            item.digest("picture", runtime::pixels(image, picture), size_text(picture.width, picture.height));
        } else {
            item.add("picture", sprite.picture == ANIMPACK_NO_PICTURE ? "" : fmt::to_string(sprite.picture));
        }
        std::string points;
        for (const animpack_hit_point& point :
             std::span(std::ranges::lower_bound(all, index, {}, &animpack_hit_point::sprite),
                       std::ranges::upper_bound(all, index, {}, &animpack_hit_point::sprite))) {
            points += fmt::format("{}[{}, {}]", points.empty() ? "" : " ", point.x, point.y);
        }
        constexpr std::size_t longest_shown = 48;
        item.digest("hit points", std::span<const char>(points),
                    points.size() <= longest_shown ? points : fmt::to_string(std::ranges::count(points, '[')));
    }
}

void describe_omf_clip(const Side& side, const animpack_clip& clip, const animpack_image& image, Description& to) {
    const animpack_omf_clip& omf = clip.omf;
    to.whole.add("tick", std::lround(clip.tick_seconds * 1000), " ms");
    to.whole.add("semantics", omf.wiki_semantics ? "wiki" : "openomf").add("role", role_name(omf));
    to.whole.add("animation number", omf.number).add("extra number", omf.extra).add("file", side.name_of(omf.bank));
    // An extra string shares these with its main one, which reports them.
    const bool is_main = omf.role != ANIMPACK_OMF_EXTRA && omf.move != nullptr;
    describe_omf_move(is_main ? *omf.move : animpack_omf_move{}, to.whole);
    std::vector<Item>& frames = to.add_list("frame");
    for (std::uint32_t frame = 0; frame < clip.frame_count; ++frame) {
        Item& item = frames.emplace_back().add("sprite", std::string(1, char('A' + omf.frame_sprites[frame])));
        item.add("ticks", frame_length(clip, frame)).add("tags", tags_text(runtime::tags(clip, frame)));
    }
    describe_omf_sprites(is_main ? omf : animpack_omf_clip{}, image, to.add_list("sprite", 'A'));
}

/// Of the frame's pixels in the atlas.
std::uint64_t picture_digest(const animpack_image& image, const animpack_sprite_frame& frame) {
    const std::size_t across = frame.rotated != 0 ? frame.height : frame.width;
    const std::size_t down = frame.rotated != 0 ? frame.width : frame.height;
    if (image.picture_count == 0 || frame.x + across > image.pictures[0].width ||
        frame.y + down > image.pictures[0].height) {
        return 0;
    }
    const animpack_picture& atlas = image.pictures[0];
    const std::size_t size = pixel_size(atlas);
    std::uint64_t digest = 0;
    for (std::size_t row = frame.y; row < frame.y + down; ++row) {
        const auto line = runtime::pixels(image, atlas).subspan((row * atlas.width + frame.x) * size, across * size);
        digest = digest_of(std::as_bytes(line), digest);
    }
    return digest;
}

void describe_combat(const animpack_combat_frame& combat, std::uint32_t movement, Item& item) {
    const auto has = [&combat](std::uint32_t flag) { return (combat.flags & flag) != 0; };
    const std::array box = to_list(combat.hitbox);
    item.add("damage", combat.damage);
    box == std::array<float, 4>{} ? item.add("hitbox", "") : item.add("hitbox", box);
    item.add("stun", combat.stun_seconds, " s").add("knockback", combat.knockback);
    item.flag("invincible", has(ANIMPACK_INVINCIBLE)).flag("cancelable", has(ANIMPACK_CANCELABLE));
    item.flag("uninterruptable", !has(ANIMPACK_INTERRUPTABLE)).flag("clears iframes", has(ANIMPACK_CLEARS_IFRAMES));
    item.flag("has a box that never hits", has(ANIMPACK_INERT_BOX));
    item.add("other flags", combat.flags / (2 * ANIMPACK_INERT_BOX));
    item.add(movement == ANIMPACK_ACCELERATE ? "acceleration" : "velocity", combat.movement);
    item.add("multiplier", combat.multiplier).add("offset", combat.offset);
}

std::string events_text(const animpack_clip& clip, std::uint32_t frame) {
    std::string text;
    for (const animpack_event& event : frame_events(clip, frame)) {
        text += fmt::format("{}{} \"{}\"", text.empty() ? "" : " and ", event_name(event.type), event.name);
        text += *event.detail != '\0' ? fmt::format(" on layer \"{}\"", event.detail) : "";
    }
    return text;
}

void describe_slice(const animpack_clip& clip, const animpack_slice& slice, Item& item) {
    item.name = runtime::text(clip, slice.name);
    item.add("name", item.name).add("frames", fmt::format("{}-{}", slice.first, slice.last));
    item.add("bounds", to_list(slice.bounds)).add("centre", to_list(slice.center)).add("pivot", slice.pivot);
    item.flag("has a centre", (slice.flags & ANIMPACK_SLICE_HAS_CENTER) != 0);
    item.flag("has a pivot", (slice.flags & ANIMPACK_SLICE_HAS_PIVOT) != 0);
    item.add("colour", color_or_none(slice.color)).add("user data", runtime::text(clip, slice.user_data));
}

void describe_sprite_clip(const Side& side, const animpack_clip& clip, const animpack_image& image, Description& to) {
    constexpr std::array<std::string_view, 4> movements{"", "velocity", "acceleration", "set velocity"};
    constexpr animpack_combat_frame no_combat{.flags = ANIMPACK_INTERRUPTABLE, .multiplier = {1, 1}};
    const animpack_sprite_clip& sprite = clip.sprite;
    to.whole.add("direction", aseprite::direction_names.at(sprite.direction));
    to.whole.add("passes", sprite.repeat == 0 ? "endless" : fmt::to_string(sprite.repeat));
    to.whole.add("next", sprite.repeat == 0 ? "" : side.name_of(sprite.next)).add("loops to frame", sprite.loop_to);
    to.whole.add("cooldown", sprite.cooldown_seconds, " s").add("colour", color_or_none(sprite.color));
    to.whole.add("user data", runtime::text(clip, sprite.user_data)).flag("has combat data", sprite.combat != nullptr);
    to.whole.add("moves by", movements.at(sprite.movement));
    std::vector<Item>& frames = to.add_list("frame");
    for (std::uint32_t index = 0; index < clip.frame_count; ++index) {
        const animpack_sprite_frame& frame = sprite.frames[index];
        Item& item = frames.emplace_back().add("duration", frame_length(clip, index), " ms");
        describe_combat(sprite.combat != nullptr ? sprite.combat[index] : no_combat, sprite.movement, item);
        item.add("events", events_text(clip, index));
        // Repacking an atlas moves nearly every frame, and the image reports that.
        if (const std::uint64_t digest = picture_digest(image, frame); digest != 0) {
            item.fields.push_back({"picture", size_text(frame.width, frame.height), digest});
        } else {
            item.add("rect", rect_of(frame));
        }
        item.add("trim", trim_of(frame));
        item.add("canvas", size_text(frame.canvas_width, frame.canvas_height)).flag("rotated", frame.rotated != 0);
    }
    std::vector<Item>& slices = to.add_list("slice");
    for (const animpack_slice& slice : runtime::slices(clip)) {
        describe_slice(clip, slice, slices.emplace_back());
    }
}

} // namespace

Description describe_clip(const Side& side, animpack_asset asset, Pixels pixels) {
    const animpack_clip clip = side.pack.get(animpack_get_clip, asset);
    const bool has_pixels = pixels == Pixels::compared && clip.image != ANIMPACK_NONE;
    Description description;
    (clip.is_omf ? describe_omf_clip : describe_sprite_clip)(
        side, clip, has_pixels ? side.pack.get(animpack_get_image, clip.image) : animpack_image{}, description);
    description.whole.add("image", side.name_of(clip.image));
    return description;
}

Description describe_bank(const Side& side, animpack_asset asset) {
    const animpack_omf_bank bank = side.pack.get(animpack_get_omf_bank, asset);
    const animpack_omf_header& header = *bank.header;
    Description description;
    Item& item = description.whole.add("id", header.id).add("health", header.health);
    item.add("endurance", header.endurance).add("input window", header.input_window);
    item.add("forward speed", header.forward_speed).add("backward speed", header.backward_speed);
    item.add("jump speed", header.jump_speed).add("fall speed", header.fall_speed).add("jump limit", header.jump_limit);
    item.add("unknown bytes", header.unknown);
    item.add("sprites", side.name_of(bank.sprites)).add("background", side.name_of(bank.background));
    // One list for each, since these keep their numbers whatever happens to their neighbours.
    for (std::size_t slot = 0; slot < ANIMPACK_OMF_SOUNDS; ++slot) {
        description.add_list("sound slot").push_back(Item{fmt::to_string(slot)}.add("value", header.sounds[slot]));
    }
    for (std::size_t number = 0; number < ANIMPACK_OMF_ANIMATIONS; ++number) {
        description.add_list("animation")
            .push_back(Item{fmt::to_string(number)}.add("clip", side.name_of(bank.animations[number])));
    }
    return description;
}

Description describe_image(const animpack_image& image, Pixels pixels) {
    constexpr std::array<std::string_view, 4> formats{"", "RGBA", "indexed", "indexed with a clear 0"};
    Description description;
    std::vector<Item>& pictures = description.add_list("picture");
    for (const animpack_picture& picture : runtime::pictures(image)) {
        Item& item = pictures.emplace_back().add("size", size_text(picture.width, picture.height));
        item.add("format", formats.at(picture.format));
        item.digest("pixels",
                    pixels == Pixels::compared ? runtime::pixels(image, picture) : std::span<const std::uint8_t>());
    }
    std::vector<Item>& palettes = description.add_list("palette");
    for (std::size_t index = 0; index < image.palette_count; ++index) {
        palettes.emplace_back()
            .digest("colours", std::span(image.palettes + index, 1))
            .digest("remap tables", std::span(image.remaps + index, 1));
    }
    std::vector<Item>& labels = description.add_list("row");
    for (const animpack_text label : std::span(image.labels, image.label_count)) {
        labels.emplace_back().add("label", runtime::text(image, label));
    }
    return description;
}

} // namespace animc::diff
