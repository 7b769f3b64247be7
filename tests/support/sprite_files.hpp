// Writes Aseprite's exports.
#pragma once

#include "tests/support/workspace.hpp"

namespace animc::test {

/// Encodes rows of RGBA bytes.
std::string png_file(std::uint32_t width, std::uint32_t height, std::string_view rgba);

struct SheetTag {
    std::string name;
    int from = 0, to = 0;
    std::string direction = "forward";
    int repeat = 0;
};

/// Untrimmed frames of 8 x 8 in one row, so a frame's index is its rectangle's x over 8.
struct Sheet {
    std::vector<int> durations;
    std::vector<SheetTag> tags{};
    Words frame_names{}; // "sprite 0.ase" and so on, if there are none

    /// The array form, to be changed at will before it is written.
    [[nodiscard]] nlohmann::ordered_json json(const std::string& image) const;
    [[nodiscard]] std::string png() const;
    /// Writes STEM.json and STEM.png.
    void write(const Workspace& workspace, const std::string& stem) const;
};

} // namespace animc::test
