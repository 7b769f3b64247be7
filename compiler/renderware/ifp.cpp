#include "formats/renderware/ifp.hpp"

#include "compiler/renderware/compile.hpp"
#include "compiler/skeletal/motion.hpp"
#include "formats/common/text.hpp"

namespace animc {
namespace {

struct UsualBone {
    std::string_view name;
    std::int32_t id;
};

constexpr auto usual_bones = std::to_array<UsualBone>({
#include "configs/gta_bones.inc"
});

std::int32_t usual_id_of(std::string_view name) {
    const auto* found = std::ranges::find_if(
        usual_bones, [name](const UsualBone& bone) { return equal_ignoring_case(bone.name, name); });
    return found == usual_bones.end() ? -1 : found->id;
}

template <typename Value>
void gather(std::span<const renderware::Key> keys, Value renderware::Key::*member, Channel<Value>& channel) {
    channel.times.resize(keys.size());
    channel.values.resize(keys.size());
    std::ranges::transform(keys, channel.times.begin(), &renderware::Key::seconds);
    std::ranges::transform(keys, channel.values.begin(), member);
}

} // namespace

void compile_ifp(Compilation& compilation) {
    renderware::IfpReader reader(compilation.data);
    MotionDraft motion{.conventions = {.up = UpAxis::z}};
    for (renderware::Clip clip; reader.next(clip);) {
        // The games drop a track that has no keys.
        std::erase_if(clip.tracks, [](const renderware::Track& track) { return track.keys.empty(); });
        motion.name = clip.name;
        motion.at = clip.at;
        motion.tracks.resize(clip.tracks.size());
        for (std::size_t index = 0; index < clip.tracks.size(); ++index) {
            const renderware::Track& from = clip.tracks[index];
            TrackDraft& track = motion.tracks[index];
            track.name = from.name;
            track.bone_id = from.bone_id;
            track.usual_id = from.bone_id == -1 ? usual_id_of(trim(from.name)) : -1;
            track.at = from.at;
            gather(from.keys, &renderware::Key::rotation, track.rotation);
            gather(std::span(from.keys).first(from.translates ? from.keys.size() : 0), &renderware::Key::translation,
                   track.translation);
        }
        add_motion(motion, compilation);
    }
}

} // namespace animc
