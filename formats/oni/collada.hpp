// The character in a COLLADA file, as Oni's tools see it: the first node that has a mesh, and all nodes below it.
#pragma once

#include "formats/common/format_error.hpp"
#include "formats/common/geometry.hpp"

#include <memory>
#include <optional>
#include <string_view>

namespace animc::collada {

/// A <source>: elements of `stride` numbers.
struct Numbers {
    std::vector<float> values;
    std::size_t stride = 1;
    bool ascends = true;

    [[nodiscard]] std::size_t count() const { return values.size() / stride; }
    [[nodiscard]] std::span<const float> operator[](std::size_t element) const {
        return std::span(values).subspan(element * stride, stride);
    }
};

enum class Ease : std::uint8_t { linear, step, bezier, hermite };

/// At least one key. Tangents and eases may be null, and curves may share lists.
struct Curve {
    std::shared_ptr<const Numbers> times, values, in_tangents, out_tangents;
    std::shared_ptr<const std::vector<Ease>> eases; // from each key to the next; the last serves for the rest
};

struct Transform {
    enum class Kind : std::uint8_t { translate, rotate, scale, matrix };

    /// Drives as many of the values as the curve's elements have.
    struct Driver {
        std::size_t first = 0;
        Curve curve;
    };

    Kind kind{};
    std::array<float, 16> values{}; // x, y, z; then degrees for a rotation; a matrix row by row
    std::vector<Driver> drivers;
};

struct Mesh {
    std::vector<Vector3> points;
    std::vector<std::array<std::uint32_t, 3>> triangles;
};

struct Node {
    std::optional<std::size_t> parent;
    std::vector<Transform> transforms; // the outermost first
    Mesh mesh;
    std::vector<Transform> pivot; // from the node to its mesh
    Span at;
};

enum class Axis : std::uint8_t { x, y, z };

/// A channel that names a node, and has no effect on it.
struct IdleChannel {
    std::string target;
    std::string_view reason;
    Span at;
};

struct Scene {
    std::string tool;
    float metres_per_unit = 1;
    Axis up = Axis::y;
    std::vector<Node> nodes; // depth first, at least one
    std::vector<IdleChannel> idle_channels;
};

/// A body needs neither meshes nor curves.
enum class Detail : bool { body, motion };

/// Throws FormatError.
Scene parse(std::string_view text, Detail detail);

} // namespace animc::collada
