#include "compiler/gltf/compile.hpp"

#include "compiler/gltf/keys.hpp"
#include "compiler/gltf/rig.hpp"
#include "compiler/skeletal/motion.hpp"

namespace animc {
namespace {

/// Tracks and attacks need a name for every node, and a clip with none is named by its kind.
void name_the_unnamed(gltf::Document& document) {
    for (std::size_t node = 0; node < document.nodes.size(); ++node) {
        if (document.nodes[node].name.empty()) {
            document.nodes[node].name = fmt::format("node_{}", node);
        }
    }
    std::size_t unnamed = 0;
    for (gltf::Animation& animation : document.animations) {
        if (animation.name.empty()) {
            animation.name = numbered("motion", ++unnamed);
        }
    }
}

class MotionReader {
public:
    MotionReader(const gltf::Document& document, const gltf::Rig& rig, gltf::AccessorReader& accessors,
                 const Reporter& report)
        : document_(document), rig_(rig), accessors_(accessors), report_(report) {}

    MotionDraft read(const gltf::Animation& animation) {
        MotionDraft motion;
        motion.name = animation.name;
        motion.at = animation.at;
        std::map<std::uint32_t, TrackDraft> tracks; // by bone
        std::vector<Span> ignored;
        for (const gltf::AnimationChannel& channel : animation.channels) {
            const gltf::Sampler& sampler = gltf::item(animation.samplers, channel.sampler, "sampler", channel.at);
            if (gltf::moves_node(channel)) {
                TrackDraft& track = tracks[*rig_.bone_of_node[*channel.node]];
                track.at = channel.at;
                gltf::read_channel(document_, animation, channel, accessors_, report_, track);
            } else {
                // It still counts towards the length, and its stated end spares its buffer.
                motion.seconds = std::max(
                    motion.seconds, gltf::item(document_.accessors, sampler.input, "accessor", sampler.at).greatest);
                ignored.push_back(channel.at);
            }
        }
        if (!ignored.empty()) {
            report_(Rule::ignored_channel, ignored[0],
                    "`{}` has {} of morph weights or other values that move no node, now left out", animation.name,
                    counted(ignored.size(), "channel"));
        }
        motion.tracks.reserve(tracks.size());
        for (auto& [bone, track] : tracks) {
            track.name = rig_.bones[bone].name;
            track.bone = bone;
            if (!track.rotation.times.empty() || !track.translation.times.empty() || !track.scale.times.empty()) {
                motion.tracks.push_back(std::move(track));
            }
        }
        return motion;
    }

private:
    const gltf::Document& document_;
    const gltf::Rig& rig_;
    gltf::AccessorReader& accessors_;
    const Reporter& report_;
};

} // namespace

void compile_gltf(Compilation& compilation) {
    gltf::Document document = gltf::parse(compilation.data);
    if (document.skins.empty() && document.animations.empty()) {
        throw FormatError(Fault::foreign, {}, "it holds no skin and no animation");
    }
    name_the_unnamed(document);
    const std::optional<gltf::Rig> rig = gltf::find_rig(document, compilation.report);
    if (!rig) {
        return;
    }
    // Each motion takes a short pass over all the bones.
    if (constexpr std::size_t most = std::size_t{1} << 28U; document.animations.size() * rig->bones.size() > most) {
        throw FormatError(Fault::over_limit, document.animations[0].at,
                          "{} animations times {} bones are past the limit of {}", document.animations.size(),
                          rig->bones.size(), most);
    }
    gltf::AccessorReader accessors(document, compilation.data.size(),
                                   gltf::buffer_files(compilation, compilation.report));
    try {
        std::optional<std::size_t> skeleton;
        if (!rig->bones.empty()) {
            skeleton = compilation.asset_count();
            gltf::add_skeletons(document, *rig, accessors, compilation);
        }
        MotionReader reader(document, *rig, accessors, compilation.report);
        for (const gltf::Animation& animation : document.animations) {
            MotionDraft motion = reader.read(animation);
            motion.own_skeleton = skeleton;
            add_motion(motion, compilation);
        }
    } catch (const gltf::Reported&) {
        return;
    }
}

} // namespace animc
