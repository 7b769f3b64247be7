// Frame data as tables for people.
#pragma once

#include "pipeline/inspect/frame_data.hpp"

namespace animc {

/// With `color`, each move has a timeline bar.
std::string frames_as_text(std::span<const FrameData> moves, bool color);
std::string frames_as_markdown(std::span<const FrameData> moves);

} // namespace animc
