// The way into the pack for every skeletal motion, whatever its source.
#pragma once

#include "compiler/compilation.hpp"
#include "formats/common/keys.hpp"

namespace animc {

/// A track as its source has it. Times may be out of order, and rotations of any length.
struct TrackDraft {
    std::string_view name;
    std::int32_t bone_id = -1;
    std::int32_t usual_id = -1;        // that its name has in the games' bone table
    std::optional<std::uint32_t> bone; // in the source's own skeleton
    Channel<Quaternion> rotation;
    Channel<Vector3> translation, scale;
    Span at;
};

enum class UpAxis : std::uint8_t { y = 1, z = 2 };

/// What a family of sources takes for granted. The manifest can change the unit, root motion and tolerance.
struct Conventions {
    double unit_metres = 1;
    std::string_view root_motion = no_root_motion;
    UpAxis up = UpAxis::y;
    std::optional<double> tolerance_metres;
    std::optional<std::uint32_t> root_track; // in place of `root_motion`, by its place
};

/// A skeleton that a source names for its motion. The manifest can choose another.
struct NamedSkeleton {
    std::string source; // from the root, or `no_skeleton`
    std::string name;   // in full
};

struct MotionDraft {
    std::string_view name;
    std::vector<TrackDraft> tracks;
    float seconds = 0;                       // it lasts this long, or until its last key
    std::optional<std::size_t> own_skeleton; // an earlier asset of the same source
    Conventions conventions;
    Span at;
    std::optional<NamedSkeleton> named_skeleton; // its tracks go by `bone` if they have one
    std::uint32_t ticks_per_second = 1000;
};

/// Valid until the next asset is added.
struct AddedMotion {
    Content& content;
    const Content* skeleton; // or null
};

/// Repairs the keys, binds the tracks, and adds the motion as a member of the source.
/// Throws FormatError for a value that is not finite.
AddedMotion add_motion(MotionDraft& draft, Compilation& compilation);

/// The same for a motion whose name is whole, and which has its own ticks and flags.
AddedMotion add_motion(MotionDraft& draft, pack::Motion header, Compilation& compilation);

} // namespace animc
