// Frame data as tables.
#pragma once

#include "pipeline/inspect/frame_data.hpp"
#include "pipeline/output/json.hpp"

namespace animc {

// In the notation of docs/frame-data.md. Each is empty if there is nothing to say.

/// "5-7" counts ticks from 1 and includes both; "80-130" gives two times in ms.
std::string range_text(TickRange range, TimeUnit unit);
/// "1-2, 3-9 projectile"
std::string windows_text(std::span<const StateWindow> windows, TimeUnit unit);
/// "3(2)4": active, idle and active again.
std::string active_text(const FrameData& move);
/// "10+12/6": two hits, of which the second is weaker if it lands late.
std::string damage_text(const FrameData& move);
/// "+3", "-5", or "KD" for a knockdown.
std::string on_hit_text(const FrameData& move);
std::string on_block_text(const FrameData& move);

/// With `color`, each move has a timeline bar.
std::string frames_as_text(std::span<const FrameData> moves, bool color);
std::string frames_as_markdown(std::span<const FrameData> moves);
std::string frames_as_csv(std::span<const FrameData> moves);
/// Writes the fields of an object that is open.
void frames_as_json(const FrameData& move, Json& json);

} // namespace animc
