// One Must Fall's fighters and scenes.
#include "pipeline/extract/writers.hpp"
#include "pipeline/inspect/fields.hpp"
#include "pipeline/inspect/spelling.hpp"

#include <animpack.hpp>

#include <map>

namespace animc::extract {
namespace {

struct Animation {
    animpack_clip main{};
    std::vector<std::string> extras;
    std::string footer;
};

std::string animation_yaml(const Animation& animation) {
    const animpack_omf_clip& omf = animation.main.omf;
    const animpack_omf_move move = omf.move != nullptr ? *omf.move : animpack_omf_move{};
    YamlMap map;
    map.add("string", omf_string(animation.main)).put("extras", block_list(each_as(animation.extras, yaml_string)));
    map.add_any("footer", animation.footer);
    each_omf_move_field(move, [&map](const FieldName& name, const auto& value) { map.add_any(name.key, value); });
    map.add_any("unknown", std::span(move.unknown).first(8));
    map.put("sprites", block_list(each_as(runtime::sprites(animation.main), [](const animpack_omf_sprite& sprite) {
                YamlMap fields;
                fields.add_if(sprite.picture != ANIMPACK_NO_PICTURE, "picture", sprite.picture);
                return fields.add_any("offset", std::array{sprite.x, sprite.y}).flow();
            })));
    map.put("hit_points", flow_list(each_as(std::span(omf.hit_points, omf.hit_point_count),
                                            [](const auto& point) { return yaml(to_list(point)); })));
    return map.block();
}

} // namespace

std::string bank_yaml(const Source& source) {
    const animpack_omf_header& header = *source.pack.get(animpack_get_omf_bank, source.own.bank).header;
    std::map<std::uint32_t, Animation> animations;
    for (const animpack_asset asset : source.own.strings) {
        const animpack_clip clip = source.pack.get(animpack_get_clip, asset);
        if (clip.omf.bank != source.own.bank) {
            continue;
        }
        Animation& animation = animations[clip.omf.number];
        if (clip.omf.role == ANIMPACK_OMF_EXTRA) {
            animation.extras.resize(std::max<std::size_t>(animation.extras.size(), clip.omf.extra + 1));
            animation.extras[clip.omf.extra] = omf_string(clip);
        } else if (clip.omf.role == ANIMPACK_OMF_FOOTER) {
            animation.footer = omf_string(clip);
        } else {
            animation.main = clip;
        }
    }
    YamlMap map;
    map.add("id", header.id);
    if (source.pack.describe(source.own.bank).kind == ANIMPACK_FIGHTER) {
        map.add("health", header.health).add("endurance", header.endurance);
        map.add("input_window", header.input_window).add("jump_limit", header.jump_limit);
        map.add("speeds",
                std::array{header.forward_speed, header.backward_speed, header.jump_speed, header.fall_speed});
    }
    if (!animations.empty()) {
        map.add("tick_ms", std::lround(animations.begin()->second.main.tick_seconds * 1000));
    }
    map.add_any("sounds", header.sounds).add_any("unknown", std::span(header.unknown).first(2));
    YamlMap by_number;
    for (const auto& [number, animation] : animations) {
        by_number.put(fmt::to_string(number), animation_yaml(animation));
    }
    return map.put("animations", by_number.block()).block();
}

} // namespace animc::extract
