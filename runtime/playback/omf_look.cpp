#include "runtime/playback/omf_look.hpp"

#include <algorithm>
#include <array>

namespace animc::pack {
namespace {

std::uint8_t interpolate(int from, int to, Progress progress) {
    const float share = static_cast<float>(progress.step) / static_cast<float>(progress.length);
    const float value = static_cast<float>(from) + static_cast<float>(to - from) * share;
    return static_cast<std::uint8_t>(std::clamp(value, 0.0F, 255.0F));
}

/// The value of whichever of these tags comes last.
int last_of(const FrameTags& tags, std::initializer_list<animpack_tag_name> names, int fallback) {
    for (const animpack_tag tag : tags.all()) {
        fallback = std::ranges::find(names, name_of(tag)) != names.end() ? tag.value : fallback;
    }
    return fallback;
}

/// From VGA's 6 bits to 8.
int widen(int level) {
    return level * 4 + (level & 0x30) / 16;
}

int blend_as_engine(int color, int reference, int brightest, const animpack_palette_blend& blend) {
    if (blend.tint) {
        return color + (((blend.level * brightest) >> 8) * (reference - color) >> 8);
    }
    return (color * (255 - blend.level) + reference * blend.level) >> 8;
}

/// On 6-bit values. The wiki's plain formula keeps nothing of the old red.
int blend_as_wiki(int color, int reference, int brightest, bool is_red, const animpack_palette_blend& blend) {
    if (blend.tint) {
        return (color * 64 * 64 + brightest * blend.level * (reference - color)) / (64 * 64);
    }
    return ((is_red ? 0 : color * (64 - blend.level)) + reference * blend.level) / 64;
}

} // namespace

std::uint8_t opacity(const FrameTags& tags, Progress progress, bool wiki_semantics) {
    if (!wiki_semantics) {
        return interpolate(tags.value_or("bs"_tag, 255), tags.value_or("bf"_tag, 255), progress);
    }
    const int finish = last_of(tags, {"bb"_tag, "bf"_tag, "bj"_tag, "bl"_tag, "bm"_tag}, 255);
    const int start = tags.value_or("bs"_tag, 0);
    return interpolate(start == 0 ? finish : start, finish, progress);
}

animpack_palette_blend palette_blend(const FrameTags& tags, Progress progress, bool wiki_semantics,
                                     bool is_player_two) {
    int first = std::clamp(tags.value_or("bps"_tag, 0), 0, 255);
    int count = std::clamp(tags.value_or("bpn"_tag, 0), 0, 256 - first);
    if (tags.has("bpf"_tag)) {
        first = is_player_two ? 48 : 1;
        count = is_player_two ? 48 : 47;
    }
    const int end = tags.value_or("bpp"_tag, 0);
    const std::uint8_t level = wiki_semantics ? interpolate(last_of(tags, {"bpp"_tag, "bpb"_tag}, 0), end, progress)
                                              : interpolate(widen(tags.value_or("bpb"_tag, end)), widen(end), progress);
    return {static_cast<std::uint16_t>(first),
            static_cast<std::uint16_t>(count),
            static_cast<std::uint8_t>(tags.value_or("bpd"_tag, 0)),
            level,
            tags.has("bz"_tag),
            wiki_semantics};
}

} // namespace animc::pack

void animpack_blend_palette(const animpack_palette_blend* blend, animpack_palette* palette) {
    using namespace animc::pack;
    const auto reference = std::to_array(palette->rgba[blend->reference]);
    for (int entry = blend->first; entry < std::min(blend->first + blend->count, 256); ++entry) {
        auto& color = palette->rgba[entry];
        const int brightest = std::max({color[0], color[1], color[2]});
        for (std::size_t channel = 0; channel < 3; ++channel) {
            int value = 0;
            if (blend->wiki_semantics) {
                value = blend_as_wiki(color[channel] / 4, reference[channel] / 4, brightest / 4, channel == 0, *blend);
                value = widen(std::clamp(value, 0, 63));
            } else {
                value = blend_as_engine(color[channel], reference[channel], brightest, *blend);
            }
            color[channel] = static_cast<std::uint8_t>(value);
        }
    }
}
