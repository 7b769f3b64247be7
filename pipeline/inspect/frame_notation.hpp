// The notation of docs/frame-data.md. Each text is empty if there is nothing to say.
#pragma once

#include "pipeline/inspect/frame_data.hpp"

#include <fmt/format.h>

namespace animc {

template <typename Number> std::string number_text(const std::optional<Number>& number) {
    return number ? fmt::to_string(*number) : "";
}

/// To six digits, as scaled damage would otherwise show its rounding.
std::string amount_text(float amount);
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

} // namespace animc
