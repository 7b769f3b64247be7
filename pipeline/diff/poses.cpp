#include "pipeline/diff/poses.hpp"

#include "formats/common/text.hpp"
#include "pipeline/inspect/labels.hpp"
#include "pipeline/inspect/pose_meter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

namespace animc::diff {
namespace {

/// Every key of either motion, and a moment between each two. It is off the middle, where tangents can cancel.
std::vector<float> times_to_compare(const animpack_motion& before, const animpack_motion& after) {
    std::vector<float> keys;
    std::ranges::set_union(key_times(before), key_times(after), std::back_inserter(keys));
    const float end = std::min(before.duration_seconds, after.duration_seconds);
    std::vector<float> times{0};
    for (std::size_t key = 1; key < keys.size() && keys[key] <= end; ++key) {
        times.insert(times.end(), {std::lerp(keys[key - 1], keys[key], 0.35F), keys[key]});
    }
    return times;
}

/// For each of the new tracks, the old one with its name.
std::vector<std::uint32_t> old_tracks(const animpack_motion& before, std::span<const std::string> labels) {
    std::unordered_map<std::string, std::uint32_t> by_label;
    for (std::string& label : track_labels(before)) {
        by_label.emplace(std::move(label), by_label.size());
    }
    std::vector<std::uint32_t> tracks;
    for (const std::string& label : labels) {
        const auto found = by_label.find(label);
        tracks.push_back(found == by_label.end() ? ANIMPACK_NONE : found->second);
    }
    return tracks;
}

/// What a track has no keys for comes from its skeleton, whose changes are not the motion's.
void copy_keyed(const animpack_transform& from, std::uint32_t channels, animpack_transform& to) {
    if ((channels & ANIMPACK_ROTATES) != 0) {
        std::ranges::copy(from.rotation, to.rotation);
    }
    if ((channels & ANIMPACK_TRANSLATES) != 0) {
        std::ranges::copy(from.translation, to.translation);
    }
    if ((channels & ANIMPACK_SCALES) != 0) {
        std::ranges::copy(from.scale, to.scale);
    }
}

struct Departure {
    float distance = 0, seconds = 0; // at its worst
    bool is_own = false;             // it departs at some time when the track above it does not

    void note(float gap, float time) {
        seconds = gap > distance ? time : seconds;
        distance = std::max(distance, gap);
    }
};

float travel_gap(const animpack_motion& before, const animpack_motion& after, float seconds) {
    const std::array<float, 3> was = travel_until(before, seconds);
    const std::array<float, 3> now = travel_until(after, seconds);
    return std::hypot(was[0] - now[0], was[1] - now[1], was[2] - now[2]);
}

Change departure_change(std::string place, std::string_view field, const Departure& departure, float unit_metres) {
    const std::string amount =
        fmt::format("up to {:.3g} mm, at {:.3g} s", departure.distance * unit_metres * 1000, departure.seconds);
    std::string text = fmt::format("{}{}{} differs by {}", place, place.empty() ? "" : ": ", field, amount);
    return {std::move(place), std::string(field), "", amount, std::move(text)};
}

} // namespace

Changes compare_poses(const PackFile& before, animpack_asset was, const PackFile& after, animpack_asset now) {
    const animpack_motion old_motion = before.get(animpack_get_motion, was);
    const animpack_motion motion = after.get(animpack_get_motion, now);
    const std::vector<std::string> labels = track_labels(motion);
    const std::vector<std::uint32_t> sources = old_tracks(old_motion, labels);
    PoseMeter meter(after, motion);
    // A bound that holds near a joint says less about points further out.
    const float spread = old_motion.shell > 0 ? std::max(1.0F, motion.shell / old_motion.shell) : 1;
    const float allowed = old_motion.tolerance * spread + motion.tolerance;
    const bool both_travel = old_motion.root_track != ANIMPACK_NONE && motion.root_track != ANIMPACK_NONE;
    std::vector<Departure> departures(motion.track_count);
    Departure travel;
    Pose sampled;
    Pose old_pose;
    Pose new_pose;
    for (const float time : times_to_compare(old_motion, motion)) {
        sample_with_travel(old_motion, time, sampled);
        sample_with_travel(motion, time, new_pose);
        old_pose = new_pose;
        for (std::uint32_t track = 0; track < motion.track_count; ++track) {
            if (const std::uint32_t source = sources[track]; source != ANIMPACK_NONE) {
                copy_keyed(sampled[source], old_motion.tracks[source].channels & motion.tracks[track].channels,
                           old_pose[track]);
            }
        }
        const std::span<const PoseMeter::Gap> gaps = meter.between(old_pose, new_pose);
        const auto departs = [&](std::uint32_t track) {
            return track != ANIMPACK_NONE && gaps[track].distance > std::max(allowed, gaps[track].rounding);
        };
        for (std::uint32_t track = 0; track < motion.track_count; ++track) {
            if (departs(track)) {
                departures[track].note(gaps[track].distance, time);
                departures[track].is_own = departures[track].is_own || !departs(meter.track_above(track));
            }
        }
        // Travel is the difference of two places, each of which may be off.
        if (const float gap = both_travel ? travel_gap(old_motion, motion, time) : 0;
            both_travel && gap > 2 * std::max(allowed, gaps[motion.root_track].rounding)) {
            travel.note(gap, time);
        }
    }
    Changes changes;
    if (travel.distance > 0) {
        changes.push_back(departure_change("", "travel", travel, motion.unit_metres));
    }
    for (std::uint32_t track = 0; track < motion.track_count; ++track) {
        if (departures[track].is_own) {
            changes.push_back(departure_change(fmt::format("track {}", trim(labels[track])), "pose", departures[track],
                                               motion.unit_metres));
        }
    }
    return changes;
}

} // namespace animc::diff
