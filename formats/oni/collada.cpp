#include "formats/oni/collada.hpp"

#include "formats/oni/collada_library.hpp"

#include <set>
#include <utility>

namespace animc::collada {
namespace {

constexpr std::size_t most_nodes = 32; // as many as a set of bones can name
constexpr std::size_t most_transforms = 32;

constexpr std::array<std::string_view, 4> transform_names{"translate", "rotate", "scale", "matrix"};
constexpr std::array<std::size_t, 4> transform_sizes{3, 4, 3, 16};

std::size_t size_of(const Transform& transform) {
    return transform_sizes[static_cast<std::size_t>(transform.kind)];
}

/// The place among a transform's values of "", ".X", ".ANGLE", "(3)" or a matrix's "(column)(row)".
std::optional<std::size_t> place_of(std::string_view member) {
    constexpr std::array<std::string_view, 4> names{".X", ".Y", ".Z", ".ANGLE"};
    if (const auto* name = std::ranges::find(names, member); name != names.end()) {
        return name - names.begin();
    }
    std::size_t place = 0;
    for (std::size_t step = 1; !member.empty(); step *= 4) {
        const std::size_t close = member.find(')');
        const auto index = parse_number<std::uint8_t>(member.substr(1, close - 1));
        if (member[0] != '(' || close == std::string_view::npos || !index || step > 4) {
            return std::nullopt;
        }
        place += *index * step;
        member.remove_prefix(close + 1);
    }
    return place;
}

/// 3ds Max puts a mesh whose pivot was moved into a child node, which is no bone. Empty if there is none.
pugi::xml_node pivot_of(pugi::xml_node node) {
    return node.find_child([](pugi::xml_node child) {
        return ends_ignoring_case(child.attribute("id").value(), "-pivot") && child.child("node").empty() &&
               !child.child("instance_geometry").empty();
    });
}

pugi::xml_node mesh_of(pugi::xml_node node) {
    const pugi::xml_node pivot = pivot_of(node);
    return (pivot.empty() ? node : pivot).child("instance_geometry");
}

class Parser {
public:
    Parser(std::string_view text, Detail detail) : library_(text), detail_(detail) {}

    Scene parse() {
        if (std::string_view(library_.root().name()) != "COLLADA") {
            throw malformed(library_.at(library_.root()), "the file is not COLLADA");
        }
        read_asset(library_.root().child("asset"));
        add_node(first_with_mesh(), std::nullopt);
        if (detail_ == Detail::motion) {
            read_channels();
        }
        return std::move(scene_);
    }

private:
    /// A node's place, and a transform's within it.
    using Address = std::pair<std::size_t, std::size_t>;

    void read_asset(pugi::xml_node asset) {
        for (const pugi::xml_node contributor : asset.children("contributor")) {
            scene_.tool += contributor.child("authoring_tool").text().get();
        }
        if (const pugi::xml_attribute metres = asset.child("unit").attribute("meter")) {
            scene_.metres_per_unit = read_real(trim(metres.value())).value_or(0);
            if (scene_.metres_per_unit <= 0) {
                throw malformed(library_.at(asset.child("unit")), "`meter` must be a number above 0");
            }
        }
        const std::string_view up = asset.child("up_axis").text().get();
        scene_.up = up == "Z_UP" ? Axis::z : up == "X_UP" ? Axis::x : Axis::y;
    }

    [[nodiscard]] std::vector<pugi::xml_node> children_of(pugi::xml_node node) const {
        std::vector<pugi::xml_node> children;
        const pugi::xml_node pivot = pivot_of(node);
        for (const pugi::xml_node child : node) {
            if (std::string_view(child.name()) == "node" && child != pivot) {
                children.push_back(child);
            } else if (std::string_view(child.name()) == "instance_node") {
                children.push_back(library_.follow(child, "url", "node"));
            }
        }
        return children;
    }

    [[nodiscard]] pugi::xml_node first_with_mesh() const {
        const pugi::xml_node chosen = library_.root().child("scene").child("instance_visual_scene");
        std::vector waiting{chosen.empty() ? library_.root().child("library_visual_scenes").child("visual_scene")
                                           : library_.follow(chosen, "url", "visual_scene")};
        for (std::set<pugi::xml_node> seen; !waiting.empty();) {
            const pugi::xml_node node = waiting.back();
            waiting.pop_back();
            if (!seen.insert(node).second) {
                continue;
            }
            if (!mesh_of(node).empty()) {
                return node;
            }
            const std::vector<pugi::xml_node> children = children_of(node);
            waiting.insert(waiting.end(), children.rbegin(), children.rend());
        }
        throw malformed(library_.at(library_.root()),
                        "no node has a mesh of its own; Oni's bones are rigid parts, not the joints of a skin");
    }

