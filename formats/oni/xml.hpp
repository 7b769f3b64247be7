// OniSplit's XML.
#pragma once

#include "formats/oni/instances.hpp"

#include <functional>

namespace animc::oni {

/// Gives the body in the COLLADA file that a link names, or nothing once it has reported why not.
using ImportBody = std::function<std::optional<Body>(const Located<std::string>& path)>;

/// `stem` is the file's name without its extension; it names the first instance.
std::vector<Instance> parse_xml(std::string_view text, std::string_view stem, const ImportBody& import_body,
                                FormatErrors& errors);

} // namespace animc::oni
