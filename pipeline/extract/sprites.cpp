// Sprite clips and images.
#include "formats/native/anim_yaml.hpp"
#include "pipeline/extract/writers.hpp"
#include "pipeline/inspect/spelling.hpp"

#include <animpack.hpp>

namespace animc::extract {
namespace {

void add_color(std::uint32_t color, YamlMap& map) {
    map.add_if(color != 0, "color", color_text(color));
}

void add_picture(const animpack_sprite_frame& frame, YamlMap& map) {
    map.add_any("rect", rect_of(frame));
    map.add_if(trim_of(frame) != std::array<int, 4>{0, 0, frame.width, frame.height}, "trim", trim_of(frame));
    map.add_if(frame.canvas_width != frame.trim_width || frame.canvas_height != frame.trim_height, "canvas",
               std::array{frame.canvas_width, frame.canvas_height});
    map.add_any("rotated", frame.rotated != 0);
}

void add_frame_combat(const animpack_sprite_clip& clip, std::uint32_t index, YamlMap& map) {
    const animpack_combat_frame& combat = clip.combat[index];
    const auto has = [&combat](std::uint32_t flag) { return (combat.flags & flag) != 0; };
    map.add_if(!has(ANIMPACK_INTERRUPTABLE), "interruptable", false).add_any("invincible", has(ANIMPACK_INVINCIBLE));
    map.add_any("cancelable", has(ANIMPACK_CANCELABLE)).add_any("clears_iframes", has(ANIMPACK_CLEARS_IFRAMES));
    map.add_any("hitbox", to_list(combat.hitbox)).add_any("inert_box", has(ANIMPACK_INERT_BOX));
    map.add_any("damage", combat.damage).add_any("stun_time", combat.stun_seconds);
    map.add_any("knockback", combat.knockback);
    // The key says how the whole clip moves, so one frame must have it.
    const bool accelerates = clip.movement == ANIMPACK_ACCELERATE;
    map.add_if(combat.movement[0] != 0 || combat.movement[1] != 0 || (accelerates && index == 0),
               accelerates ? "acceleration" : "velocity", combat.movement);
    map.add_if(combat.multiplier[0] != 1 || combat.multiplier[1] != 1, "multiplier", combat.multiplier);
    map.add_any("offset", combat.offset);
}

std::string frame_yaml(const animpack_clip& clip, std::uint32_t index) {
    YamlMap map;
    map.add("duration_ms", frame_length(clip, index));
    add_picture(clip.sprite.frames[index], map);
    if (clip.sprite.combat != nullptr) {
        add_frame_combat(clip.sprite, index, map);
    }
    std::vector<std::string> cels;
    for (const animpack_event& event : frame_events(clip, index)) {
        if (event.type == ANIMPACK_EVENT_EFFECT) {
            map.add("effect", event.name);
        } else {
            cels.push_back(YamlMap().add("text", event.name).add_any("layer", event.detail).flow());
        }
    }
    return map.put("user_data", flow_list(cels)).flow();
}

std::string slice_yaml(const animpack_clip& clip, const animpack_slice& slice) {
    YamlMap map;
    map.add("name", runtime::text(clip, slice.name)).add("frames", std::array{slice.first, slice.last});
    map.add("bounds", to_list(slice.bounds));
    map.add_if((slice.flags & ANIMPACK_SLICE_HAS_CENTER) != 0, "center", to_list(slice.center));
    map.add_if((slice.flags & ANIMPACK_SLICE_HAS_PIVOT) != 0, "pivot", slice.pivot);
    add_color(slice.color, map);
    return map.add_any("user_data", runtime::text(clip, slice.user_data)).flow();
}

} // namespace

std::string clip_yaml(const Source& source, animpack_asset asset) {
    const animpack_clip clip = source.pack.get(animpack_get_clip, asset);
    const animpack_sprite_clip& sprite = clip.sprite;
    const bool goes_on = sprite.next != ANIMPACK_NONE && sprite.next != asset;
    YamlMap map;
    map.add_if(sprite.direction != ANIMPACK_FORWARD, "direction", aseprite::direction_names.at(sprite.direction));
    map.add_if(sprite.repeat != (goes_on ? 1 : 0), "repeat", sprite.repeat);
    map.add_if(sprite.loop_to != 0 && sprite.direction == ANIMPACK_FORWARD, "loop_to", sprite.loop_to);
    map.put("next", goes_on ? yaml(source.member(sprite.next)) : "").add_any("cooldown", sprite.cooldown_seconds);
    map.add_any("user_data", runtime::text(clip, sprite.user_data));
    add_color(sprite.color, map);
    map.add_if(sprite.combat == nullptr, "combat", false);
    map.add_if(sprite.combat != nullptr && sprite.movement == ANIMPACK_STILL, "still", true);
    std::vector<std::string> frames;
    for (std::uint32_t index = 0; index < clip.frame_count; ++index) {
        frames.push_back(frame_yaml(clip, index));
    }
    const auto slice = [&clip](const animpack_slice& each) { return slice_yaml(clip, each); };
    return map.put("frames", block_list(frames))
        .put("slices", block_list(each_as(runtime::slices(clip), slice)))
        .block();
}

std::string image_yaml(const Source& source, animpack_asset asset) {
    const animpack_image image = source.pack.get(animpack_get_image, asset);
    const ImageFiles files{source.plan.image_stems.at(asset), image.picture_count};
    YamlMap map;
    map.add("format", native::pixel_format_names.at(image.pictures[0].format - 1));
    if (image.palette_count > 0) {
        map.add("palettes", source.relative(files.palettes())).add("remaps", source.relative(files.remaps()));
    }
    map.put("labels", flow_list(each_as(std::span(image.labels, image.label_count),
                                        [&image](animpack_text label) { return yaml(runtime::text(image, label)); })));
    const auto entry = [&](const animpack_picture& picture) {
        return picture.width == 0 || picture.height == 0
                   ? yaml(std::array{picture.width, picture.height})
                   : yaml(source.relative(files.picture(static_cast<std::size_t>(&picture - image.pictures))));
    };
    return map.put("pictures", block_list(each_as(runtime::pictures(image), entry))).block();
}

} // namespace animc::extract
