#include "compiler/skeletal/keys.hpp"

#include <numeric>

namespace animc {
namespace {

float dot(const Quaternion& a, const Quaternion& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0F);
}

} // namespace

void KeyBuilder::begin_track(std::string_view name, std::int32_t bone_id) {
    tracks_.push_back({name, bone_id});
    ends_.push_back({to_u32(rotations_.size()), to_u32(translations_.size())});
    previous_ = {};
    repairs_ = {};
}

/// Returns whether the time had to be moved.
bool KeyBuilder::add_time(float seconds, std::uint32_t track_start, std::vector<float>& times) {
    const float earliest = times.size() > track_start ? times.back() : 0;
    times.push_back(std::max(earliest, seconds));
    last_key_seconds_ = std::max(last_key_seconds_, seconds);
    return seconds < earliest;
}

void KeyBuilder::add_rotation(float seconds, const Quaternion& rotation) {
    repairs_.times += add_time(seconds, track_start().rotation, rotation_times_) ? 1U : 0U;
    const float length = std::sqrt(dot(rotation, rotation));
    const bool has_direction = length > 1e-6F && std::isfinite(length);
    repairs_.rotations += std::abs(length - 1) > 0.01F ? 1U : 0U;
    const Quaternion source = has_direction ? rotation : Quaternion{0, 0, 0, 1};
    const float scale = std::copysign(has_direction ? 1 / length : 1, dot(source, previous_) + 0.0F);
    pack::PackedRotation& packed = rotations_.emplace_back();
    for (std::size_t i = 0; i < packed.size(); ++i) {
        previous_[i] = source[i] * scale;
        packed[i] =
            static_cast<std::int16_t>(previous_[i] * pack::packed_rotation_scale + std::copysign(0.5F, previous_[i]));
    }
    ++ends_.back().rotation;
}

void KeyBuilder::add_translation(float seconds, const Vector3& translation) {
    const bool moved = add_time(seconds, track_start().translation, translation_times_);
    // A key with both channels is one repair.
    repairs_.times += moved && ends_.back().rotation == track_start().rotation ? 1U : 0U;
    translations_.push_back(translation);
    ++ends_.back().translation;
}

void KeyBuilder::finish(const pack::Motion& header, Content& motion) {
    motion.reserve(256 + 48 * tracks_.size() + 12 * rotations_.size() + 16 * translations_.size());
    motion.add_row(tables::motion, header);
    motion.add(tables::key_ends, ends_);
    motion.add(tables::rotation_times, rotation_times_);
    motion.add(tables::rotations, rotations_);
    motion.add(tables::translation_times, translation_times_);
    motion.add(tables::translations, translations_);
    std::vector<animpack_track> tracks;
    tracks.reserve(tracks_.size());
    pack::KeyEnds start;
    for (const Track& track : tracks_) {
        const pack::KeyEnds end = ends_[tracks.size()];
        const std::uint32_t channels = flag_if(end.rotation > start.rotation, ANIMPACK_ROTATES) |
                                       flag_if(end.translation > start.translation, ANIMPACK_TRANSLATES);
        tracks.push_back({motion.add_text(track.name), track.bone_id, channels});
        start = end;
    }
    motion.add(tables::tracks, tracks);
    [](auto&... lists) { (lists.clear(), ...); }(tracks_, ends_, rotation_times_, translation_times_, rotations_,
                                                 translations_);
    last_key_seconds_ = 0;
}

pack::Motion timed_motion(float seconds, Span at) {
    constexpr float longest = 1e6F;
    if (seconds > longest) {
        throw FormatError(Fault::over_limit, at, "the motion lasts {} seconds, past the limit of {}", seconds, longest);
    }
    return {.duration_seconds = seconds,
            .ticks_per_second = 1000,
            .tick_count = static_cast<std::uint32_t>(std::lround(seconds * 1000.0)),
            .flags = ANIMPACK_INTERRUPTABLE};
}

} // namespace animc
