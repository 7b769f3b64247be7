#include "tests/support/omf_files.hpp"

#include "tests/support/packed.hpp"

#include <numeric>

namespace animc::test {
namespace {

using std::uint16_t;
using std::uint32_t;
using std::uint8_t;

std::string sprite_runs(const std::vector<std::string>& rows) {
    enum Operation : unsigned { set_x, run, set_y, end };
    const auto word = [](Operation operation, std::size_t value) {
        return packed(static_cast<uint16_t>(value << 2U | operation));
    };
    std::string runs;
    for (std::size_t y = 0; y < rows.size(); ++y) {
        const std::string& row = rows[y];
        runs += word(set_y, y);
        for (std::size_t x = row.find_first_not_of('.'); x < row.size();) {
            const std::string pixels = row.substr(x, row.find('.', x) - x);
            runs += (x == 0 ? "" : word(set_x, x)) + word(run, pixels.size()) + pixels;
            x = row.find_first_not_of('.', x + pixels.size());
        }
    }
    return runs + word(end, 1);
}

std::string sprite_bytes(const OmfSprite& sprite) {
    if (sprite.rows.empty()) {
        constexpr uint16_t junk_size = 60537; // as in the game's empty sprites
        return packed(uint16_t{0}, sprite.x, sprite.y, junk_size, junk_size, sprite.share, sprite.borrows);
    }
    const std::string runs = sprite_runs(sprite.rows);
    return packed(count_of<uint16_t>(runs), sprite.x, sprite.y, count_of<uint16_t>(sprite.rows[0]),
                  count_of<uint16_t>(sprite.rows), sprite.share, sprite.borrows) +
           (sprite.borrows ? "" : runs);
}

std::string string_bytes(const std::string& text) {
    return packed(count_of<uint16_t>(text)) + text + '\0';
}

/// Unlike the other strings, a footer counts its NUL, and has none when it is empty.
std::string footer_bytes(const std::string& text) {
    const std::string ended = text.empty() ? text : text + '\0';
    return packed(count_of<uint16_t>(ended)) + ended;
}

std::string animation_bytes(const OmfAnimation& animation) {
    std::string bytes = packed(animation.x, animation.y, uint32_t{0}, count_of<uint16_t>(animation.hit_points),
                               count_of<uint8_t>(animation.sprites));
    const auto ten_bits = [](int value) { return static_cast<uint32_t>(value) & 0x3FFU; };
    for (const OmfPoint& point : animation.hit_points) {
        bytes += packed(ten_bits(point.x) | ten_bits(point.y) << 16U | point.sprite << 26U);
    }
    bytes += string_bytes(animation.main) + packed(count_of<uint8_t>(animation.extras));
    for (const std::string& extra : animation.extras) {
        bytes += string_bytes(extra);
    }
    for (const OmfSprite& sprite : animation.sprites) {
        bytes += sprite_bytes(sprite);
    }
    return bytes;
}

} // namespace

OmfSounds full_sound_table() {
    OmfSounds sounds{};
    std::iota(sounds.begin(), sounds.end(), uint8_t{1});
    return sounds;
}

std::string af_file(const OmfFighter& fighter) {
    std::string bytes = packed(fighter.id, fighter.input_window, fighter.endurance, fighter.jump_limit, fighter.health,
                               fighter.speeds, uint8_t{50}, uint8_t{20});
    for (const OmfAnimation& move : fighter.animations) {
        bytes += packed(move.number) + animation_bytes(move);
        bytes += packed(move.ai_flags, move.position_conditions, std::uint64_t{0}, move.on_hit, move.category,
                        move.block_damage, move.block_stun, move.successor, move.damage, move.throw_duration,
                        move.extra_selector, move.points);
        bytes += fixed_field(move.input + '\0' + "junk", 21) + footer_bytes(move.footer);
    }
    return bytes + packed(uint8_t{250}, fighter.sounds);
}

std::string bk_file(const OmfScene& scene) {
    std::string bytes =
        packed(scene.id, uint8_t{0}, count_of<uint16_t>(scene.background.at(0)), count_of<uint16_t>(scene.background));
    const auto add_entry = [&bytes](const std::string& entry) {
        bytes += packed(static_cast<uint32_t>(bytes.size() + 4 + entry.size())) + entry;
    };
    for (const OmfAnimation& entry : scene.animations) {
        add_entry(packed(entry.number, uint8_t{0}, entry.on_hit, entry.on_miss, entry.repeat, entry.probability,
                         entry.damage) +
                  footer_bytes(entry.footer) + animation_bytes(entry));
    }
    add_entry(packed(uint8_t{51}));
    for (const std::string& row : scene.background) {
        bytes += row;
    }
    bytes += packed(count_of<uint8_t>(scene.palettes));
    for (const OmfPalette& palette : scene.palettes) {
        bytes += fixed_field(palette.colors, std::size_t{256} * 3) + fixed_field(palette.remaps, std::size_t{19} * 256);
    }
    return bytes + packed(scene.sounds);
}

} // namespace animc::test
