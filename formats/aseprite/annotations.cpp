#include "formats/aseprite/annotations.hpp"

#include <algorithm>

namespace animc::aseprite {
namespace {

/// As 0xRRGGBBAA.
std::uint32_t read_color(ByteReader& in) {
    return __builtin_bswap32(in.read<std::uint32_t>());
}

} // namespace

std::string_view read_string(ByteReader& in) {
    return in.text(in.read<std::uint16_t>());
}

UserData read_user_data(ByteReader& in) {
    enum Flag : std::uint32_t { has_text = 1, has_color = 2 };
    const auto flags = in.read<std::uint32_t>();
    return {(flags & has_text) != 0 ? read_string(in) : "", (flags & has_color) != 0 ? read_color(in) : 0};
}

void read_tags(ByteReader& in, std::vector<Tag>& tags) {
    auto count = in.read<std::uint16_t>();
    for (in.skip(8); count > 0; --count) {
        Tag& tag = tags.emplace_back(Tag{.at = in.here()});
        tag.from = in.read<std::uint16_t>();
        tag.to = in.read<std::uint16_t>();
        const auto direction = in.read<std::uint8_t>();
        tag.direction = direction < direction_names.size() ? static_cast<Direction>(direction) : Direction::forward;
        tag.repeat = in.read<std::uint16_t>();
        in.skip(6);
        tag.color = read_color(in) | 0xFFU;
        tag.name = read_string(in);
    }
}

Slice read_slice(ByteReader& in) {
    enum Flag : std::uint32_t { has_center = 1, has_pivot = 2 };
    auto count = in.read<std::uint32_t>();
    const auto flags = in.read<std::uint32_t>();
    in.skip(4);
    Slice slice{.name = std::string(read_string(in))};
    for (; count > 0; --count) {
        SliceKey& key = slice.keys.emplace_back();
        in.into(key.frame, key.bounds);
        if ((flags & has_center) != 0) {
            // Where only some keys have a centre, the others hold an empty one.
            const auto center = in.read<Rect>();
            key.center = center.width > 0 && center.height > 0 ? std::optional(center) : std::nullopt;
        }
        if ((flags & has_pivot) != 0) {
            key.pivot = Rect{in.read<std::int32_t>(), in.read<std::int32_t>()};
        }
    }
    std::ranges::stable_sort(slice.keys, {}, &SliceKey::frame);
    return slice;
}

void fit_tags(Sheet& sheet, FormatErrors& errors) {
    const auto last = static_cast<std::int32_t>(sheet.frames.size()) - 1;
    for (Tag& tag : sheet.tags) {
        if (tag.to > last || tag.from > tag.to) {
            errors.push_back(irregular(tag.at, "`{}` runs from frame {} to {} and the last is {}, so it is {}",
                                       tag.name, tag.from, tag.to, last,
                                       tag.from > std::min(tag.to, last) ? "left out" : "cut short"));
            tag.to = std::min(tag.to, last);
        }
    }
    std::erase_if(sheet.tags, [](const Tag& tag) { return tag.from > tag.to; });
}

} // namespace animc::aseprite
