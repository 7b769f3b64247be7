// RenderWare's own animation file, the partner of an HAnim hierarchy.
#pragma once

#include "formats/common/format_error.hpp"
#include "formats/common/geometry.hpp"

#include <string_view>

namespace animc::renderware {

/// The keys of one node, as stored. The three lists are equally long.
struct NodeKeys {
    std::vector<float> times;
    std::vector<Quaternion> rotations;
    std::vector<Vector3> translations;
    Span at;
};

struct HAnimAnimation {
    float seconds = 0;
    std::vector<NodeKeys> nodes; // in the order of the hierarchy, as they have no names or ids
};

/// Throws FormatError.
HAnimAnimation parse_anm(std::string_view bytes);

} // namespace animc::renderware
