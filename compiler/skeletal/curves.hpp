// Makes sound curves of the keys that sources have.
#pragma once

#include "compiler/codec/curve.hpp"
#include "compiler/skeletal/motion.hpp"

namespace animc {

struct Curves {
    std::vector<codec::Curve> list; // by track
    float last_key_seconds = 0;
};

/// Takes the times out of the draft. Mends times and rotations as the games do, and says so. Throws FormatError for a
/// value that is not finite.
Curves curves_of(MotionDraft& draft, const Reporter& report);

} // namespace animc
