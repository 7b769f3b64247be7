// The frames, hierarchies and skins of a DFF. Geometry is skipped by its size. Names point into the file.
#pragma once

#include "formats/common/format_error.hpp"
#include "formats/common/geometry.hpp"

#include <optional>
#include <string_view>

namespace animc::renderware {

inline constexpr std::uint32_t pop_flag = 1;
inline constexpr std::uint32_t push_flag = 2;

struct Node {
    std::int32_t id = 0;
    std::uint32_t flags = 0;
    Span at;
};

struct Frame {
    Affine local{};
    std::int32_t parent = -1; // any other frame of the clump
    std::string_view name;
    std::int32_t id = -1;
    std::vector<Node> nodes; // the hierarchy that starts here, if one does
    Span at;
};

struct Skin {
    std::vector<Affine> inverse_binds;
    std::optional<std::uint32_t> frame; // of the atomic that uses it
    Span at;
};

struct Clump {
    std::vector<Frame> frames;
    std::vector<Skin> skins;
};

std::vector<Clump> parse_dff(std::string_view bytes, FormatErrors& errors);

} // namespace animc::renderware
