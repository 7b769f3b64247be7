#pragma once

#include "compiler/sprites/clip.hpp"

namespace animc::sprites {

/// Gives each frame that has no box the one around its slices that the project names.
void add_slice_boxes(ClipDraft& clip, const Settings& settings);

/// Checks each frame's box, damage, flags and effect.
void validate_combat(const ClipDraft& clip, const Settings& settings, const Reporter& report);

/// Reports an effect that the project's list lacks.
void validate_effect(std::string_view effect, Span at, const Settings& settings, const Reporter& report);

} // namespace animc::sprites
