#pragma once

#include "compiler/model/content.hpp"
#include "formats/common/format_error.hpp"
#include "formats/common/geometry.hpp"

namespace animc {

/// Gathers a motion's tracks, and normalises their keys: times never go back, and rotations have length 1 and take
/// the short arc. Every value must be finite.
class KeyBuilder {
public:
    /// What had to be mended since the track began.
    struct Repairs {
        std::size_t times = 0;
        std::size_t rotations = 0;
    };

    void begin_track(std::string_view name, std::int32_t bone_id);
    void add_rotation(float seconds, const Quaternion& rotation);
    void add_translation(float seconds, const Vector3& translation);

    [[nodiscard]] Repairs repairs() const { return repairs_; }
    [[nodiscard]] float last_key_seconds() const { return last_key_seconds_; }

    /// Moves the tracks into a motion, and is then ready for the next.
    void finish(const pack::Motion& header, Content& motion);

private:
    struct Track {
        std::string_view name;
        std::int32_t bone_id;
    };

    [[nodiscard]] pack::KeyEnds track_start() const {
        return ends_.size() > 1 ? ends_[ends_.size() - 2] : pack::KeyEnds{};
    }
    bool add_time(float seconds, std::uint32_t track_start, std::vector<float>& times);

    std::vector<Track> tracks_;
    std::vector<pack::KeyEnds> ends_;
    std::vector<float> rotation_times_, translation_times_;
    std::vector<pack::PackedRotation> rotations_;
    std::vector<pack::Translation> translations_;
    Quaternion previous_{};
    Repairs repairs_;
    float last_key_seconds_ = 0;
};

/// The header of a motion whose source counts in seconds. Its ticks are milliseconds. Throws FormatError if it is
/// too long.
pack::Motion timed_motion(float seconds, Span at);

} // namespace animc
