#include "pipeline/inspect/spelling.hpp"

#include "formats/native/combat.hpp"
#include "formats/omf/animation_string.hpp"
#include "formats/oni/enums.hpp"
#include "pipeline/inspect/pack_file.hpp"

#include <animpack.hpp>
#include <fmt/format.h>

namespace animc {
namespace {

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

} // namespace

std::string_view kind_name(std::uint32_t kind) {
    constexpr std::array<std::string_view, 8> names{"unknown", "clip",  "motion",  "skeleton",
                                                    "moveset", "image", "fighter", "scene"};
    return names[kind < names.size() ? kind : 0];
}

std::string_view event_name(std::uint32_t type) {
    return native::event_type_names[type < native::event_type_names.size() ? type : 0];
}

std::string_view role_name(const animpack_omf_clip& omf) {
    constexpr std::array<std::string_view, 4> names{"", "main", "extra", "footer"};
    return names.at(omf.role);
}

std::vector<std::string_view> flag_names(std::uint32_t flags) {
    const auto& names = native::combat_flag_names;
    std::vector<std::string_view> found;
    for (std::size_t bit = 0; bit < names.size(); ++bit) {
        if ((flags >> bit & 1U) != 0) {
            found.push_back(names[bit]);
        }
    }
    return found;
}

std::string color_text(std::uint32_t color) {
    return fmt::format("#{:08x}", color);
}

std::string tag_text(animpack_tag tag) {
    std::array<char, 4> spelling{};
    animpack_tag_spelling(tag, spelling.data());
    return spelling.data() + ((tag.name & ANIMPACK_TAG_HAS_VALUE) != 0 ? fmt::to_string(tag.value) : "");
}

std::string omf_string(const animpack_clip& clip) {
    std::string text;
    omf::AnimationString lexed;
    for (std::uint32_t frame = 0; frame < clip.frame_count; ++frame) {
        text += fmt::format("{}{}{}{}", frame == 0 ? "" : "-", frame_tags_text(runtime::tags(clip, frame), lexed),
                            static_cast<char>('A' + clip.omf.frame_sprites[frame]), frame_length(clip, frame));
    }
    return text;
}

std::vector<std::string> throw_conditions(const animpack_throw_query& query) {
    std::vector<std::string> found;
    const auto add_variant = [&found](std::string_view words, std::uint32_t variant) {
        if (const std::uint32_t others = variant & ~std::uint32_t{ANIMPACK_VARIANT_COMBAT}; others != 0) {
            found.push_back(fmt::format("{} {}", words, oni::variants.spell(others)));
        }
    };
    add_variant("with", query.thrower.variant);
    if (query.victim.state != ANIMPACK_STATE_STANDING) {
        found.push_back("victim " + oni::states.spell(query.victim.state));
    }
    add_variant("victim with", query.victim.variant);
    if (query.level != ANIMPACK_ANY_LEVEL) {
        found.push_back(fmt::format("up to level {}", query.level));
    }
    return found;
}

} // namespace animc