    void add_node(pugi::xml_node element, std::optional<std::size_t> parent) {
        const std::size_t index = scene_.nodes.size();
        if (index == most_nodes) {
            throw FormatError(Fault::over_limit, library_.at(element), "the body has more nodes than the limit of {}",
                              most_nodes);
        }
        Node& node = scene_.nodes.emplace_back();
        node.parent = parent;
        node.at = library_.at(element);
        const std::string_view id = element.attribute("id").value();
        node_ids_.insert(id);
        for (const pugi::xml_node child : element) {
            if (add_transform(child, node.transforms)) {
                addresses_.emplace(std::pair(id, child.attribute("sid").value()),
                                   Address(index, node.transforms.size() - 1));
            }
        }
        for (const pugi::xml_node child : pivot_of(element)) {
            add_transform(child, node.pivot);
        }
        if (const pugi::xml_node mesh = mesh_of(element); !mesh.empty() && detail_ == Detail::motion) {
            node.mesh = library_.mesh(library_.follow(mesh, "url", "geometry"));
        }
        for (const pugi::xml_node child : children_of(element)) {
            add_node(child, index);
        }
    }

    /// Returns whether the element is one.
    bool add_transform(pugi::xml_node element, std::vector<Transform>& transforms) const {
        if (std::string_view(element.name()) == "lookat") {
            throw FormatError(Fault::unsupported, library_.at(element),
                              "animc does not read <lookat>; bake the transforms on export");
        }
        const auto* name = std::ranges::find(transform_names, element.name());
        if (name == transform_names.end()) {
            return false;
        }
        if (transforms.size() == most_transforms) {
            throw FormatError(Fault::over_limit, library_.at(element.parent()),
                              "the node has more transforms than the limit of {}", most_transforms);
        }
        Transform& transform = transforms.emplace_back();
        transform.kind = static_cast<Transform::Kind>(name - transform_names.begin());
        const std::vector<float> values = library_.reals(element);
        if (values.size() != size_of(transform)) {
            throw malformed(library_.at(element), "<{}> must hold {} numbers", element.name(), size_of(transform));
        }
        std::ranges::copy(values, transform.values.begin());
        return true;
    }

    /// Of two channels with one target, the later wins.
    void read_channels() {
        std::map<std::pair<Address, std::size_t>, pugi::xml_node> winners;
        for (const pugi::xml_node channel : library_.channels()) {
            const std::string_view target = channel.attribute("target").value();
            const std::string_view id = target.substr(0, target.find('/'));
            const std::string_view rest = target.substr(target.rfind('/') + 1);
            const std::string_view sid = rest.substr(0, rest.find_first_of(".("));
            const auto address = addresses_.find({id, sid});
            const std::optional<std::size_t> place = place_of(rest.substr(sid.size()));
            if (address != addresses_.end() && place) {
                if (const pugi::xml_node loser = std::exchange(winners[{address->second, *place}], channel)) {
                    leave_out(loser, "is driven again further on");
                }
            } else if (node_ids_.contains(id)) {
                leave_out(channel, "is no transform of its node");
            }
        }
        for (const auto& [target, channel] : winners) {
            const auto [node, transform] = target.first;
            drive(scene_.nodes[node].transforms[transform], target.second, channel);
        }
    }

    void leave_out(pugi::xml_node channel, std::string_view reason) {
        scene_.idle_channels.push_back({channel.attribute("target").value(), reason, library_.at(channel)});
    }

    void drive(Transform& transform, std::size_t first, pugi::xml_node channel) {
        std::optional<Curve> curve = library_.curve(library_.follow(channel, "source", "sampler"));
        if (!curve) {
            return;
        }
        const std::string_view target = channel.attribute("target").value();
        const bool names_member = target.find_first_of(".(", target.rfind('/')) != std::string_view::npos;
        // One number for a whole rotation can only be its angle.
        if (!names_member && transform.kind == Transform::Kind::rotate && curve->values->stride == 1) {
            first = 3;
        }
        if (first + curve->values->stride > size_of(transform)) {
            throw malformed(library_.at(channel), "the channel's values do not fit `{}`", target);
        }
        transform.drivers.push_back({first, std::move(*curve)});
    }

    Library library_;
    Detail detail_;
    Scene scene_;
    std::set<std::string_view> node_ids_;
    std::map<std::pair<std::string_view, std::string_view>, Address> addresses_; // by id and sid
};

} // namespace

Scene parse(std::string_view text, Detail detail) {
    return Parser(text, detail).parse();
}

} // namespace animc::collada
