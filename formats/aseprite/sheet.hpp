// The JSON that Aseprite and LibreSprite export beside an atlas, in its array and its hash form.
#pragma once

#include "formats/common/format_error.hpp"

#include <array>
#include <optional>
#include <string_view>

namespace animc::aseprite {

struct Rect {
    std::int32_t x = 0, y = 0, width = 0, height = 0;
};

struct Frame {
    std::string name;
    Rect rect;
    std::optional<Rect> trim;   // where the pixels sit on the canvas
    std::optional<Rect> canvas; // a size only
    bool rotated = false;
    std::optional<Located<std::int32_t>> duration_ms;
    Span at;
};

enum class Direction : std::uint8_t { forward, reverse, pingpong, pingpong_reverse };
inline constexpr std::array<std::string_view, 4> direction_names{"forward", "reverse", "pingpong", "pingpong_reverse"};

struct Tag {
    std::string name;
    std::int32_t from = 0, to = 0; // inclusive, on the source's timeline
    Direction direction = Direction::forward;
    std::uint32_t repeat = 0;
    std::uint32_t color = 0;
    std::string user_data;
    std::optional<std::string> next; // these two are Kandria's additions
    std::optional<std::int32_t> loop;
    Span at;
};

struct SliceKey {
    std::int32_t frame = 0;
    Rect bounds;
    std::optional<Rect> center, pivot;
};

struct Slice {
    std::string name, user_data;
    std::uint32_t color = 0;
    std::vector<SliceKey> keys; // by frame
};

/// The user data of a cel.
struct CelText {
    std::int32_t frame = 0;
    std::string layer, text;
};

struct Sheet {
    std::vector<Frame> frames;
    std::vector<Tag> tags;
    std::vector<Slice> slices;
    std::vector<CelText> cel_texts; // by frame
    std::optional<Located<std::string>> image;
    std::optional<Located<Rect>> size;
};

Sheet parse_sheet(std::string_view text, FormatErrors& errors);

} // namespace animc::aseprite
