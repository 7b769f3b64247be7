#pragma once

#include "compiler/oni/figure.hpp"

#include <map>

namespace animc::oni {

/// Brings in the COLLADA files that one XML file names. Each call reports why it fails.
class Importer {
public:
    explicit Importer(Compilation& compilation) : compilation_(compilation) {}

    std::optional<Body> body(const Located<std::string>& path);

    /// Gives an animation with an <Import> its rotations, root motion and extents.
    bool fill(Animation& animation);

private:
    /// Null on failure.
    const Figure* figure(const Located<std::string>& path, collada::Detail detail);
    bool afford(std::size_t frame_count, const Animation& animation);

    Compilation& compilation_;
    std::map<std::pair<std::string, collada::Detail>, std::optional<Figure>> figures_;
    std::size_t frames_spent_ = 0;
};

} // namespace animc::oni
