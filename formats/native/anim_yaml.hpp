// animc's own text source, x.anim.yaml. docs/native.md describes it. Times are in seconds unless named otherwise.
#pragma once

#include "formats/aseprite/sheet.hpp"
#include "formats/native/combat.hpp"
#include "formats/omf/game_file.hpp"
#include "formats/oni/instances.hpp"

#include <deque>

namespace animc::native {

struct Frame {
    int duration_ms = 0;
    aseprite::Rect rect;
    std::optional<aseprite::Rect> trim, canvas;
    bool rotated = false;
    bool interruptable = true, invincible = false, cancelable = false, clears_iframes = false, inert_box = false;
    float damage = 0, stun_time = 0;
    std::optional<Vector2> velocity, acceleration;
    Vector2 multiplier{1, 1}, knockback{}, offset{};
    std::array<float, 4> hitbox{};
    std::string effect;
    std::vector<aseprite::CelText> cels;
    Span at;
};

struct Slice {
    aseprite::Slice texts; // without keys
    aseprite::SliceKey key;
    Located<std::array<std::uint32_t, 2>> frames; // inclusive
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
    std::uint32_t color = 0;
    bool combat = true, still = false;
    std::vector<Slice> slices;
};

/// By their numbers in the pack, less 1.
inline constexpr std::array<std::string_view, 3> pixel_format_names{"rgba", "indexed", "keyed"};

struct Image {
    struct Picture {
        Name path;                           // empty for a picture without pixels, which no PNG can hold
        std::array<std::uint16_t, 2> size{}; // of such a one
    };

    Name name;
    std::size_t format = 0;
    std::vector<Picture> pictures;
    std::optional<Name> palettes, remaps;
    std::vector<std::string> labels;
};

/// A One Must Fall fighter or scene. Its strings point into the source's text.
struct Bank {
    struct Sprite {
        std::int16_t x = 0, y = 0;
        std::optional<std::uint16_t> picture;
        Span at;
    };

    omf::GameFile file;                       // its sprites are blank
    std::vector<std::vector<Sprite>> sprites; // by animation
    std::deque<std::string> inputs;           // that the moves point to
    std::optional<std::uint16_t> tick_ms;
};

struct Bone {
    Name name;
    std::optional<Name> label, parent;
    int id = -1;
    std::uint32_t flags = 0;
    Vector3 translation{}, scale{1, 1, 1};
    Quaternion rotation{0, 0, 0, 1};
    std::optional<Vector3> position;
    std::optional<std::array<float, 12>> inverse_bind;
};

struct Skeleton {
    Name name;
    std::vector<Bone> bones;
};

struct Key {
    Located<float> time;
    std::optional<Quaternion> rotation;
    std::optional<Vector3> translation, scale;
};

struct Track {
    Name name;
    int bone_id = -1, usual_id = -1;
    std::optional<int> bone; // its place in the skeleton, or -1 for none
    std::optional<Name> node;
    std::vector<Key> keys;
};

struct FlagWindow {
    Window window;
    std::uint32_t set = 0, clear = 0;
};

struct SkeletonChoice {
    std::string source; // empty for this one
    std::string name;   // in full, if there is a source
};

struct RootMotion {
    Located<int> track;
    bool is_z_up = false;
};

struct Motion {
    Combat combat;
    float duration = 0;
    std::vector<Track> tracks;
    std::optional<Name> animation;
    std::optional<SkeletonChoice> skeleton;
    std::optional<double> unit_metres, tolerance_metres;
    std::optional<RootMotion> root_motion;
    std::optional<std::uint16_t> tick_rate;
    std::optional<std::uint32_t> flags;
    std::vector<FlagWindow> windows;
    std::optional<oni::Animation> oni; // only the fields that no other key holds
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
    std::optional<std::string> prefix;
    std::optional<Name> image, gltf;
    std::vector<Clip> clips;
    std::vector<Image> images;
    std::vector<std::pair<Name, std::string_view>> strings; // these point into the source's text
    std::optional<Bank> bank;
    std::vector<Skeleton> skeletons;
    std::vector<Motion> motions;
    std::vector<Combat> extensions;
    std::vector<Moveset> movesets;
};

Document parse_anim_yaml(std::string_view text, FormatErrors& errors);

} // namespace animc::native
