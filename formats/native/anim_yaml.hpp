// animc's own text source, x.anim.yaml. docs/native.md describes it. Times are in seconds unless named otherwise.
#pragma once

#include "formats/aseprite/sheet.hpp"
#include "formats/common/geometry.hpp"

namespace animc::native {

using Name = Located<std::string>;

struct Frame {
    int duration_ms = 0;
    aseprite::Rect rect;
    std::optional<aseprite::Rect> trim, canvas;
    bool interruptable = true, invincible = false, cancelable = false, clears_iframes = false;
    float damage = 0, stun_time = 0;
    std::optional<Vector2> velocity, acceleration;
    Vector2 multiplier{1, 1}, knockback{}, offset{};
    std::array<float, 4> hitbox{};
    std::string effect;
    Span at;
};

struct Clip {
    Name name;
    std::vector<Frame> frames;
    aseprite::Direction direction = aseprite::Direction::forward;
    int repeat = 0;
    Located<int> loop_to;
    std::optional<Name> next;
    float cooldown = 0;
    std::string user_data;
};

struct Bone {
    Name name;
    std::optional<Name> parent;
    int id = -1;
    Vector3 translation{}, scale{1, 1, 1};
    Quaternion rotation{0, 0, 0, 1};
};

struct Skeleton {
    Name name;
    std::vector<Bone> bones;
};

struct Window {
    float start = 0, end = 0;
    Span at;
};

struct Attack {
    Window window;
    std::vector<Name> bones;
    float damage = 0, knockback = 0, stun_time = 0, block_stun_time = 0;
    std::uint32_t flags = 0, hit_type = 0;
};

struct Event {
    Located<float> time;
    std::string effect, sound;
};

/// Types, states and variants have Oni's numbers.
struct Move {
    std::uint16_t type = 0, from_state = 0, to_state = 0;
    Located<std::uint16_t> variant;
    int first_level = 0;
    std::vector<std::uint16_t> shortcuts;
};

struct Throw {
    Vector3 offset{};
    Located<float> angle, distance;
    Located<std::uint16_t> target_type;
};

/// What a source can add to any motion.
struct Combat {
    Name motion;
    std::optional<bool> loops;
    std::vector<Attack> attacks;
    std::vector<Window> invincible, cancelable, uninterruptable;
    std::vector<Event> events;
    std::optional<Move> move;
    std::optional<Throw> throw_data;
};

struct Key {
    Located<float> time;
    std::optional<Quaternion> rotation;
    std::optional<Vector3> translation;
};

struct Track {
    std::string name;
    int bone_id = -1;
    std::vector<Key> keys;
};

struct Motion {
    Combat combat;
    float duration = 0;
    std::vector<Track> tracks;
};

struct Moveset {
    struct Entry {
        Name motion;
        int weight = 100;
    };

    Name name;
    std::optional<Name> parent;
    std::vector<Entry> moves;
};

struct Document {
    std::optional<Name> image;
    std::vector<Clip> clips;
    std::vector<Skeleton> skeletons;
    std::vector<Motion> motions;
    std::vector<Combat> extensions;
    std::vector<Moveset> movesets;
};

Document parse_anim_yaml(std::string_view text, FormatErrors& errors);

} // namespace animc::native
