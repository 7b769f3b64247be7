// Frame data for programs. Both forms have the same names for the same things.
#pragma once

#include "pipeline/inspect/frame_data.hpp"
#include "pipeline/output/json.hpp"

namespace animc {

std::string frames_as_csv(std::span<const FrameData> moves);
/// Writes the fields of an object that is open.
void frames_as_json(const FrameData& move, Json& json);

} // namespace animc
