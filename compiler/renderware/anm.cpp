#include "formats/renderware/anm.hpp"

#include "compiler/renderware/compile.hpp"
#include "compiler/skeletal/motion.hpp"

namespace animc {

void compile_anm(Compilation& compilation) {
    renderware::HAnimAnimation animation = renderware::parse_anm(compilation.data);
    MotionDraft motion;
    motion.name = "motion";
    motion.seconds = animation.seconds;
    for (renderware::NodeKeys& node : animation.nodes) {
        TrackDraft& track = motion.tracks.emplace_back();
        track.rotation = {Interpolation::linear, node.times, std::move(node.rotations)};
        track.translation = {Interpolation::linear, std::move(node.times), std::move(node.translations)};
        track.at = node.at;
    }
    add_motion(motion, compilation);
}

} // namespace animc
