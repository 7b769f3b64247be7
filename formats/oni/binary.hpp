// Oni's instance files: a .oni from OniSplit, or a level's .dat with its .raw.
#pragma once

#include "formats/oni/instances.hpp"

#include <functional>

namespace animc::oni {

bool is_level_file(std::string_view bytes);

/// `stem` is the file's name without its extension. `level_raw` is called only for a level that has animations.
std::vector<Instance> parse_binary(std::string_view bytes, std::string_view stem,
                                   const std::function<std::string_view()>& level_raw, FormatErrors& errors);

} // namespace animc::oni
