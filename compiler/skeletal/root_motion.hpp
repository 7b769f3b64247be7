#pragma once

#include "compiler/codec/curve.hpp"
#include "compiler/skeletal/motion.hpp"

namespace animc {

/// How to take the travel along the ground out of the track that the manifest states, or else the source. The keys stay
/// as they are, so the pose and the travel together keep the motion's bound. Nothing if there is no such track, or it
/// does not translate.
std::optional<pack::RootMotion> root_motion_of(const MotionDraft& draft, const std::optional<std::string>& stated,
                                               std::span<const codec::Curve> curves, const codec::Rig& rig,
                                               const Content& motion, const Asset* skeleton, const Reporter& report);

} // namespace animc
