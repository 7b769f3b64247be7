// A move's phases and windows, drawn in colour for a terminal.
#pragma once

#include "pipeline/inspect/frame_data.hpp"

namespace animc {

inline constexpr std::uint64_t bar_width = 24;
/// Ends a colour.
inline constexpr std::string_view plain = "\x1b[0m";

/// A cell is a tick where they fit. Whatever touches a cell shows in it, so that a short hit is never lost.
std::string timeline_bar(const FrameData& move);
std::string bar_legend();

} // namespace animc
