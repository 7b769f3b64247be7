// Skeletons and motions.
#include "pipeline/diff/description.hpp"
#include "pipeline/inspect/frame_notation.hpp"
#include "pipeline/inspect/labels.hpp"
#include "pipeline/inspect/spelling.hpp"

#include <animpack.hpp>

namespace animc::diff {
namespace {

std::string flags_text(std::uint32_t flags) {
    return fmt::to_string(fmt::join(flag_names(flags), " "));
}

class MotionDescriber {
public:
    MotionDescriber(const animpack_motion& motion, Description& description)
        : motion_(motion), to_(description), unit_(unit_of(motion.tick_seconds)), tracks_(track_labels(motion)) {}

    void add_tracks(std::span<const std::string> bones) {
        to_.whole.add("root motion from", motion_.root_track < tracks_.size() ? tracks_[motion_.root_track] : "");
        std::vector<Item>& items = to_.add_list("track");
        for (const animpack_track& track : runtime::tracks(motion_)) {
            Item& item = items.emplace_back(Item{tracks_[items.size()]});
            item.add("name", text(track.name)).add("bone id", track.bone_id).add("usual id", track.usual_id);
            item.add("bone", track.bone < bones.size() ? bones[track.bone] : "");
            item.flag("rotates", (track.channels & ANIMPACK_ROTATES) != 0);
            item.flag("translates", (track.channels & ANIMPACK_TRANSLATES) != 0);
            item.flag("scales", (track.channels & ANIMPACK_SCALES) != 0);
        }
    }

    void add_combat() {
        to_.whole.add("flags", flags_text(motion_.flags));
        std::vector<Item>& windows = to_.add_list("window");
        for (const animpack_window& window : std::span(motion_.windows, motion_.window_count)) {
            Item& item = add_range(windows, window.start, window.end);
            item.add("sets", flags_text(window.set)).add("clears", flags_text(window.clear));
        }
        std::vector<Item>& attacks = to_.add_list("attack");
        for (const animpack_attack& attack : runtime::attacks(motion_)) {
            add_attack(attack, add_range(attacks, attack.start, attack.end));
        }
        std::vector<Item>& events = to_.add_list("event");
        for (const animpack_cue& cue : std::span(motion_.cues, motion_.cue_count)) {
            Item& item = add_range(events, cue.first, std::uint64_t{cue.last} + (unit_ == TimeUnit::ticks ? 1 : 0));
            item.add("type", event_name(cue.type)).add("named", text(cue.name)).add("value", cue.value);
            item.add("detail", text(cue.detail));
        }
    }

    void add_lookup() {
        const animpack_move move = motion_.move != nullptr ? *motion_.move : animpack_move{};
        Item& item = to_.whole.flag("a move", motion_.move != nullptr);
        item.add("type", Named{oni::move_types, move.type}).add("variant", Named{oni::variants, move.variant});
        item.add("from state", Named{oni::states, move.from_state});
        item.add("to state", Named{oni::states, move.to_state}).add("first level", move.first_level);
        const animpack_throw thrown = motion_.throw_data != nullptr ? *motion_.throw_data : animpack_throw{};
        item.flag("a throw", motion_.throw_data != nullptr).add("throw distance", thrown.distance);
        item.add("victim's type", Named{oni::move_types, thrown.victim_type});
        item.add("victim's offset", thrown.offset).add("victim's angle", thrown.angle);
        std::vector<Item>& shortcuts = to_.add_list("shortcut");
        for (const animpack_shortcut& shortcut : std::span(motion_.shortcuts, motion_.shortcut_count)) {
            Item& added = shortcuts.emplace_back().add("from state", Named{oni::states, shortcut.from_state});
            added.add("blend", shortcut.blend_ticks).flag("replaces atomic moves", shortcut.replaces_atomic != 0);
        }
        std::vector<Item>& follow_ups = to_.add_list("follow-up");
        for (const animpack_text name : std::span(motion_.follow_ups, motion_.follow_up_count)) {
            follow_ups.emplace_back().add("motion", text(name));
        }
    }

