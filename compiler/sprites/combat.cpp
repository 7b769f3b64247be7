#include "compiler/sprites/combat.hpp"

#include "formats/common/glob.hpp"
#include "formats/common/text.hpp"
#include "formats/kandria/lisp.hpp"

namespace animc::sprites {
namespace {

void validate_frame(const ClipDraft& clip, std::size_t index, const Reporter& report) {
    const animpack_combat_frame& combat = clip.frames[index].combat;
    const animpack_box& box = combat.hitbox;
    const auto say = [&](Rule rule, std::string_view what) -> Diagnostic& {
        const FrameDraft& frame = clip.frames[index];
        const bool is_about_box = rule == Rule::combat_negative_size || rule == Rule::kandria_square_hitbox;
        return report(rule, is_about_box ? frame.box_at.value_or(frame.combat_at) : frame.combat_at,
                      "frame {} of `{}` {}", index, clip.name, what);
    };
    const bool has_box = box.half_width > 0 && box.half_height > 0;
    if (box.half_width < 0 || box.half_height < 0) {
        say(Rule::combat_negative_size, "has a box with a negative half-size");
    } else if ((combat.flags & ANIMPACK_INERT_BOX) != 0) {
        say(Rule::kandria_square_hitbox, "has a square box, which never hits").help =
            "make its half-sizes differ, even by 0.01";
    }
    if (combat.damage < 0) {
        say(Rule::combat_negative_damage, fmt::format("deals {} damage, so it heals", combat.damage));
    }
    if (!has_box && combat.damage != 0) {
        say(Rule::combat_damage_without_box, "has damage, but no box to deal it");
    }
    if (has_box && combat.damage == 0 && !clip.frames[index].box_is_slice) {
        say(Rule::combat_box_without_damage, "has a box that deals no damage");
    }
    if (!has_box && (combat.stun_seconds != 0 || combat.knockback[0] != 0 || combat.knockback[1] != 0)) {
        say(Rule::combat_stun_without_box, "has stun or knockback, but no box to deal it");
    }
    if (std::ranges::any_of(combat.multiplier, [](float factor) { return factor < 0 || factor > 1; })) {
        say(Rule::combat_multiplier,
            fmt::format("multiplies the velocity by {}, {} on every step", combat.multiplier[0], combat.multiplier[1]));
    }
}

} // namespace

void add_slice_boxes(ClipDraft& clip, const Settings& settings) {
    struct Edges {
        double left = HUGE_VAL, top = HUGE_VAL, right = -HUGE_VAL, bottom = -HUGE_VAL;
    };
    std::map<std::size_t, Edges> boxes;
    for (const SliceDraft& draft : clip.slices) {
        const auto is_named = [&draft](const std::string& glob) { return glob_covers(glob, draft.slice->name); };
        if (std::ranges::none_of(settings.hitbox_slices, is_named)) {
            continue;
        }
        const auto [x, y, width, height] = draft.row.bounds;
        for (std::size_t frame = draft.row.first; frame <= draft.row.last && frame < clip.frames.size(); ++frame) {
            Edges& box = boxes[frame];
            box = {std::min<double>(box.left, x), std::min<double>(box.top, y),
                   std::max(box.right, static_cast<double>(x) + width),
                   std::max(box.bottom, static_cast<double>(y) + height)};
        }
    }
    for (const auto& [index, box] : boxes) {
        FrameDraft& frame = clip.frames[index];
        if (frame.combat.hitbox.half_width == 0 || frame.combat.hitbox.half_height == 0) {
            const auto half = [](double value) { return static_cast<float>(value / 2); };
            frame.combat.hitbox = {half(box.left + box.right - frame.picture.canvas_width),
                                   half(frame.picture.canvas_height - box.top - box.bottom), half(box.right - box.left),
                                   half(box.bottom - box.top)};
            frame.box_is_slice = clip.has_combat = true;
        }
    }
}

void validate_combat(const ClipDraft& clip, const Settings& settings, const Reporter& report) {
    for (std::size_t index = 0; clip.has_combat && index < clip.frames.size(); ++index) {
        validate_frame(clip, index, report);
        validate_effect(clip.frames[index].effect, clip.frames[index].combat_at, settings, report);
    }
}

void validate_effect(std::string_view effect, Span at, const Settings& settings, const Reporter& report) {
    if (!effect.empty() && settings.effects &&
        std::ranges::find(*settings.effects, lisp::folded(effect), lisp::folded) == settings.effects->end()) {
        const std::vector<std::string_view> known(settings.effects->begin(), settings.effects->end());
        report(Rule::combat_unknown_effect, at, "the effect `{}` is not in the manifest's list{}", effect,
               suggestion(effect, known));
    }
}

} // namespace animc::sprites
