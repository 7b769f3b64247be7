// A motion's combat data.
#include "formats/common/text.hpp"
#include "pipeline/extract/writers.hpp"
#include "pipeline/inspect/frame_data.hpp"
#include "pipeline/inspect/spelling.hpp"

#include <animpack.hpp>

#include <map>

namespace animc::extract {
namespace {

class CombatWriter {
public:
    CombatWriter(const animpack_motion& motion, const animpack_skeleton& skeleton, YamlMap& map)
        : motion_(motion), skeleton_(skeleton), map_(map) {}

    void add_windows() {
        map_.add_if(motion_.flags != ANIMPACK_INTERRUPTABLE, "flags", flag_names(motion_.flags));
        // Order matters where windows overlap, so the short forms serve only as long as they come in the reader's
        // order.
        std::span rest(motion_.windows, motion_.window_count);
        const auto take = [&](std::string_view key, std::uint32_t set, std::uint32_t clear) {
            std::vector<std::string> windows;
            for (; !rest.empty() && rest[0].set == set && rest[0].clear == clear; rest = rest.subspan(1)) {
                windows.push_back(range(rest[0].start, rest[0].end));
            }
            map_.put(key, flow_list(windows));
        };
        take("invincible", ANIMPACK_INVINCIBLE, ANIMPACK_INTERRUPTABLE);
        take("cancelable", ANIMPACK_CANCELABLE, 0);
        take("uninterruptable", 0, ANIMPACK_INTERRUPTABLE);
        map_.put("windows", block_list(each_as(rest, [this](const animpack_window& window) {
                     YamlMap fields;
                     fields.put("window", range(window.start, window.end));
                     fields.add_if(window.set != 0, "set", flag_names(window.set));
                     return fields.add_if(window.clear != 0, "clear", flag_names(window.clear)).flow();
                 })));
    }

    void add_attacks_and_events() {
        for (std::uint32_t track = 0; track < motion_.track_count && motion_.attack_count > 0; ++track) {
            track_by_name_.emplace(lowered(trim(text(motion_.tracks[track].name))), track);
        }
        const auto attack = [this](const animpack_attack& each) { return attack_yaml(each); };
        const auto event = [this](const animpack_cue& each) { return event_yaml(each); };
        map_.put("attacks", block_list(each_as(runtime::attacks(motion_), attack)));
        map_.put("events", block_list(each_as(std::span(motion_.cues, motion_.cue_count), event)));
    }

    void add_lookup() {
        if (const animpack_move* move = motion_.move) {
            YamlMap fields;
            fields.add("type", oni::move_types.spell(move->type))
                .add("from_state", oni::states.spell(move->from_state));
            fields.add("to_state", oni::states.spell(move->to_state))
                .add("variant", oni::variants.spell(move->variant));
            fields.add_any("first_level", move->first_level);
            fields.put("shortcuts",
                       flow_list(each_as(std::span(motion_.shortcuts, motion_.shortcut_count), shortcut_yaml)));
            map_.put("move", fields.flow());
        }
        if (const animpack_throw* thrown = motion_.throw_data) {
            YamlMap fields;
            fields.add("distance", thrown->distance).add("target_type", oni::move_types.spell(thrown->victim_type));
            map_.put("throw", fields.add_any("offset", thrown->offset).add_any("angle", thrown->angle).flow());
        }
        map_.put("follow_ups",
                 flow_list(each_as(std::span(motion_.follow_ups, motion_.follow_up_count),
                                   [this](animpack_text name) { return yaml("/" + std::string(text(name))); })));
    }

    void add_oni_fields(const animpack_oni_fields& oni) {
        YamlMap fields;
        each_oni_field(oni, motion_.strings,
                       [&fields](const FieldName& name, const auto& value) { fields.add_any(name.key, value); });
        fields.put("blurs", block_list(each_as(std::span(motion_.blurs, motion_.blur_count), blur_yaml)));
        fields.add_if(motion_.attack_ring_count > 0, "attack_ring",
                      std::span(motion_.attack_ring, motion_.attack_ring_count));
        fields.put("body_extents", flow_list(each_as(std::span(motion_.body_extents, motion_.body_extent_count),
                                                     [](const animpack_body_extent& extent) {
                                                         return yaml(std::array{extent.height, extent.y_offset});
                                                     })));
        map_.put("oni", fields.empty() ? "{}" : fields.block());
    }

private:
    [[nodiscard]] std::string_view text(animpack_text offset) const { return runtime::text(motion_, offset); }
    [[nodiscard]] float seconds(std::uint32_t ticks) const { return static_cast<float>(ticks * motion_.tick_seconds); }

