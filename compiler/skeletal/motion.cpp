#include "compiler/skeletal/motion.hpp"

#include "compiler/codec/budget.hpp"
#include "compiler/skeletal/binding.hpp"
#include "compiler/skeletal/curves.hpp"
#include "compiler/skeletal/motion_queue.hpp"
#include "compiler/skeletal/root_motion.hpp"
#include "formats/common/glob.hpp"

namespace animc {
namespace {

constexpr double default_tolerance_metres = 0.001;
constexpr double shell_metres = 0.1;
/// Without a skeleton the tolerance holds at this distance from each joint. A human's fingertip hangs from ten joints
/// at up to 1.2 m, whose errors seldom point one way.
constexpr double lever_metres = 4;

MotionSettings settings_for(std::string_view name, const Compilation& compilation) {
    MotionSettings chosen;
    const auto take = [](auto& value, const auto& given) { value = given ? given : value; };
    for (const MotionSettings& entry : compilation.settings.motions) {
        if ((entry.sources.empty() || any_covers(entry.sources, compilation.unit.path)) &&
            (entry.names.empty() || any_covers(entry.names, name))) {
            take(chosen.skeleton, entry.skeleton);
            take(chosen.unit_metres, entry.unit_metres);
            take(chosen.tolerance_metres, entry.tolerance_metres);
            take(chosen.root_motion, entry.root_motion);
        }
    }
    return chosen;
}

/// Fills the asset that was added last.
AddedMotion lower(const MotionDraft& draft, std::vector<codec::Curve> curves, pack::Motion header,
                  Compilation& compilation) {
    Asset& asset = compilation.unit.assets.back();
    Content& motion = asset.content;
    const MotionSettings settings = settings_for(asset.name, compilation);
    const Asset* skeleton = bind_tracks(draft, settings.skeleton, compilation, motion);
    codec::Rig rig{motion.rows(tables::tracks)};
    if (skeleton != nullptr) {
        rig.bones = skeleton->content.rows(tables::bones);
        rig.rest = skeleton->content.rows(tables::rest_pose);
    }
    const double unit = settings.unit_metres.value_or(draft.conventions.unit_metres);
    const double tolerance =
        settings.tolerance_metres.value_or(draft.conventions.tolerance_metres.value_or(default_tolerance_metres));
    const codec::Bound bound{static_cast<float>(tolerance / unit), static_cast<float>(shell_metres / unit),
                             static_cast<float>(lever_metres / unit)};
    codec::Leverage leverage(curves, rig, bound);
    if (tolerance > 0 && leverage.rounding() > bound.tolerance) {
        compilation
            .report(Rule::tolerance_missed, draft.at,
                    "`{}` is so large that floats alone can be {:.3g} mm off, past its tolerance of {:g} mm",
                    draft.name, leverage.rounding() * unit * 1000, tolerance * 1000)
            .help = "its keys are kept as they are; if its unit is not the usual one, set `units`";
    }
    const std::optional<pack::RootMotion> root =
        root_motion_of(draft, settings.root_motion, curves, rig, motion, skeleton, compilation.report);
    header.unit_metres = static_cast<float>(unit);
    header.tolerance = bound.tolerance;
    header.shell = skeleton != nullptr ? bound.shell : bound.lever;
    motion.add_row(tables::motion, header);
    if (root) {
        motion.add_row(tables::root_motion, *root);
    }
    if (compilation.settings.makes_pack) {
        compilation.motions.add(
            {compilation.asset_count() - 1, std::move(curves), rig.bones, rig.rest, bound, std::move(leverage)});
    }
    return {motion, skeleton == nullptr ? nullptr : &skeleton->content};
}

} // namespace

AddedMotion add_motion(MotionDraft& draft, Compilation& compilation) {
    Curves curves = curves_of(draft, compilation.report);
    const float seconds = std::max(draft.seconds, curves.last_key_seconds);
    constexpr float longest = 1e6F;
    if (!(seconds <= longest)) {
        throw FormatError(Fault::over_limit, draft.at, "the motion lasts {} seconds, past the limit of {}", seconds,
                          longest);
    }
    compilation.add_member(draft.name.empty() ? "motion" : draft.name, ANIMPACK_MOTION, draft.at);
    return lower(draft, std::move(curves.list),
                 {.duration_seconds = seconds,
                  .ticks_per_second = draft.ticks_per_second,
                  .tick_count = static_cast<std::uint32_t>(
                      std::min<long long>(std::llround(double{seconds} * draft.ticks_per_second), INT32_MAX)),
                  .flags = ANIMPACK_INTERRUPTABLE},
                 compilation);
}

AddedMotion add_motion(MotionDraft& draft, pack::Motion header, Compilation& compilation) {
    Curves curves = curves_of(draft, compilation.report);
    compilation.add_asset(std::string(draft.name), ANIMPACK_MOTION, draft.at);
    return lower(draft, std::move(curves.list), header, compilation);
}

} // namespace animc
