#pragma once

#include "compiler/sprites/clip.hpp"

namespace animc::sprites {

/// Checks each frame's box, damage, flags and effect.
void validate_combat(const ClipDraft& clip, const Settings& settings, const Reporter& report);

/// Reports an effect that the project's list lacks.
void validate_effect(std::string_view effect, Span at, const Settings& settings, const Reporter& report);

} // namespace animc::sprites
