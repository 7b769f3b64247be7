#include "compiler/oni/figure.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <map>
#include <utility>

namespace animc::oni {
namespace {

using collada::Curve;
using collada::Ease;
using collada::Transform;
using Kind = Transform::Kind;
using Values = std::array<double, 16>;

constexpr glm::dquat no_turn(1, 0, 0, 0);

/// A time on a curve: `fraction` of the way from one key to the next.
struct Between {
    std::size_t from = 0, to = 0;
    double fraction = 0;
    Ease ease = Ease::linear;
};

Between locate(const Curve& curve, double seconds) {
    // Files round their times, and a step must not come a frame late for that.
    constexpr double rounding = 1e-4;
    const std::vector<float>& times = curve.times->values;
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(times, seconds) - times.begin());
    if (next == 0 || next == times.size()) {
        const std::size_t end = next == 0 ? 0 : next - 1;
        return {end, end};
    }
    const Ease ease = curve.eases ? (*curve.eases)[std::min(next, curve.eases->size()) - 1] : Ease::linear;
    if (ease == Ease::step) {
        const std::size_t held = times[next] - seconds < rounding ? next : next - 1;
        return {held, held};
    }
    const double start = times[next - 1];
    return {next - 1, next, (seconds - start) / (times[next] - start), curve.in_tangents ? ease : Ease::linear};
}

/// As in OniSplit, a tangent's time is taken to lie a third of the way along.
double value_of(const Curve& curve, const Between& at, std::size_t component) {
    const double a = (*curve.values)[at.from][component];
    const double b = (*curve.values)[at.to][component];
    if (at.ease == Ease::linear) {
        return std::lerp(a, b, at.fraction);
    }
    const auto tangent = [&](const collada::Numbers& tangents, std::size_t key) -> double {
        return tangents[key][tangents.stride >= 2 * curve.values->stride ? 2 * component + 1 : component];
    };
    const double out = tangent(*curve.out_tangents, at.from);
    const double in = tangent(*curve.in_tangents, at.to);
    const double after_a = at.ease == Ease::bezier ? out : a + out / 3;
    const double before_b = at.ease == Ease::bezier ? in : b - in / 3;
    const double s = at.fraction;
    const double r = 1 - s;
    return a * r * r * r + 3 * after_a * r * r * s + 3 * before_b * r * s * s + b * s * s * s;
}

/// With no time, as the node itself states them.
Values values_of(const Transform& transform, std::optional<double> seconds) {
    Values values{};
    std::ranges::copy(transform.values, values.begin());
    if (seconds) {
        for (const auto& [first, curve] : transform.drivers) {
            const Between at = locate(curve, *seconds);
            for (std::size_t component = 0; component < curve.values->stride; ++component) {
                values[first + component] = value_of(curve, at, component);
            }
        }
    }
    return values;
}

template <typename Number> Matrix from_rows(const Number* numbers) {
    return glm::transpose(Matrix(glm::make_mat4(numbers)));
}

glm::dquat rotation_in(const Matrix& matrix) {
    const animpack_transform parts = decompose(matrix);
    return {parts.rotation[3], parts.rotation[0], parts.rotation[1], parts.rotation[2]};
}

glm::dquat axis_rotation(const Values& values) {
    const glm::dvec3 axis = glm::make_vec3(values.data());
    return axis == glm::dvec3(0) ? no_turn : glm::angleAxis(glm::radians(values[3]), glm::normalize(axis));
}

glm::dquat rotation_of(const Transform& transform, double seconds) {
    if (transform.kind == Kind::rotate) {
        return axis_rotation(values_of(transform, seconds));
    }
    if (transform.kind != Kind::matrix) {
        return no_turn;
    }
    // Baked matrices are poses: mixing their numbers would shear them.
    if (transform.drivers.size() == 1 && transform.drivers[0].curve.values->stride == transform.values.size()) {
        const Curve& curve = transform.drivers[0].curve;
        const Between at = locate(curve, seconds);
        return glm::slerp(rotation_in(from_rows((*curve.values)[at.from].data())),
                          rotation_in(from_rows((*curve.values)[at.to].data())), at.fraction);
    }
    return rotation_in(from_rows(values_of(transform, seconds).data()));
}

Matrix product_of(std::span<const Transform> transforms, std::optional<double> seconds) {
    Matrix matrix(1);
    for (const Transform& transform : transforms) {
        const Values values = values_of(transform, seconds);
        switch (transform.kind) {
        case Kind::translate: matrix = glm::translate(matrix, glm::make_vec3(values.data())); break;
        case Kind::rotate: matrix *= glm::mat4_cast(axis_rotation(values)); break;
        case Kind::scale: matrix = glm::scale(matrix, glm::make_vec3(values.data())); break;
        case Kind::matrix: matrix *= from_rows(values.data()); break;
        }
    }
    return matrix;
}

glm::dvec3 origin_of(const collada::Node& node, std::optional<double> seconds) {
    return product_of(node.transforms, seconds)[3];
}

/// The axes of a node's rotations, the outermost first, as in "ZYX".
std::string rotation_order(const collada::Node& node) {
    std::string order;
    for (const Transform& transform : node.transforms) {
        if (transform.kind == Kind::rotate) {
            order += transform.values[0] != 0 ? 'X' : transform.values[1] != 0 ? 'Y' : 'Z';
        }
    }
    return order;
}

/// For Blender, OniSplit lists its rotations as X, Y, Z but means Z, Y, X. Only then does it put Z up.
void mend_export_for_blender(collada::Scene& scene) {
    if (scene.up != collada::Axis::z || !scene.tool.starts_with("OniSplit")) {
        return;
    }
    for (collada::Node& node : scene.nodes) {
        if (rotation_order(node) == "XYZ") {
            const auto is_rotation = [](const Transform& transform) { return transform.kind == Kind::rotate; };
            std::swap(*std::ranges::find_if(node.transforms, is_rotation),
                      *std::find_if(node.transforms.rbegin(), node.transforms.rend(), is_rotation));
        }
    }
}

/// Whether the body was stood up by turning its root, as OniSplit's `-blender` expects, and not by renaming the axes
/// of every node.
bool keeps_bone_axes(const collada::Scene& scene) {
    return scene.up == collada::Axis::z &&
           (scene.tool.find("Blender") != std::string::npos || rotation_order(scene.nodes[0]) == "ZYX");
}

glm::dquat upright_from(collada::Axis up) {
    if (up == collada::Axis::y) {
        return no_turn;
    }
    return glm::angleAxis(glm::radians(90.0), up == collada::Axis::z ? glm::dvec3(-1, 0, 0) : glm::dvec3(0, 0, 1));
}

/// OniSplit measures a mesh together with the outline that it adds for cel shading, and the game's reach follows from
/// that. It weighs each face's normal by the angle at the face's first corner.
Figure::Box box_around(const collada::Mesh& mesh, const Matrix& to_bone) {
    constexpr double outline = 0.07;
    const auto place = [&](const Vector3& point) {
        return glm::dvec3(to_bone * glm::dvec4(point[0], point[1], point[2], 1));
    };
    std::map<Vector3, glm::dvec3> normals;
    for (const auto& corners : mesh.triangles) {
        const glm::dvec3 u = place(mesh.points[corners[1]]) - place(mesh.points[corners[0]]);
        const glm::dvec3 v = place(mesh.points[corners[2]]) - place(mesh.points[corners[0]]);
        const glm::dvec3 across = glm::cross(u, v);
        const double area = glm::length(across);
        for (const std::uint32_t corner : corners) {
            normals.emplace(mesh.points[corner], glm::dvec3(0)).first->second +=
                area > 0 ? across / area * std::atan2(area, glm::dot(u, v)) : glm::dvec3(0);
        }
    }
    std::optional<Figure::Box> box;
    for (const auto& [point, normal] : normals) {
        const glm::dvec3 inner = place(point);
        const glm::dvec3 outer = glm::length(normal) > 1e-9 ? inner + outline * glm::normalize(normal) : inner;
        const Figure::Box so_far = box.value_or(Figure::Box{inner, inner});
        box = {glm::min(so_far.low, glm::min(inner, outer)), glm::max(so_far.high, glm::max(inner, outer))};
    }
    return box.value_or(Figure::Box{});
}

} // namespace

