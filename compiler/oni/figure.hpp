#pragma once

#include "compiler/skeletal/skeleton.hpp"
#include "formats/oni/collada.hpp"
#include "formats/oni/instances.hpp"

#include <glm/gtc/quaternion.hpp>

namespace animc::oni {

/// A COLLADA scene in Oni's terms: Y is up, a unit is 0.1 m, only the root moves, and nothing is scaled.
class Figure {
public:
    struct Box {
        glm::dvec3 low{0}, high{0};
    };

    struct Bone {
        Parent parent;
        glm::dvec3 offset{0};
        Box box; // around its mesh
    };

    explicit Figure(collada::Scene scene);

    [[nodiscard]] std::span<const Bone> bones() const { return bones_; }
    [[nodiscard]] Body body(Span at) const;

    /// The time of the last key of any curve, if there is a curve.
    [[nodiscard]] std::optional<double> last_key_seconds() const;
    [[nodiscard]] glm::dquat rotation(std::size_t bone, double seconds) const;
    [[nodiscard]] glm::dvec3 root_position(double seconds) const;

private:
    collada::Scene scene_;
    double unit_;
    glm::dquat upright_;    // from the file's world to Oni's
    glm::dquat bone_frame_; // from the axes of a node to those of its bone
    std::vector<Bone> bones_;
};

} // namespace animc::oni
