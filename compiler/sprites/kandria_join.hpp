#pragma once

#include "compiler/sprites/sheet.hpp"
#include "formats/kandria/sprite_data.hpp"

namespace animc::sprites {

/// Joins Kandria's entries and records with the sheet, realigning what has drifted since they were saved.
std::vector<ClipDraft> join(const kandria::SpriteData& data, ResolvedSheet& sheet, const Reporter& report,
                            const Reporter& sheet_report);

} // namespace animc::sprites
