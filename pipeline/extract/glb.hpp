#pragma once

#include "pipeline/extract/curves.hpp"
#include "pipeline/output/json.hpp"

#include <map>
#include <unordered_set>

namespace animc::extract {

/// Builds a binary glTF file of skeletons and animations. Every node and animation gets a name of its own.
class Glb {
public:
    /// Returns the node of its first bone; the others follow in order.
    std::size_t add_skeleton(std::string_view name, const animpack_skeleton& skeleton);
    std::size_t add_node(std::string_view name);
    [[nodiscard]] const std::string& node_name(std::size_t node) const { return nodes_[node].name; }

    /// `nodes` has one for each track. Returns the animation's name, or nothing for a motion without keys.
    std::string add_animation(std::string_view name, const animpack_motion& motion, std::span<const std::size_t> nodes,
                              const Samples& samples);

    /// Empty if it holds nothing.
    [[nodiscard]] std::string bytes() const;

private:
    struct Node {
        std::string name;
        std::optional<animpack_transform> rest;
        std::vector<std::size_t> children;
        bool is_root = true;
    };

    struct Skin {
        std::size_t first_joint, joint_count, inverse_binds;
    };

    struct Accessor {
        std::size_t offset, count;
        std::string_view type;
        float least, greatest; // of a scalar
    };

    struct Channel {
        std::size_t node, times, values;
        std::string_view path;
    };

    struct Animation {
        std::string name;
        std::vector<Channel> channels;
    };

    /// Keeps names distinct.
    class Names {
    public:
        std::string claim(std::string_view wanted);

    private:
        std::unordered_set<std::string> taken_;
        std::map<std::string, std::size_t> tries_;
    };

    std::size_t add_accessor(std::span<const float> numbers, std::size_t width);
    template <typename Member>
    Channel add_channel(std::size_t node, std::string_view path, const Samples& samples, std::size_t track,
                        Member member);
    void write_nodes(Json& json) const;
    void write_animations(Json& json) const;
    void write_buffer(Json& json) const;

    Names node_names_, animation_names_;
    std::vector<Node> nodes_;
    std::vector<Skin> skins_;
    std::vector<Accessor> accessors_;
    std::vector<Animation> animations_;
    std::map<std::vector<float>, std::size_t> time_lists_; // their accessors
    std::string buffer_;
};

} // namespace animc::extract
