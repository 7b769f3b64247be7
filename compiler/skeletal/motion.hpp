// The way into the pack for every skeletal motion, whatever its source.
#pragma once

#include "compiler/compilation.hpp"
#include "formats/common/keys.hpp"

namespace animc {

/// A track as its source has it. Times may be out of order, and rotations of any length.
struct TrackDraft {
    std::string_view name;
    std::int32_t bone_id = -1;
    std::optional<std::uint32_t> bone; // its place in the skeleton, for sources that bind by place
    Channel<Quaternion> rotation;
    Channel<Vector3> translation, scale;
    Span at;
};

struct MotionDraft {
    std::string_view name;
    std::vector<TrackDraft> tracks;
    float seconds = 0;                       // it lasts this long, or until its last key
    std::optional<std::size_t> own_skeleton; // an earlier asset of the same source
    Span at;
};

/// Repairs the keys, binds the tracks, and adds the motion as a member of the source. Throws FormatError for a value
/// that is not finite.
Content& add_motion(MotionDraft& draft, Compilation& compilation);

} // namespace animc
