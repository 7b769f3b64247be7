#pragma once

#include "formats/common/format_error.hpp"
#include "formats/common/geometry.hpp"

namespace animc::oni {

/// Where a throw puts its victim, how far it reaches, and what the victim plays.
struct Throw {
    Vector3 offset{};
    Located<float> angle, distance;
    Located<std::uint16_t> target_type;
};

} // namespace animc::oni