    [[nodiscard]] std::string range(std::uint32_t start, std::uint32_t end) const {
        const bool suits_seconds =
            unit_of(motion_.tick_seconds) == TimeUnit::ms && start <= end && end <= motion_.tick_count;
        return suits_seconds ? yaml(std::array{seconds(start), seconds(end)})
                             : YamlMap().add("ticks", std::array{start, end}).flow();
    }

    [[nodiscard]] std::string attack_yaml(const animpack_attack& attack) const {
        const std::span tracks(motion_.attack_tracks + attack.first_track, attack.track_count);
        const auto name = [this](std::uint32_t track) { return text(motion_.tracks[track].name); };
        const auto has_own_name = [&](std::uint32_t track) {
            const std::uint32_t bone = animpack_bone_by_name(&skeleton_, name(track).data());
            return bone != ANIMPACK_NONE ? bone == motion_.tracks[track].bone
                                         : track_by_name_.at(lowered(trim(name(track)))) == track;
        };
        YamlMap fields;
        fields.put("window", range(attack.start, attack.end));
        if (std::ranges::all_of(tracks, has_own_name)) {
            fields.put("bones", flow_list(each_as(tracks, [&](std::uint32_t track) { return yaml(name(track)); })));
        } else {
            fields.add("tracks", tracks);
        }
        fields.add_any("damage", attack.damage).add_any("knockback", attack.knockback);
        fields.add_any("stun_time", seconds(attack.stun_ticks));
        fields.add_any("block_stun_time", seconds(attack.block_stun_ticks));
        fields.add_any("stagger_time", seconds(attack.stagger_ticks)).add_any("priority", attack.priority);
        fields.add_any("flags", Named{oni::attack_flags, attack.flags});
        fields.add_any("hit_type", Named{oni::move_types, attack.hit_type});
        fields.put("extents", block_list(each_as(std::span(motion_.extents + attack.first_extent, attack.extent_count),
                                                 [](const animpack_extent& at) {
                                                     return yaml(std::array{at.angle, at.length, at.min_y, at.max_y});
                                                 })));
        return fields.block();
    }

    [[nodiscard]] std::string event_yaml(const animpack_cue& cue) const {
        YamlMap fields;
        fields.add("time", seconds(cue.first)).add_if(cue.last != cue.first, "end", seconds(cue.last));
        if ((cue.type == ANIMPACK_EVENT_EFFECT || cue.type == ANIMPACK_EVENT_SOUND) && !text(cue.name).empty()) {
            fields.add(event_name(cue.type), text(cue.name));
        } else {
            fields.add("type", event_name(cue.type)).add_any("name", text(cue.name));
        }
        return fields.add_any("value", cue.value).flow();
    }

    static std::string shortcut_yaml(const animpack_shortcut& shortcut) {
        YamlMap fields;
        fields.add("from_state", oni::states.spell(shortcut.from_state)).add_any("blend_ticks", shortcut.blend_ticks);
        return fields.add_any("replaces_atomic", shortcut.replaces_atomic != 0).flow();
    }

    static std::string blur_yaml(const animpack_blur& blur) {
        YamlMap fields;
        fields.add("frames", std::array{blur.first, blur.last}).add_any("bones", Named{oni::bone_sets, blur.bones});
        fields.add_any("lifetime", blur.lifetime).add_any("alpha", blur.alpha);
        return fields.add_any("interval", blur.interval).flow();
    }

    const animpack_motion& motion_;
    const animpack_skeleton& skeleton_;
    YamlMap& map_;
    std::map<std::string, std::uint32_t> track_by_name_; // the first, as the reader finds it
};

} // namespace

void add_combat(const animpack_motion& motion, const animpack_skeleton& skeleton, YamlMap& map) {
    CombatWriter writer(motion, skeleton, map);
    map.add_any("loops", motion.loops);
    writer.add_lookup();
    writer.add_windows();
    writer.add_attacks_and_events();
    if (motion.oni != nullptr) {
        writer.add_oni_fields(*motion.oni);
    }
}

} // namespace animc::extract
