#pragma once

#include "formats/common/byte_reader.hpp"
#include "formats/oni/instances.hpp"

#include <functional>

namespace animc::oni {

using LinkReader = std::function<Link(ByteReader&)>;

/// Reads the TRAM that `in` stands at. Its arrays are in `raw`, which may be another file, so every place in the
/// result is that of a field of the TRAM itself.
Animation read_animation(std::string name, ByteReader in, std::string_view raw, const LinkReader& read_link,
                         Allowance& allowance);

} // namespace animc::oni