    void add_oni_fields() {
        Item& item = to_.whole.flag("a TRAM", motion_.oni != nullptr);
        each_oni_field(motion_.oni != nullptr ? *motion_.oni : animpack_oni_fields{}, motion_.strings,
                       [&item](const FieldName& name, const auto& value) { item.add(name.label, value); });
        item.digest("Positions", std::span(motion_.body_extents, motion_.body_extent_count));
        item.digest("AttackRing", std::span(motion_.attack_ring, motion_.attack_ring_count));
        std::vector<Item>& blurs = to_.add_list("motion blur");
        for (const animpack_blur& blur : std::span(motion_.blurs, motion_.blur_count)) {
            Item& added = add_range(blurs, blur.first, blur.last + 1U).add("bones", Named{oni::bone_sets, blur.bones});
            added.add("lifetime", blur.lifetime).add("alpha", blur.alpha).add("interval", blur.interval);
        }
    }

private:
    [[nodiscard]] std::string_view text(animpack_text offset) const { return runtime::text(motion_, offset); }

    Item& add_range(std::vector<Item>& items, std::uint64_t start, std::uint64_t end) const {
        const bool is_ms = unit_ == TimeUnit::ms;
        return items.emplace_back().add(is_ms ? "at" : "ticks", range_text({start, end}, unit_), is_ms ? " ms" : "");
    }

    void add_attack(const animpack_attack& attack, Item& item) const {
        const std::string_view unit = unit_ == TimeUnit::ms ? " ms" : " ticks";
        std::vector<std::string_view> bones;
        for (const std::uint32_t track : std::span(motion_.attack_tracks + attack.first_track, attack.track_count)) {
            bones.push_back(tracks_[track]);
        }
        item.add("damage", attack.damage).add("bones", fmt::to_string(fmt::join(bones, " and ")));
        item.add("stun", attack.stun_ticks, unit).add("block stun", attack.block_stun_ticks, unit);
        item.add("stagger", attack.stagger_ticks, unit).add("knockback", attack.knockback);
        item.add("flags", Named{oni::attack_flags, attack.flags});
        item.add("hit type", Named{oni::move_types, attack.hit_type}).add("priority", attack.priority);
        const std::span extents(motion_.extents + attack.first_extent, attack.extent_count);
        const auto longest = std::ranges::max_element(extents, {}, &animpack_extent::length);
        item.digest("reach", extents, extents.empty() ? "" : fmt::format("up to {}", longest->length));
    }

    const animpack_motion& motion_;
    Description& to_;
    TimeUnit unit_;
    std::vector<std::string> tracks_;
};

} // namespace

Description describe_skeleton(const animpack_skeleton& skeleton) {
    const std::vector<std::string> labels = bone_labels(skeleton);
    const bool has_skin = skeleton.inverse_binds != nullptr;
    Description description;
    description.whole.flag("skinned", has_skin);
    std::vector<Item>& items = description.add_list("bone");
    for (std::size_t index = 0; index < skeleton.bone_count; ++index) {
        const animpack_bone& bone = skeleton.bones[index];
        Item& item = items.emplace_back(Item{labels[index]}).add("name", runtime::text(skeleton, bone.name));
        item.add("parent", bone.parent < 0 ? "" : labels[static_cast<std::size_t>(bone.parent)]);
        item.add("translation", skeleton.rest[index].translation).add("id", bone.id).add("flags", bone.flags);
        item.add("rotation", skeleton.rest[index].rotation)
            .add("scale", skeleton.rest[index].scale)
            .add("position", bone.position);
        item.digest("bind pose",
                    has_skin ? std::span(skeleton.inverse_binds + index, 1) : std::span<const animpack_matrix>());
    }
    return description;
}

Description describe_motion(const Side& side, animpack_asset asset, Bones bones) {
    const animpack_motion motion = side.pack.get(animpack_get_motion, asset);
    Description description;
    description.whole.add("duration", motion.duration_seconds, " s").flag("loops", motion.loops);
    description.whole.add("ticks a second", std::llround(1 / motion.tick_seconds));
    description.whole.add("skeleton", side.name_of(motion.skeleton)).add("unit", motion.unit_metres, " m");
    MotionDescriber describer(motion, description);
    describer.add_combat();
    describer.add_lookup();
    describer.add_oni_fields();
    describer.add_tracks(bones == Bones::ignored ? std::vector<std::string>()
                                                 : bone_labels(side.pack.get(animpack_get_skeleton, motion.skeleton)));
    return description;
}

} // namespace animc::diff