Figure::Figure(collada::Scene scene)
    : scene_(std::move(scene)), unit_(10 * scene_.metres_per_unit), upright_(upright_from(scene_.up)) {
    mend_export_for_blender(scene_);
    bone_frame_ = keeps_bone_axes(scene_) ? no_turn : upright_;
    // A quarter turn has whole numbers, which rounding gives back exactly.
    const glm::dmat3 turn = glm::mat3_cast(bone_frame_);
    const glm::dmat3 to_bone = glm::dmat3(glm::round(turn[0]), glm::round(turn[1]), glm::round(turn[2])) * unit_;
    for (const collada::Node& node : scene_.nodes) {
        bones_.push_back({node.parent, node.parent ? to_bone * origin_of(node, std::nullopt) : glm::dvec3(0),
                          box_around(node.mesh, Matrix(to_bone) * product_of(node.pivot, std::nullopt))});
    }
}

Body Figure::body(Span at) const {
    Body body;
    body.at = at;
    body.parts.assign(bones_.size(), {.at = at});
    for (const Bone& bone : bones_) {
        body.translations.push_back(std::bit_cast<Vector3>(glm::vec3(bone.offset)));
    }
    for (std::size_t index = bones_.size() - 1; index > 0; --index) {
        const std::size_t parent = *bones_[index].parent;
        body.parts[index].parent = static_cast<std::uint8_t>(parent);
        body.parts[index].sibling = std::exchange(body.parts[parent].child, static_cast<std::uint8_t>(index));
    }
    return body;
}

std::optional<double> Figure::last_key_seconds() const {
    std::optional<double> last;
    for (const collada::Node& node : scene_.nodes) {
        for (const Transform& transform : node.transforms) {
            for (const Transform::Driver& driver : transform.drivers) {
                last = std::max<double>(last.value_or(0), driver.curve.times->values.back());
            }
        }
    }
    return last;
}

glm::dquat Figure::rotation(std::size_t bone, double seconds) const {
    glm::dquat turn = bone == 0 ? upright_ : bone_frame_;
    for (const Transform& transform : scene_.nodes[bone].transforms) {
        turn *= rotation_of(transform, seconds);
    }
    return glm::normalize(turn * glm::conjugate(bone_frame_));
}

glm::dvec3 Figure::root_position(double seconds) const {
    return upright_ * origin_of(scene_.nodes[0], seconds) * unit_;
}

} // namespace animc::oni
