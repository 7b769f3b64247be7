// Bounds the error over all of a motion's time, from readings at some of it.
#pragma once

#include "compiler/codec/pose_error.hpp"

namespace animc::codec {

/// The times between which both versions of a motion move smoothly. Each jump has a time just before it too.
std::vector<float> smooth_times(const Playable& source, bool has_beziers);

/// How far the error can bulge between two times.
struct Bulge {
    float worst_case = 0; // all the errors along a chain, pointing one way
    float tolerance = 0;
    bool has_beziers = false;
};

/// Halves every span in which the error could pass the largest that was read, until none can by more than this share
/// of the tolerance.
inline constexpr float unresolved_share = 1.0F / 64;

/// `readings` are those at `times`, with their turns. It gives up once the error is past `limit`.
float bound_error(PoseError& meter, std::span<const float> times, std::span<const Reading> readings, const Bulge& bulge,
                  float limit);

} // namespace animc::codec
