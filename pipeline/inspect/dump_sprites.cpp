// Clips and what goes with them.
#include "formats/native/anim_yaml.hpp"
#include "pipeline/inspect/dump.hpp"

#include <animpack.hpp>

#include <algorithm>

namespace animc {
namespace {

/// A hash that is quick to write in any language, so that other tools can check the pixels.
std::uint32_t fnv1a32(std::span<const std::uint8_t> bytes) {
    std::uint32_t hash = 0x811C9DC5;
    for (const std::uint8_t byte : bytes) {
        hash = (hash ^ byte) * 0x01000193;
    }
    return hash;
}

template <typename Write> void frames_field(const animpack_clip& clip, Json& json, Write write) {
    json.objects_field("frames", std::span(clip.frame_ends, clip.frame_count),
                       [&](const std::uint32_t& end) { write(static_cast<std::uint32_t>(&end - clip.frame_ends)); });
}

void dump_omf_move(const animpack_omf_clip& omf, Json& json) {
    each_omf_move_field(*omf.move, [&json](const FieldName& name, const auto& value) { json.field(name.key, value); });
    dump_hit_points({omf.hit_points, omf.hit_point_count}, json);
    json.objects_field("sprites", std::span(omf.sprites, omf.sprite_count), [&](const animpack_omf_sprite& sprite) {
        json.field("x", sprite.x).field("y", sprite.y);
        json.field("picture", sprite.picture == ANIMPACK_NO_PICTURE ? std::nullopt : std::optional(sprite.picture));
    });
}

void dump_omf_clip(const animpack_clip& clip, Json& json) {
    const animpack_omf_clip& omf = clip.omf;
    json.field("tick_s", clip.tick_seconds).field("semantics", omf.wiki_semantics ? "wiki" : "openomf");
    if (omf.role != ANIMPACK_OMF_TEXT) {
        json.field("id", omf.number).field("role", role_name(omf));
    }
    if (omf.role == ANIMPACK_OMF_EXTRA) {
        json.field("extra", omf.extra);
    } else if (omf.move != nullptr) {
        dump_omf_move(omf, json);
    }
    frames_field(clip, json, [&](std::uint32_t frame) {
        json.field("sprite", omf.frame_sprites[frame]).field("ticks", frame_length(clip, frame));
        dump_tags(clip, frame, json);
    });
}

void dump_combat_frame(const animpack_clip& clip, std::uint32_t index, Json& json) {
    const animpack_combat_frame& frame = clip.sprite.combat[index];
    const std::span all(clip.sprite.cues, clip.sprite.cue_count);
    const std::span cues(std::ranges::lower_bound(all, index, {}, &animpack_cue::first),
                         std::ranges::upper_bound(all, index, {}, &animpack_cue::first));
    const auto effect = std::ranges::find(cues, ANIMPACK_EVENT_EFFECT, &animpack_cue::type);
    const bool has_box = frame.hitbox.half_width > 0 && frame.hitbox.half_height > 0;
    json.field("damage", frame.damage).field("stun_time", frame.stun_seconds);
    dump_flags(frame.flags, json);
    json.field("clears_iframes", (frame.flags & ANIMPACK_CLEARS_IFRAMES) != 0);
    json.field("effect",
               effect == cues.end() ? std::nullopt : std::optional(animpack_string(clip.strings, effect->name)));
    json.field(clip.sprite.movement == ANIMPACK_ACCELERATE ? "acceleration" : "velocity", frame.movement);
    json.field("multiplier", frame.multiplier).field("knockback", frame.knockback).field("offset", frame.offset);
    json.field("hitbox", has_box ? std::optional(to_list(frame.hitbox)) : std::nullopt);
    if ((frame.flags & ANIMPACK_INERT_BOX) != 0) {
        json.field("inert_box", true);
    }
}

void dump_slice(const animpack_clip& clip, const animpack_slice& slice, Json& json) {
    json.field("name", animpack_string(clip.strings, slice.name)).field("frames", std::array{slice.first, slice.last});
    json.field("bounds", to_list(slice.bounds)).field("color", color_text(slice.color));
    json.field("user_data", animpack_string(clip.strings, slice.user_data));
    if ((slice.flags & ANIMPACK_SLICE_HAS_CENTER) != 0) {
        json.field("center", to_list(slice.center));
    }
    if ((slice.flags & ANIMPACK_SLICE_HAS_PIVOT) != 0) {
        json.field("pivot", slice.pivot);
    }
}

void dump_sprite_clip(const PackFile& pack, const animpack_clip& clip, Json& json) {
    const animpack_sprite_clip& sprite = clip.sprite;
    json.field("direction", aseprite::direction_names.at(sprite.direction)).field("repeat", sprite.repeat);
    json.field("next", pack.name_of(sprite.next))
        .field("loop_to", sprite.loop_to)
        .field("cooldown", sprite.cooldown_seconds);
    json.field("color", color_text(sprite.color)).field("user_data", animpack_string(clip.strings, sprite.user_data));
    frames_field(clip, json, [&](std::uint32_t index) {
        const animpack_sprite_frame& frame = sprite.frames[index];
        json.field("duration_ms", frame_length(clip, index)).field("rect", rect_of(frame));
        json.field("trim", trim_of(frame));
        json.field("canvas", std::array{frame.canvas_width, frame.canvas_height});
        if (frame.rotated != 0) {
            json.field("rotated", true);
        }
        if (sprite.combat != nullptr) {
            dump_combat_frame(clip, index, json);
        }
    });
    json.objects_field("slices", std::span(sprite.slices, sprite.slice_count),
                       [&](const animpack_slice& slice) { dump_slice(clip, slice, json); });
    json.objects_field("events", std::span(sprite.cues, sprite.cue_count), [&](const animpack_cue& cue) {
        json.field("type", event_name(cue.type))
            .field("frame", cue.first)
            .field("name", animpack_string(clip.strings, cue.name));
        if (cue.type == ANIMPACK_EVENT_USER_DATA) {
            json.field("layer", animpack_string(clip.strings, cue.detail));
        }
    });
}

} // namespace

void dump_tags(const animpack_clip& clip, std::uint32_t frame, Json& json) {
    const auto write_tag = [&json](animpack_tag tag) {
        std::array<char, 4> spelling{};
        animpack_tag_spelling(tag, spelling.data());
        json.array([&] {
            json.value(spelling.data());
            json.value((tag.name & ANIMPACK_TAG_HAS_VALUE) != 0 ? std::optional(tag.value) : std::nullopt);
        });
    };
    json.field("tags", [&] { json.list(runtime::tags(clip, frame), write_tag); });
}

void dump_hit_points(std::span<const animpack_hit_point> points, Json& json) {
    json.field("hit_points",
               [&] { json.list(points, [&](const animpack_hit_point& point) { json.value(to_list(point)); }); });
}

void dump_clip(const PackFile& pack, animpack_asset asset, Json& json) {
    const animpack_clip clip = pack.get(animpack_get_clip, asset);
    json.field("image", pack.name_of(clip.image));
    clip.is_omf ? dump_omf_clip(clip, json) : dump_sprite_clip(pack, clip, json);
}

void dump_bank(const PackFile& pack, animpack_asset asset, Json& json) {
    const animpack_omf_bank bank = pack.get(animpack_get_omf_bank, asset);
    const animpack_omf_header& header = *bank.header;
    json.field("id", header.id).field("sounds", header.sounds);
    json.field("sprites", pack.name_of(bank.sprites)).field("background", pack.name_of(bank.background));
    if (pack.describe(asset).kind == ANIMPACK_FIGHTER) {
        json.field("health", header.health).field("endurance", header.endurance);
        json.field("input_window", header.input_window).field("jump_limit", header.jump_limit);
        json.field("speeds",
                   std::array{header.forward_speed, header.backward_speed, header.jump_speed, header.fall_speed});
    }
    json.object_field("animations", [&] {
        for (std::size_t number = 0; number < ANIMPACK_OMF_ANIMATIONS; ++number) {
            if (bank.animations[number] != ANIMPACK_NONE) {
                json.field(std::to_string(number), pack.name_of(bank.animations[number]));
            }
        }
    });
}

void dump_image(const PackFile& pack, animpack_asset asset, Json& json) {
    const animpack_image image = pack.get(animpack_get_image, asset);
    json.field("palette_count", image.palette_count);
    json.field("labels", [&] {
        json.list(std::span(image.labels, image.label_count),
                  [&](animpack_text label) { json.value(animpack_string(image.strings, label)); });
    });
    json.objects_field("pictures", runtime::pictures(image), [&](const animpack_picture& picture) {
        json.field("width", picture.width).field("height", picture.height);
        json.field("format", native::pixel_format_names.at(picture.format - 1));
        json.field("pixels_fnv1a32", fmt::format("{:08x}", fnv1a32(runtime::pixels(image, picture))));
    });
}

} // namespace animc
