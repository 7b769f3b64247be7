// Kandria's x.lisp, in the dialects B to F of docs/kandria.md.
#pragma once

#include "formats/common/format_error.hpp"
#include "formats/common/geometry.hpp"

#include <optional>
#include <string_view>

namespace animc::kandria {

/// One frame's combat data.
struct Record {
    float damage = 0;
    float stun_seconds = 0;
    std::int32_t flags = 1;
    std::string effect;
    Vector2 movement{};
    Vector2 multiplier{1, 1};
    Vector2 knockback{};
    std::array<float, 4> hurtbox{};
    Vector2 offset{};
    Span at, hurtbox_at;
};

struct Entry {
    Located<std::string> name;
    std::optional<Located<std::int32_t>> start, end, loop_to;
    std::optional<Located<std::string>> next;
    float cooldown_seconds = 0;
    std::vector<Record> records; // dialect B only
};

enum class Movement : std::uint8_t { unstated, velocity, acceleration };

struct SpriteData {
    std::optional<Located<std::string>> source, animation_data, albedo, palette;
    std::vector<std::string> palette_names;
    std::vector<Entry> entries;
    std::optional<Located<std::vector<Record>>> frames;
    Movement movement = Movement::unstated;
};

SpriteData parse_sprite_data(std::string_view text, FormatErrors& errors);

} // namespace animc::kandria
