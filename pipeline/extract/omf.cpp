// One Must Fall's strings, fighters and scenes.
#include "formats/omf/animation_string.hpp"
#include "pipeline/extract/writers.hpp"

#include <animpack.hpp>

#include <map>

namespace animc::extract {
namespace {

std::string tag_text(animpack_tag tag) {
    std::array<char, 4> spelling{};
    animpack_tag_spelling(tag, spelling.data());
    return spelling.data() + ((tag.name & ANIMPACK_TAG_HAS_VALUE) != 0 ? fmt::to_string(tag.value) : "");
}

/// What keeps a tag from merging with the text after it, as `u` and `e` would into `ue`: nothing, or a letter that the
/// game ignores.
std::string_view separator(const std::string& tag, std::string_view after, omf::AnimationString& lexed) {
    for (const std::string_view letter : {"", "o", "c", "z", "p"}) {
        omf::lex(fmt::format("{}{}{}A1", tag, letter, after), lexed);
        const std::span<const omf::Tag> tags = lexed.tags;
        if (tags.size() > letter.size() && tags[0].offset == 0 && tags[0].length == tag.size() &&
            (letter.empty() || tags[1].id == omf::TagId::ignored)) {
            return letter;
        }
    }
    return "";
}

std::string frame_tags_text(std::span<const animpack_tag> tags, omf::AnimationString& lexed) {
    // From the back, since what follows a tag decides how it is read. No name is long enough to reach past three.
    std::vector<std::string> parts(tags.size() + 3);
    for (std::size_t index = tags.size(); index-- > 0;) {
        std::string& part = parts[index] = tag_text(tags[index]);
        if (index + 1 < tags.size() && (tags[index].name & ANIMPACK_TAG_HAS_VALUE) == 0) {
            part += separator(part, parts[index + 1] + parts[index + 2] + parts[index + 3], lexed);
        }
    }
    return fmt::to_string(fmt::join(parts, ""));
}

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
    map.add_any("footer", animation.footer).add_any("input", std::string_view(move.input));
    map.add_any("damage", move.damage).add_any("category", move.category).add_any("block_damage", move.block_damage);
    map.add_any("block_stun", move.block_stun).add_any("on_hit", move.on_hit).add_any("on_miss", move.on_miss);
    map.add_any("successor", move.successor).add_any("throw_duration", move.throw_duration);
    map.add_any("extra_selector", move.extra_selector).add_any("points", move.points);
    map.add_any("ai_flags", move.ai_flags).add_any("position_conditions", move.position_conditions);
    map.add_any("probability", move.probability).add_any("repeat", move.repeat);
    map.add_any("unknown", std::span(move.unknown).first(8)).add_any("start", move.start);
    map.put("sprites", block_list(each_as(runtime::sprites(animation.main), [](const animpack_omf_sprite& sprite) {
                YamlMap fields;
                fields.add_if(sprite.picture != ANIMPACK_NO_PICTURE, "picture", sprite.picture);
                return fields.add_any("offset", std::array{sprite.x, sprite.y}).flow();
            })));
    map.put("hit_points", flow_list(each_as(std::span(omf.hit_points, omf.hit_point_count), [](const auto& point) {
                return yaml(std::array<int, 3>{point.x, point.y, point.sprite});
            })));
    return map.block();
}

} // namespace

std::string omf_string(const animpack_clip& clip) {
    std::string text;
    omf::AnimationString lexed;
    for (std::uint32_t frame = 0; frame < clip.frame_count; ++frame) {
        text += fmt::format("{}{}{}{}", frame == 0 ? "" : "-", frame_tags_text(runtime::tags(clip, frame), lexed),
                            static_cast<char>('A' + clip.omf.frame_sprites[frame]), frame_length(clip, frame));
    }
    return text;
}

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
