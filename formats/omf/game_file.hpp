// Fighters (.AF) and scenes (.BK). Every string_view points into the file.
#pragma once

#include "formats/common/format_error.hpp"

#include <array>
#include <optional>
#include <span>
#include <string_view>

namespace animc::omf {

struct HitPoint {
    std::int16_t x = 0, y = 0;
    std::uint8_t sprite = 0;
    Span at;
};

struct Sprite {
    std::int16_t x = 0, y = 0;
    std::uint16_t width = 0, height = 0;
    std::string_view runs; // its own, or those of the sprite that it shares; empty if it has no pixels
    Span at;
};

/// The fields of an AF move or a BK entry; each leaves the other's at 0.
struct MoveFields {
    std::uint16_t ai_flags = 0, position_conditions = 0, probability = 0;
    std::uint8_t on_hit = 0, on_miss = 0, category = 0, block_damage = 0, block_stun = 0, successor = 0, damage = 0;
    std::uint8_t throw_duration = 0, extra_selector = 0, points = 0, repeat = 0;
    std::array<std::uint8_t, 8> unknown{};
    std::string_view input;
    Span at;
};

struct Animation {
    std::uint8_t number = 0;
    std::int16_t x = 0, y = 0;
    std::vector<HitPoint> hit_points;
    std::vector<Sprite> sprites;
    std::string_view main, footer;
    std::vector<std::string_view> extras;
    MoveFields fields;
    Span at;
};

struct FighterHeader {
    std::uint16_t input_window = 0, health = 0;
    std::uint32_t endurance = 0;
    std::uint8_t jump_limit = 0;
    std::array<std::int32_t, 4> speeds{}; // forward, back, jump and fall, in 1/256
};

struct Palette {
    std::string_view colors; // 256 of 6-bit red, green and blue
    std::string_view remaps; // 19 tables of 256
};

struct Backdrop {
    std::uint16_t width = 0, height = 0;
    std::string_view pixels;
    std::vector<Palette> palettes;
};

struct GameFile {
    std::uint32_t id = 0;
    std::array<std::uint8_t, 2> unknown{};
    std::optional<FighterHeader> fighter;
    std::optional<Backdrop> backdrop;
    std::vector<Animation> animations;
    std::array<std::uint8_t, 30> sounds{};
};

GameFile parse_af(std::string_view bytes);
GameFile parse_bk(std::string_view bytes);

/// Draws a sprite onto `pixels`, which has its size. What it leaves untouched is transparent. With no pixels, it only
/// checks the sprite.
void draw_sprite(const Sprite& sprite, std::span<std::uint8_t> pixels);

} // namespace animc::omf
