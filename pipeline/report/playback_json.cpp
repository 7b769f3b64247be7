// Writes a recording for the page. Lengths in two dimensions are pixels with y down, whatever the family.
#include "formats/oni/enums.hpp"
#include "pipeline/inspect/dump.hpp"
#include "pipeline/inspect/frame_data.hpp"
#include "pipeline/output/terminal.hpp"
#include "pipeline/report/playback.hpp"

#include <animpack.hpp>

#include <cmath>

namespace animc::report {
namespace {

constexpr std::size_t omf_reaction_number = 9;

std::array<float, 4> to_rectangle(const animpack_box& box) {
    return {box.x - box.half_width, -box.y - box.half_height, 2 * box.half_width, 2 * box.half_height};
}

void write_hit(const animpack_timeline& timeline, const animpack_hit& hit, Json& json) {
    json.field("damage", hit.damage).field("stun", std::round(hit.stun_seconds / timeline.tick_seconds));
    json.field("flags", oni::attack_flags.spell(hit.attack_flags));
    if (timeline.kind == ANIMPACK_MOTION) {
        json.field("knockback", std::array{hit.knockback[2]}).field("tracks", runtime::tracks(hit));
        json.field("bones", [&] {
            json.list(runtime::tracks(hit), [&](std::uint32_t track) {
                json.value(printable(runtime::text(timeline.as.motion, timeline.as.motion.tracks[track].name)));
            });
        });
    } else if (timeline.as.clip.is_omf) {
        json.field("points", [&] {
            json.list(runtime::points(hit), [&](animpack_hit_point point) {
                json.value(std::array{point.x, point.y});
            });
        });
    } else {
        json.field("knockback", std::span(hit.knockback).first<2>()).field("box", to_rectangle(hit.box));
    }
}

void write_combat(const animpack_timeline& timeline, const State& state, Json& json) {
    const animpack_combat& combat = state.combat;
    json.field("armored", (combat.flags & (ANIMPACK_INTERRUPTABLE | ANIMPACK_INVINCIBLE)) == 0);
    if (combat.immune_to != 0) {
        json.field("immuneTo", category_names(combat.immune_to));
    }
    std::vector<std::string> cancels = category_names(combat.cancels_into);
    if (combat.cancels_into_number >= 0) {
        cancels.push_back(fmt::format("#{}", combat.cancels_into_number));
    }
    if (!cancels.empty()) {
        json.field("cancelsInto", cancels);
    }
    if (!state.hits.empty()) {
        json.objects_field("hits", state.hits, [&](const animpack_hit& hit) { write_hit(timeline, hit, json); });
    }
}

void write_frame(const animpack_clip& clip, const animpack_combat& combat, Json& json) {
    constexpr std::array<std::string_view, 4> movements{"", "Moves by", "Accelerates by", "Velocity"};
    json.field("frame", combat.frame);
    if (combat.movement[0] != 0 || combat.movement[1] != 0) {
        json.field("movement", std::array{std::string(movements.at(combat.movement_kind)),
                                          fmt::format("{}, {}", combat.movement[0], combat.movement[1])});
    }
    if (const auto [x, y] = combat.draw_offset; x != 0 || y != 0) {
        json.field("offset", std::array{x, clip.is_omf ? y : -y});
    }
}

/// A sprite clip's cel is placed from the middle of its canvas's bottom edge.
void write_sprite_frame(const animpack_clip& clip, std::uint32_t index, Json& json) {
    const animpack_sprite_frame& frame = clip.sprite.frames[index];
    const double left = -frame.canvas_width / 2.0;
    const double top = -frame.canvas_height;
    json.object_field("cel", [&] {
        const int padding_x = (frame.width - frame.trim_width) / 2;
        const int padding_y = (frame.height - frame.trim_height) / 2;
        json.field("picture", 0)
            .field("at", std::array{left + frame.trim_x - padding_x, top + frame.trim_y - padding_y});
        json.field("source", rect_of(frame)).field("turned", frame.rotated != 0);
    });
    if (clip.sprite.combat != nullptr && (clip.sprite.combat[index].flags & ANIMPACK_INERT_BOX) != 0) {
        json.field("inertBox", to_rectangle(clip.sprite.combat[index].hitbox));
    }
}

void write_slices(const animpack_clip& clip, Json& json) {
    json.objects_field("slices", runtime::slices(clip), [&](const animpack_slice& slice) {
        const animpack_sprite_frame& frame = clip.sprite.frames[std::min(slice.first, clip.frame_count - 1)];
        json.field("name", printable(runtime::text(clip, slice.name)))
            .field("first", slice.first)
            .field("last", slice.last);
        json.field("box", std::array<double, 4>{slice.bounds.x - frame.canvas_width / 2.0,
                                                static_cast<double>(slice.bounds.y) - frame.canvas_height,
                                                static_cast<double>(slice.bounds.width),
                                                static_cast<double>(slice.bounds.height)});
    });
}

/// The clip whose sprites a string shows. A footer plays on the victim, for whom its own fighter stands in.
animpack_clip sprite_owner(const PackFile& pack, const animpack_clip& clip) {
    if (clip.omf.role != ANIMPACK_OMF_FOOTER || pack.describe(clip.omf.bank).kind != ANIMPACK_FIGHTER) {
        return clip;
    }
    const animpack_asset reaction = pack.get(animpack_get_omf_bank, clip.omf.bank).animations[omf_reaction_number];
    return reaction == ANIMPACK_NONE ? clip : pack.get(animpack_get_clip, reaction);
}

void write_omf_frame(const animpack_clip& clip, const animpack_clip& owner, std::uint32_t index, Json& json) {
    const std::uint8_t number = clip.omf.frame_sprites[index];
    json.field("sprite", number);
    dump_tags(clip, index, json);
    if (number < owner.omf.sprite_count && owner.omf.sprites[number].picture != ANIMPACK_NO_PICTURE) {
        const animpack_omf_sprite& sprite = owner.omf.sprites[number];
        json.object_field("cel", [&] {
            json.field("picture", sprite.picture).field("at", std::array{sprite.x, sprite.y});
        });
    }
}

void write_clip(const PackFile& pack, const animpack_timeline& timeline, const Playback& playback, Json& json) {
    const animpack_clip& clip = timeline.as.clip;
    const animpack_clip owner = sprite_owner(pack, clip);
    json.field("isOmf", clip.is_omf).field("frameCount", clip.frame_count);
    if (owner.image != ANIMPACK_NONE) {
        json.field("image", owner.image);
    }
    if (!clip.is_omf) {
        write_slices(clip, json);
    } else if (clip.omf.move != nullptr && pack.describe(clip.omf.bank).kind == ANIMPACK_SCENE) {
        if (const animpack_asset image = pack.get(animpack_get_omf_bank, clip.omf.bank).background;
            image != ANIMPACK_NONE) {
            json.field("background", image).field("start", clip.omf.move->start);
        }
    }
    json.objects_field("states", playback.states, [&](const State& state) {
        write_combat(timeline, state, json);
        write_frame(clip, state.combat, json);
        clip.is_omf ? write_omf_frame(clip, owner, state.combat.frame, json)
                    : write_sprite_frame(clip, state.combat.frame, json);
    });
    json.objects_field("blends", playback.blends,
                       [&](const Blend& blend) { json.field("first", blend.first).field("colors", blend.colors); });
}

void write_step(const Step& step, Json& json) {
    const Look plain;
    json.field("at", step.at).field("state", step.state);
    if (step.look.position != plain.position) {
        json.field("position", step.look.position);
    }
    if (step.look.scale != plain.scale) {
        json.field("scale", step.look.scale);
    }
    if (step.look.opacity != plain.opacity) {
        json.field("opacity", step.look.opacity);
    }
    if (step.look.blend) {
        json.field("blend", step.look.blend);
    }
}

std::string event_text(const animpack_event& event) {
    if (event.type == ANIMPACK_EVENT_FOOTSTEP) {
        return event.value == 1 ? "left" : "right";
    }
    return *event.name != '\0' || event.type == ANIMPACK_EVENT_ACTION ? printable(event.name)
                                                                      : std::to_string(event.value);
}

void write_events(const animpack_timeline& timeline, const Playback& playback, Json& json) {
    json.objects_field("events", playback.events, [&](const animpack_event& event) {
        json.field("at", std::round(event.seconds / timeline.tick_seconds)).field("type", event_name(event.type));
        json.field("text", event_text(event));
    });
}

} // namespace

void write_playback(const PackFile& pack, const animpack_timeline& timeline, const Playback& playback, Json& json) {
    json.field("end", playback.end);
    if (timeline.loop != 0 && playback.end == timeline.length) {
        json.field("loopStart", timeline.length - timeline.loop);
    }
    if (timeline.kind == ANIMPACK_CLIP) {
        write_clip(pack, timeline, playback, json);
    } else {
        json.objects_field("states", playback.states, [&](const State& state) { write_combat(timeline, state, json); });
    }
    json.objects_field("steps", playback.steps, [&](const Step& step) { write_step(step, json); });
    write_events(timeline, playback, json);
}

} // namespace animc::report
