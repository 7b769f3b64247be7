#include "runtime/playback/omf_combat.hpp"

#include "runtime/playback/frames.hpp"

#include <algorithm>

namespace animc::pack {
namespace {

// A bit per move category.
enum Category : std::uint32_t {
    grab = 1U << 2U,
    low = 1U << 4U,
    middle = 1U << 5U,
    high = 1U << 6U,
    jump = 1U << 7U,
    projectile = 1U << 8U,
    scrap = 1U << 12U,
    destruction = 1U << 13U,
    every = ANIMPACK_ALL_CATEGORIES
};

std::uint32_t immunity(animpack_tag_name tag) {
    switch (tag) {
    case "zg"_tag: return grab;
    case "zl"_tag: return low;
    case "zm"_tag: return middle;
    case "zh"_tag: return high;
    case "zj"_tag: return jump;
    case "zp"_tag: return projectile;
    case "zz"_tag: return every;
    default: return 0;
    }
}

std::uint32_t chain(animpack_tag_name tag, bool wiki_semantics) {
    switch (tag) {
    case "jg"_tag: return grab;
    case "jl"_tag: return low;
    case "jm"_tag: return middle;
    case "jh"_tag: return high;
    case "jj"_tag: return jump;
    case "jf"_tag: return scrap;
    case "jf2"_tag: return destruction;
    case "jp"_tag: return wiki_semantics ? projectile : 0U;
    case "jz"_tag: return wiki_semantics ? every : jump;
    default: return 0;
    }
}

/// Where a frame has both signs, minus wins.
float shift(const FrameTags& tags, animpack_tag_name plus, animpack_tag_name minus) {
    return static_cast<float>(tags.has(minus) ? -tags.value_or(minus, 0) : tags.value_or(plus, 0));
}

} // namespace

animpack_combat omf_combat(const animpack_clip& clip, std::uint32_t frame, std::uint32_t tick) {
    const FrameTags tags(clip, frame);
    animpack_combat combat{};
    combat.frame = frame;
    combat.tick = tick;
    for (const animpack_tag tag : tags.all()) {
        combat.immune_to |= immunity(name_of(tag));
        combat.cancels_into |= chain(name_of(tag), clip.omf.wiki_semantics);
    }
    combat.cancels_into_number = tags.value_or("jn"_tag, -1);
    combat.flags = combat.immune_to == every ? ANIMPACK_INVINCIBLE : ANIMPACK_INTERRUPTABLE;
    if (combat.cancels_into != 0 || combat.cancels_into_number >= 0) {
        combat.flags |= ANIMPACK_CANCELABLE;
    }
    combat.movement[0] = shift(tags, "x+"_tag, "x-"_tag);
    combat.movement[1] = shift(tags, "y+"_tag, "y-"_tag);
    if (combat.movement[0] != 0 || combat.movement[1] != 0) {
        combat.movement_kind = tags.has("v"_tag) ? ANIMPACK_SET_VELOCITY : ANIMPACK_DISPLACE;
    }
    combat.multiplier[0] = combat.multiplier[1] = tags.has("h"_tag) ? 0 : 1;
    combat.draw_offset[0] = static_cast<float>(tags.value_or("ox"_tag, 0));
    combat.draw_offset[1] = static_cast<float>(tags.value_or("oy"_tag, 0));
    return combat;
}

animpack_hit omf_hit(const animpack_clip& clip, std::uint32_t frame) {
    const animpack_omf_clip& omf = clip.omf;
    const FrameTags tags(clip, frame);
    animpack_hit hit{};
    if (omf.move == nullptr || tags.has("n"_tag)) {
        return hit;
    }
    const std::span all(omf.hit_points, omf.hit_point_count);
    const std::uint16_t sprite = omf.frame_sprites[frame];
    const auto first = std::ranges::lower_bound(all, sprite, {}, &animpack_hit_point::sprite);
    const auto end = std::ranges::upper_bound(first, all.end(), sprite, {}, &animpack_hit_point::sprite);
    hit.points = std::to_address(first);
    hit.point_count = static_cast<std::uint32_t>(end - first);
    hit.damage = omf.move->damage;
    if (const animpack_tag* boost = tags.find("k"_tag); boost != nullptr && !omf.wiki_semantics) {
        hit.damage *= static_cast<float>(boost->value + 10) / 100;
    }
    hit.category = 1U << (omf.move->category & 15U);
    hit.attack_flags = tags.has("bn"_tag) ? ANIMPACK_UNBLOCKABLE : 0;
    return hit;
}

} // namespace animc::pack
