// Oni's animations, collections and bodies, the same whether they were read from XML or from bytes.
#pragma once

#include "formats/oni/throw.hpp"

#include <optional>
#include <string_view>
#include <variant>

namespace animc::oni {

inline constexpr std::uint16_t none = 0xFFFF;
inline constexpr std::size_t attack_ring_size = 36;

/// The name of another instance; empty for none.
struct Link {
    std::string name;
    std::string file; // the XML file that holds it, if the link is a path
    Span at;
};

/// Inclusive.
struct FrameRange {
    std::uint16_t first = 0, last = 0;
    Span at;
};

struct Shortcut {
    std::uint16_t from_state = 0, blend = 0;
    bool replaces_atomic = false;
};

struct Particle {
    FrameRange frames;
    std::uint16_t bone = 0;
    std::string name;
};

struct Blur {
    FrameRange frames;
    std::uint32_t bones = 0;
    std::uint8_t lifetime = 0, alpha = 0, interval = 0;
};

/// A footstep and its foot, self damage and its points, or a sound and its name.
struct Moment {
    FrameRange frames;
    std::uint16_t value = 0;
    std::string name;
};

struct Extent {
    float radians = 0, length = 0, min_y = 0, max_y = 0;
};

struct Attack {
    FrameRange frames;
    std::uint32_t bones = 0, flags = 0;
    float knockback = 0;
    std::uint16_t damage = 0, hit_type = 0, hit_stun = 0, block_stun = 0, stagger = 0, priority = 0;
    std::vector<Extent> extents;
};

struct Key {
    std::uint16_t frames = 0; // until the next key; 1 for the last
    Quaternion rotation{};
};

/// The COLLADA file that holds an animation's motion.
struct Import {
    Located<std::string> path;
    Located<std::uint32_t> start, end; // frames; an end of 0 is the last key's
};

struct Animation {
    std::string name;
    std::optional<Import> imported; // in place of all from `frame_count` on
    Located<std::uint16_t> type, variant;
    std::uint16_t aiming_type = 0, from_state = 0, to_state = 0, end_variant = 0, first_level = 0;
    std::uint32_t flags = 0, used_bones = 0, replaced_bones = 0;
    FrameRange atomic;
    Located<std::uint8_t> invulnerable_start;
    std::uint8_t invulnerable_length = 0;
    std::array<Link, 2> direct;
    std::uint16_t hard_pause = 0, soft_pause = 0, end_blend = 0, max_blend = 0, direction = 0, vocalization = none;
    Located<std::uint16_t> action_frame;
    std::uint16_t frame_rate = 60;
    float final_rotation = 0;
    std::string impact;
    std::vector<Shortcut> shortcuts;
    std::vector<Particle> particles;
    std::vector<Blur> blurs;
    std::vector<Moment> footsteps, sounds, self_damage;
    std::vector<Attack> attacks;
    std::vector<float> attack_ring;
    std::optional<Throw> throw_source;
    std::size_t frame_count = 0;
    Located<std::vector<float>> heights;
    std::vector<Vector2> velocities;
    Vector2 position_offset{};
    Located<std::vector<Vector2>> body_extents; // height and y offset
    std::vector<Key> keys;
    std::vector<Located<std::size_t>> bone_ends; // one past each bone's last key
    Span at;
};

struct Collection {
    struct Entry {
        std::uint16_t weight = 0;
        Link animation;
    };

    std::string name;
    Link parent;
    std::vector<Entry> entries;
    Span at;
};

struct Body {
    /// For child and sibling, 0 means none.
    struct Part {
        std::uint8_t parent = 0, child = 0, sibling = 0;
        Span at;
    };

    std::string name;
    std::vector<Vector3> translations;
    std::vector<Part> parts;
    Span at;
};

using Instance = std::variant<Animation, Collection, Body>;

/// Instances can share their data, so a small file can stand for any number of records.
class Allowance {
public:
    void add_file(std::size_t size) { limit_ += size; }
    [[nodiscard]] bool is_spent() const { return records_ > limit_; }

    /// Throws FormatError.
    void spend(std::size_t records, Span at) {
        records_ += records;
        if (is_spent()) {
            throw FormatError(Fault::over_limit, at, "shared data expands past the limit of {} records", limit_);
        }
    }

private:
    std::size_t limit_ = 1'000'000, records_ = 0;
};

/// The name of the instance in a file with this stem: escapes decoded, and the tag in front unless it is there.
std::string instance_name(std::string_view tag, std::string_view stem);

/// Turns about X, Y and Z as qx * qy * qz.
Quaternion from_euler(const Vector3& radians);

/// Adds a TRBS's levels of detail, given least detailed first. The most detailed takes the name, and any other that
/// differs from it gets a suffix.
void add_body_set(const std::string& name, std::vector<Body> levels, std::vector<Instance>& instances);

} // namespace animc::oni
