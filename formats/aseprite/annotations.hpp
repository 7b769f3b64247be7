// The chunks of an .ase file that an export would list in its JSON.
#pragma once

#include "formats/aseprite/sheet.hpp"
#include "formats/common/byte_reader.hpp"

namespace animc::aseprite {

struct UserData {
    std::string_view text;
    std::uint32_t color = 0;
};

std::string_view read_string(ByteReader& in);
UserData read_user_data(ByteReader& in);
void read_tags(ByteReader& in, std::vector<Tag>& tags);
Slice read_slice(ByteReader& in);

/// Cuts tags that run past the last frame, and drops those that have no frame.
void fit_tags(Sheet& sheet, FormatErrors& errors);

} // namespace animc::aseprite
