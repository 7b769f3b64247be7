#pragma once

#include "compiler/model/unit.hpp"
#include "pipeline/project/project.hpp"

namespace animc {

/// Finds the globs of a manifest's `motion` that match nothing, and whose settings would so be lost without a word.
class UnmatchedGlobs {
public:
    explicit UnmatchedGlobs(const Project& project) : project_(project), left_(project.manifest.motion_globs) {}

    /// Takes what one pack's sources compiled to.
    void match(std::span<const Unit> units, const Diagnostics& diagnostics);
    /// Says nothing unless it has seen all the manifest's sources, for any of them may hold the match.
    void report(Diagnostics& diagnostics) const;

private:
    const Project& project_;
    MotionGlobs left_;
    std::size_t whole_pack_count_ = 0;
};

} // namespace animc
