// GTA's animation packages: ANPK, ANP2 and ANP3. Names point into the file.
#pragma once

#include "formats/common/format_error.hpp"
#include "formats/common/geometry.hpp"

#include <string_view>

namespace animc::renderware {

/// As stored, except for units and ANPK's conjugation: times may be out of order, and rotations of any length.
struct Key {
    float seconds = 0;
    Quaternion rotation{};
    Vector3 translation{};
};

struct Track {
    std::string_view name;
    std::int32_t bone_id = -1;
    bool translates = false;
    std::vector<Key> keys;
    Span at;
};

struct Clip {
    std::string_view name;
    std::vector<Track> tracks;
    Span at;
};

/// Hands over one clip at a time, so that a large package never has all its keys unpacked at once.
class IfpReader {
public:
    explicit IfpReader(std::string_view bytes);

    /// Overwrites `clip`, keeping its memory; false after the last.
    bool next(Clip& clip);

private:
    std::string_view bytes_;
    std::string_view variant_;
    std::size_t position_ = 0;
    std::uint32_t packages_left_ = 1;
    std::uint32_t clips_left_ = 0;
};

} // namespace animc::renderware
