#include "compiler/native/compile.hpp"

#include "compiler/model/speller.hpp"
#include "compiler/native/combat.hpp"
#include "compiler/skeletal/motion.hpp"
#include "compiler/skeletal/skeleton.hpp"
#include "compiler/sprites/atlas.hpp"
#include "compiler/sprites/clip.hpp"
#include "formats/common/text.hpp"

#include <unordered_set>

namespace animc::native {
namespace {

animpack_combat_frame combat_of(const Frame& frame) {
    const Vector2 movement = frame.velocity.value_or(frame.acceleration.value_or(Vector2{}));
    const auto [x, y, half_width, half_height] = frame.hitbox;
    return {.flags = flag_if(frame.interruptable, ANIMPACK_INTERRUPTABLE) |
                     flag_if(frame.invincible, ANIMPACK_INVINCIBLE) | flag_if(frame.cancelable, ANIMPACK_CANCELABLE) |
                     flag_if(frame.clears_iframes, ANIMPACK_CLEARS_IFRAMES),
            .damage = frame.damage,
            .stun_seconds = frame.stun_time,
            .movement = {movement[0], movement[1]},
            .multiplier = {frame.multiplier[0], frame.multiplier[1]},
            .knockback = {frame.knockback[0], frame.knockback[1]},
            .hitbox = {x, y, half_width, half_height},
            .offset = {frame.offset[0], frame.offset[1]}};
}

sprites::ClipDraft draft_of(const Clip& clip, std::optional<aseprite::Rect> atlas, const Reporter& report) {
    const auto any_frame_has = [&clip](auto member) {
        return std::ranges::any_of(clip.frames, [member](const Frame& frame) { return (frame.*member).has_value(); });
    };
    const bool accelerates = any_frame_has(&Frame::acceleration);
    const bool goes_on = clip.next && clip.next->value != clip.name.value;
    if (clip.frames.empty()) {
        report(Rule::malformed, clip.name.at, "`{}` has no frames", clip.name.value);
    } else if (clip.loop_to.value >= std::ssize(clip.frames)) {
        report(Rule::malformed, clip.loop_to.at, "`{}` has the frames 0 to {}", clip.name.value,
               clip.frames.size() - 1);
    } else if (clip.loop_to.value > 0 && clip.direction != aseprite::Direction::forward) {
        report(Rule::malformed, clip.loop_to.at, "only a forward clip can have `loop_to`");
    }
    if (accelerates && any_frame_has(&Frame::velocity)) {
        report(Rule::malformed, clip.name.at, "`{}` has both `velocity` and `acceleration`; a clip takes one",
               clip.name.value);
    }
    sprites::ClipDraft draft{
        .name = clip.name.value, .at = clip.name.at, .user_data = clip.user_data, .has_combat = true};
    draft.next = goes_on ? clip.next : std::nullopt;
    draft.header = {.direction = static_cast<std::uint16_t>(clip.direction),
                    .movement = static_cast<std::uint16_t>(accelerates ? ANIMPACK_ACCELERATE : ANIMPACK_DISPLACE),
                    .repeat = goes_on     ? static_cast<std::uint32_t>(std::max(clip.repeat, 1))
                              : clip.next ? 0
                                          : static_cast<std::uint32_t>(clip.repeat),
                    .loop_to = static_cast<std::uint32_t>(clip.loop_to.value),
                    .cooldown_seconds = clip.cooldown};
    for (const Frame& frame : clip.frames) {
        const aseprite::Frame picture{.rect = frame.rect, .trim = frame.trim, .canvas = frame.canvas, .at = frame.at};
        draft.frames.push_back({static_cast<std::uint32_t>(frame.duration_ms),
                                sprites::lower_picture(picture, atlas, report), combat_of(frame), frame.effect,
                                frame.at});
    }
    return draft;
}

void add_clips(const Document& document, Compilation& compilation) {
    std::optional<Content> atlas;
    if (document.image && compilation.settings.images) {
        const auto png = compilation.require_file(compilation.report, document.image->at, {&document.image->value, 1},
                                                  sprites::without_images_help);
        atlas = png ? sprites::load_image(*png, compilation) : std::nullopt;
    }
    std::vector<sprites::ClipDraft> drafts;
    for (const Clip& clip : document.clips) {
        drafts.push_back(
            draft_of(clip, atlas ? std::optional(sprites::size_of(*atlas)) : std::nullopt, compilation.report));
    }
    sprites::add_clips(drafts, std::move(atlas), compilation);
}

void add_skeleton(const Skeleton& skeleton, Compilation& compilation) {
    std::unordered_map<std::string_view, std::size_t> by_name;
    std::vector<std::string_view> names;
    Speller speller;
    for (const Bone& bone : skeleton.bones) {
        if (!by_name.emplace(bone.name.value, names.size()).second) {
            compilation.report(Rule::malformed, bone.name.at, "`{}` already has a bone `{}`", skeleton.name.value,
                               bone.name.value);
        }
        names.push_back(bone.name.value);
    }
    if (names.empty()) {
        compilation.report(Rule::malformed, skeleton.name.at, "`{}` has no bones", skeleton.name.value);
    }
    std::vector<BoneDraft> drafts;
    for (const Bone& bone : skeleton.bones) {
        BoneDraft& draft = drafts.emplace_back(BoneDraft{.id = bone.id, .name = bone.name.value, .at = bone.name.at});
        draft.local = to_matrix(bone.translation, bone.rotation, bone.scale);
        if (const auto parent = bone.parent ? by_name.find(bone.parent->value) : by_name.end();
            parent != by_name.end()) {
            draft.parent = parent->second;
        } else if (bone.parent) {
            compilation.report(Rule::unknown_reference, bone.parent->at, "`{}` has no bone `{}`{}", skeleton.name.value,
                               bone.parent->value, speller(bone.parent->value, names));
        }
    }
    lower_skeleton(drafts, compilation.report,
                   compilation.add_member(skeleton.name.value, ANIMPACK_SKELETON, skeleton.name.at));
}

template <typename Value> bool add_key(const Key& key, const std::optional<Value>& value, Channel<Value>& channel) {
    if (!value) {
        return true;
    }
    const float earliest = channel.times.empty() ? 0 : channel.times.back();
    channel.times.push_back(std::max(key.time.value, earliest));
    channel.values.push_back(*value);
    return key.time.value >= earliest;
}

void add_motion(const Motion& motion, Compilation& compilation) {
    const Name& name = motion.combat.motion;
    // Here each repair has a place of its own, and a rotation may be typed at any length.
    MotionDraft draft{
        .name = name.value, .seconds = motion.duration, .conventions = {.reports_repairs = false}, .at = name.at};
    for (const Track& track : motion.tracks) {
        TrackDraft& keys = draft.tracks.emplace_back(TrackDraft{.name = track.name, .bone_id = track.bone_id});
        keys.at = track.keys.empty() ? name.at : track.keys[0].time.at;
        for (const Key& key : track.keys) {
            const bool rotates_in_order = add_key(key, key.rotation, keys.rotation);
            if (!add_key(key, key.translation, keys.translation) || !rotates_in_order) {
                compilation.report(Rule::repaired_keys, key.time.at,
                                   "this key comes before 0 or before the previous key, and is moved up to it");
            }
        }
    }
    if (const std::optional<ThrowPlaces> places = throw_places(motion.combat, compilation.asset_count())) {
        compilation.unit.throws.push_back(*places);
    }
    const AddedMotion added = animc::add_motion(draft, compilation);
    add_combat(motion.combat, compilation.settings, compilation.report, added.skeleton, added.content);
}

/// A name in a moveset is one of this file's own, or else an asset's full name.
void add_movesets(const Document& document, Compilation& compilation) {
    std::unordered_set<std::string_view> own;
    for (const Motion& motion : document.motions) {
        own.insert(motion.combat.motion.value);
    }
    for (const Moveset& moveset : document.movesets) {
        own.insert(moveset.name.value);
    }
    // Only Oni's full names lack a slash, so any other such name is a misspelt one of this file's.
    const auto in_full = [&](const Name& name) {
        const bool is_full = name.value.find('/') != std::string::npos || name.value.starts_with("TRAM") ||
                             name.value.starts_with("TRAC");
        return own.contains(name.value) || !is_full
                   ? Reference{fmt::format("{}/{}", compilation.stem, name.value), name.at}
                   : name;
    };
    for (const Moveset& moveset : document.movesets) {
        Roster roster{compilation.asset_count(), moveset.parent ? in_full(*moveset.parent) : Reference{}, {}, false};
        for (const Moveset::Entry& entry : moveset.moves) {
            roster.entries.push_back({in_full(entry.motion), static_cast<std::uint16_t>(entry.weight)});
        }
        compilation.unit.rosters.push_back(std::move(roster));
        compilation.add_member(moveset.name.value, ANIMPACK_MOVESET, moveset.name.at);
    }
}

} // namespace
} // namespace animc::native

void animc::compile_native(Compilation& compilation) {
    auto document = parse(compilation.report,
                          [&](FormatErrors& errors) { return native::parse_anim_yaml(compilation.data, errors); });
    if (!document) {
        return;
    }
    native::add_clips(*document, compilation);
    for (const native::Skeleton& skeleton : document->skeletons) {
        native::add_skeleton(skeleton, compilation);
    }
    for (const native::Motion& motion : document->motions) {
        native::add_motion(motion, compilation);
    }
    native::add_movesets(*document, compilation);
    compilation.unit.extensions = std::move(document->extensions);
    if (compilation.asset_count() == 0 && compilation.unit.extensions.empty() && !document->image) {
        compilation.report(Rule::skipped_file, {}, "the file defines nothing");
    }
}
