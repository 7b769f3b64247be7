// OniSplit's XML.
#pragma once

#include "formats/oni/instances.hpp"

namespace animc::oni {

/// `stem` is the file's name without its extension; it names the first instance.
std::vector<Instance> parse_xml(std::string_view text, std::string_view stem, FormatErrors& errors);

} // namespace animc::oni
