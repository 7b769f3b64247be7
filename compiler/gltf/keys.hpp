// The keys of a glTF file's animations.
#pragma once

#include "compiler/skeletal/motion.hpp"
#include "formats/gltf/accessors.hpp"

namespace animc::gltf {

/// Ends a compilation once the reason has been reported.
struct Reported {};

/// Reads buffers from beside the file that `report` is about. The readers throw Reported.
AccessorReader::LoadFile buffer_files(Compilation& compilation, const Reporter& report);

/// Puts one channel that moves a node into its track. Throws FormatError.
void read_channel(const Document& document, const Animation& animation, const AnimationChannel& channel,
                  AccessorReader& accessors, const Reporter& report, TrackDraft& track);

} // namespace animc::gltf
