#include "compiler/omf/resolve.hpp"

#include "compiler/omf/validate.hpp"

namespace animc::omf {

References::References(const GameFile& file) : file_(file) {
    for (const Animation& animation : file.animations) {
        numbers_[animation.number] = true;
    }
}

void References::check_fields(const Animation& animation, const Reporter& report) const {
    const MoveFields& fields = animation.fields;
    // Other categories keep distances and the like in the successor's place.
    constexpr std::uint8_t projectile = 8;
    const int successor = fields.category == projectile ? fields.successor : 0;
    for (const auto& [number, when] : {std::pair<int, std::string_view>(fields.on_hit, "on a hit"),
                                       {fields.on_miss, "on a miss"},
                                       {successor, "when it ends"}}) {
        if (number != 0 && !exists(number)) {
            report(Rule::omf_missing_animation, fields.at,
                   "animation {} goes on to animation {} {}, which the file lacks", animation.number, number, when);
        }
    }
    for (const HitPoint& point : animation.hit_points) {
        if (point.sprite >= animation.sprites.size()) {
            report(Rule::omf_stray_hit_point, point.at, "animation {} has a hit point on sprite {}, but only {}",
                   animation.number, point.sprite, counted(animation.sprites.size(), "sprite"));
        }
    }
}

void References::check_string(const Script& script) const {
    for (const Frame& frame : script.string.frames) {
        const std::span<const Tag> tags = script.string.tags_of(frame);
        const bool mm_is_margin = has_random_spawn(tags);
        for (auto tag = tags.begin(); tag != tags.end(); ++tag) {
            const auto counts = [&] { return std::ranges::find(tag + 1, tags.end(), tag->id, &Tag::id) == tags.end(); };
            const bool selects = tag->id == "mm"_id && tag->value != 0 && !mm_is_margin;
            if ((selects || (info(tag->id).names_animation && counts())) && !exists(tag->value)) {
                script.report(Rule::omf_missing_animation, tag->at(), "`{}` names animation {}, which the file lacks",
                              info(tag->id).name, tag->value);
            }
            const auto slot = static_cast<std::size_t>(tag->value);
            if (tag->id == "s"_id && slot < file_.sounds.size() && file_.sounds[slot] == 0) {
                script.report(Rule::omf_empty_sound, tag->at(),
                              "slot {} of the sound table is empty, so nothing is heard", slot);
            }
        }
    }
}

void References::check_sprites(const Script& script, const Animation& animation, bool is_footer) {
    constexpr std::size_t victim_sprites = 24;
    constexpr std::uint8_t invisible = 'Z' - 'A';
    for (const Frame& frame : script.string.frames) {
        if (frame.sprite == invisible || frame.sprite < (is_footer ? victim_sprites : animation.sprites.size())) {
            continue;
        }
        const char letter = script.text[frame.offset];
        if (is_footer) {
            script.report(Rule::omf_footer_sprite, frame.at(), "a victim has the sprites A to X, not {}", letter);
        } else {
            script.report(Rule::omf_missing_sprite, frame.at(), "sprite {} draws nothing, because the animation has {}",
                          letter, counted(animation.sprites.size(), "sprite"));
        }
    }
}

} // namespace animc::omf
