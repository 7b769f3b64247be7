#include "compiler/renderware/compile.hpp"

#include "compiler/renderware/hierarchy.hpp"
#include "compiler/skeletal/keys.hpp"
#include "formats/common/text.hpp"
#include "formats/renderware/ifp.hpp"

namespace animc {
namespace {

void add_track(const renderware::Clip& clip, const renderware::Track& track, KeyBuilder& keys) {
    keys.begin_track(track.name, track.bone_id);
    for (const renderware::Key& key : track.keys) {
        if (!std::isfinite(key.seconds) || !all_finite(key.rotation) ||
            (track.translates && !all_finite(key.translation))) {
            throw malformed(track.at, "track `{}` of `{}` has a key that is infinite or not a number", trim(track.name),
                            clip.name);
        }
        keys.add_rotation(key.seconds, key.rotation);
        if (track.translates) {
            keys.add_translation(key.seconds, key.translation);
        }
    }
}

void add_motion(const renderware::Clip& clip, KeyBuilder& keys, Compilation& compilation) {
    KeyBuilder::Repairs repairs;
    for (const renderware::Track& track : clip.tracks) {
        // The games drop a track that has no keys.
        if (!track.keys.empty()) {
            add_track(clip, track, keys);
            repairs.times += keys.repairs().times;
            repairs.rotations += keys.repairs().rotations;
        }
    }
    if (repairs.times > 0) {
        compilation.report(Rule::repaired_keys, clip.at,
                           "`{}` has {} before 0 or before the previous key, now moved up to it", clip.name,
                           counted(repairs.times, "key"));
    }
    if (repairs.rotations > 0) {
        compilation.report(Rule::repaired_keys, clip.at,
                           "`{}` has {} whose length is off by more than 1%, now normalised", clip.name,
                           counted(repairs.rotations, "rotation"));
    }
    const pack::Motion header = timed_motion(keys.last_key_seconds(), clip.at);
    keys.finish(header, compilation.add_member(clip.name.empty() ? "motion" : clip.name, ANIMPACK_MOTION, clip.at));
}

} // namespace

void compile_dff(Compilation& compilation) {
    const auto clumps = parse(compilation.report,
                              [&](FormatErrors& errors) { return renderware::parse_dff(compilation.data, errors); });
    if (!clumps) {
        return;
    }
    for (const renderware::Clump& clump : *clumps) {
        for (const std::vector<BoneDraft>& bones : renderware::resolve_skeletons(clump, compilation.report)) {
            add_skeleton(bones, compilation);
        }
    }
}

void compile_ifp(Compilation& compilation) {
    renderware::IfpReader reader(compilation.data);
    KeyBuilder keys;
    for (renderware::Clip clip; reader.next(clip);) {
        add_motion(clip, keys, compilation);
    }
}

} // namespace animc
