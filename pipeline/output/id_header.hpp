#pragma once

#include <string>
#include <string_view>

namespace animc {

inline constexpr std::string_view id_header_start = "/* Written by animc.";

/// A C header with a constant for each asset's id, and for the move types, states and variants if there are movesets.
/// Every constant starts with the header's own name.
std::string id_header_text(std::string_view pack_bytes, std::string_view header_path);

} // namespace animc
