// The fields that `dump`, `diff` and `extract` all list, in the forms that they share.
#pragma once

#include "formats/oni/enums.hpp"

#include <animpack.h>

#include <optional>

namespace animc {

struct FieldName {
    std::string_view key;   // in JSON and in a native source
    std::string_view label; // for people
};

/// A value of one of Oni's enumerations.
struct Named {
    const oni::Enumeration& enumeration;
    std::uint32_t value;

    /// Empty for 0, which is nothing in all of them.
    [[nodiscard]] std::string text() const { return value == 0 ? "" : enumeration.spell(value); }
};

inline std::array<std::int32_t, 4> to_list(const animpack_rect& rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

inline std::array<float, 4> to_list(const animpack_box& box) {
    return {box.x, box.y, box.half_width, box.half_height};
}

inline std::array<int, 3> to_list(const animpack_hit_point& point) {
    return {point.x, point.y, point.sprite};
}

inline std::array<int, 4> rect_of(const animpack_sprite_frame& frame) {
    return {frame.x, frame.y, frame.width, frame.height};
}

inline std::array<int, 4> trim_of(const animpack_sprite_frame& frame) {
    return {frame.trim_x, frame.trim_y, frame.trim_width, frame.trim_height};
}

/// Calls `visit(name, value)` for all but the bytes of unknown meaning.
template <typename Visit> void each_omf_move_field(const animpack_omf_move& move, Visit visit) {
    visit({"input", "input"}, std::string_view(move.input));
    visit({"damage", "damage"}, move.damage);
    visit({"category", "category"}, move.category);
    visit({"block_damage", "block damage"}, move.block_damage);
    visit({"block_stun", "block stun"}, move.block_stun);
    visit({"on_hit", "animation on a hit"}, move.on_hit);
    visit({"on_miss", "animation on a miss"}, move.on_miss);
    visit({"successor", "successor"}, move.successor);
    visit({"throw_duration", "throw duration"}, move.throw_duration);
    visit({"extra_selector", "extra selector"}, move.extra_selector);
    visit({"points", "points"}, move.points);
    visit({"ai_flags", "AI flags"}, move.ai_flags);
    visit({"position_conditions", "position conditions"}, move.position_conditions);
    visit({"probability", "probability"}, move.probability);
    visit({"repeat", "repeat"}, move.repeat);
    visit({"start", "start"}, move.start);
}

/// Calls `visit(name, value)`. The labels are those of OniSplit's XML, where a modder will look for them.
template <typename Visit> void each_oni_field(const animpack_oni_fields& oni, animpack_strings strings, Visit visit) {
    const auto or_none = [](std::uint16_t value) { return value == UINT16_MAX ? std::nullopt : std::optional(value); };
    visit({"flags", "Flags"}, Named{oni::animation_flags, oni.flags});
    visit({"aiming_type", "AimingType"}, Named{oni::move_types, oni.aiming_type});
    visit({"end_variant", "end variant"}, Named{oni::variants, oni.end_variant});
    visit({"atomic", "Atomic"}, std::array{oni.atomic_start, oni.atomic_end});
    visit({"invulnerable", "Invulnerable"}, std::array{oni.invulnerable_start, oni.invulnerable_length});
    visit({"used_bones", "UsedBones"}, Named{oni::bone_sets, oni.used_bones});
    visit({"replaced_bones", "ReplacedBones"}, Named{oni::bone_sets, oni.replaced_bones});
    visit({"pause", "Pause"}, std::array{oni.hard_pause, oni.soft_pause});
    visit({"blend", "Interpolation"}, std::array{oni.end_blend, oni.max_blend});
    visit({"final_rotation", "FinalRotation in radians"}, oni.final_rotation);
    visit({"direction", "Direction"}, Named{oni::directions, oni.direction});
    visit({"vocalization", "Vocalization"}, or_none(oni.vocalization));
    visit({"action_frame", "ActionFrame"}, or_none(oni.action_frame));
    visit({"impact", "Impact"}, std::string_view(animpack_string(strings, oni.impact)));
    visit({"position_offset", "PositionOffset"}, oni.position_offset);
}

} // namespace animc
