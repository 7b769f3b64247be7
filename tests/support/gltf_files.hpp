// Writes glTF 2.0 files.
#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <vector>

namespace animc::test {

/// Whatever these functions do not offer can be put straight into `json`. Each returns the index of what it adds.
class Gltf {
public:
    using Floats = std::vector<float>;

    nlohmann::json json{{"asset", {{"version", "2.0"}}}};
    std::string buffer;

    /// A parent of -1 makes a root, and an empty name is left out.
    std::size_t add_node(const std::string& name, int parent = -1, const Floats& translation = {});
    /// With no matrices, the skin has none.
    std::size_t add_skin(const std::vector<int>& joints, const Floats& inverse_binds = {});
    /// Adds to the animation of that name, or to a new one. `path` is "rotation", "translation", "scale" or "weights".
    std::size_t add_channel(const std::string& animation, int node, const std::string& path, const Floats& times,
                            const Floats& values, const std::string& interpolation = "LINEAR");
    /// `type` is "SCALAR", "VEC3", "VEC4" or "MAT4".
    std::size_t add_accessor(const Floats& values, const std::string& type);
    std::size_t add_view(const std::string& bytes);

    /// A .gltf whose buffer is in that file, or else in a `data:` URI. It has no blanks between its tokens.
    [[nodiscard]] std::string text(const std::string& buffer_uri = "") const;
    [[nodiscard]] std::string glb() const;

private:
    std::size_t append(const std::string& list, nlohmann::json item);
};

/// The 16 numbers of a matrix that only moves.
Gltf::Floats gltf_translation(float x, float y, float z);

/// The source of examples/cast/gltf/boxer.glb: a humanoid of 16 joints, in metres and facing +Z, with five clips.
Gltf boxer_gltf();

} // namespace animc::test
