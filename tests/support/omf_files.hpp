// Writes One Must Fall fighters (.AF) and scenes (.BK).
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace animc::test {

struct OmfSprite {
    std::int16_t x = 0, y = 0;
    std::vector<std::string> rows{"#"}; // a character is a palette index, and `.` is transparent; none for no picture
    std::uint8_t share = 0;
    bool borrows = false; // the pixels of the earlier sprite with this share
};

struct OmfPoint {
    int x = 0, y = 0;
    unsigned sprite = 0;
};

struct OmfAnimation {
    std::uint8_t number = 0;
    std::string main = "A1";
    std::vector<std::string> extras;
    std::string footer;
    std::vector<OmfSprite> sprites{OmfSprite{}};
    std::vector<OmfPoint> hit_points;
    std::int16_t x = 0, y = 0;
    std::uint8_t damage = 0, on_hit = 0;
    // Of fighters only.
    std::uint8_t category = 0, block_damage = 0, block_stun = 0, successor = 0;
    std::uint8_t throw_duration = 0, extra_selector = 0, points = 0;
    std::uint16_t ai_flags = 0, position_conditions = 0;
    std::string input;
    // Of scenes only.
    std::uint8_t on_miss = 0, repeat = 0;
    std::uint16_t probability = 0;
};

using OmfSounds = std::array<std::uint8_t, 30>;

/// Slot n holds n + 1, so none is empty.
OmfSounds full_sound_table();

struct OmfFighter {
    std::vector<OmfAnimation> animations;
    OmfSounds sounds = full_sound_table();
    std::uint16_t id = 0, input_window = 0;
    std::uint32_t endurance = 0;
    std::uint8_t jump_limit = 0;
    std::uint16_t health = 0;
    std::array<std::int32_t, 4> speeds{}; // forward, back, jump and fall, in 1/256
};

/// Both are filled up with zeros.
struct OmfPalette {
    std::string colors; // 6-bit red, green and blue
    std::string remaps;
};

struct OmfScene {
    std::vector<OmfAnimation> animations;
    OmfSounds sounds = full_sound_table();
    std::uint32_t id = 0;
    std::vector<std::string> background{"ab", "cd"}; // rows of palette indices
    std::vector<OmfPalette> palettes{OmfPalette{}};
};

std::string af_file(const OmfFighter& fighter);
std::string bk_file(const OmfScene& scene);

} // namespace animc::test
