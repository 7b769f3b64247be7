#include "compiler/skeletal/motion.hpp"

#include "compiler/skeletal/keys.hpp"

namespace animc {

Content& add_motion(MotionDraft& draft, Compilation& compilation) {
    KeyBuilder keys;
    const auto value = [](const auto& channel, std::size_t key) {
        return channel.values[channel.interpolation == Interpolation::cubic ? 3 * key + 1 : key];
    };
    for (const TrackDraft& track : draft.tracks) {
        keys.begin_track(track.name, track.bone_id);
        for (std::size_t key = 0; key < track.rotation.times.size(); ++key) {
            keys.add_rotation(track.rotation.times[key], value(track.rotation, key));
        }
        for (std::size_t key = 0; key < track.translation.times.size(); ++key) {
            keys.add_translation(track.translation.times[key], value(track.translation, key));
        }
    }
    const pack::Motion header = timed_motion(std::max(draft.seconds, keys.last_key_seconds()), draft.at);
    Content& motion = compilation.add_member(draft.name.empty() ? "motion" : draft.name, ANIMPACK_MOTION, draft.at);
    keys.finish(header, motion);
    return motion;
}

} // namespace animc
