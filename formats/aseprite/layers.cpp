#include "formats/aseprite/layers.hpp"

#include "formats/aseprite/annotations.hpp"

#include <utility>

namespace animc::aseprite {
namespace {

constexpr std::size_t deepest_group = 64;

enum class LayerKind : std::uint16_t { image, group, tilemap };
enum FileFlag : std::uint32_t { layers_have_opacity = 1, groups_blend = 2 };

} // namespace

void LayerReader::read(ByteReader& in, std::uint32_t file_flags, std::vector<Layer>& layers, FormatErrors& errors) {
    enum Flag : std::uint16_t { visible = 1, background = 8, reference = 64 };
    const Span at = in.here();
    const auto [flags, kind_number, level, width, height, mode] = in.read<std::array<std::uint16_t, 6>>();
    const auto opacity = in.read<std::array<std::uint8_t, 4>>()[0];
    const auto kind = static_cast<LayerKind>(kind_number);
    Layer layer{.name = read_string(in), .is_background = (flags & background) != 0};
    if (level > groups_.size()) {
        throw malformed(at, "the layer `{}` is indented, but lies in no group", layer.name);
    }
    if (level > deepest_group) {
        throw FormatError(Fault::over_limit, at, "the groups are nested past the limit of {}", deepest_group);
    }
    groups_.resize(level);
    layer.is_shown =
        (flags & (visible | reference)) == visible && (groups_.empty() || layers[groups_.back().layer].is_shown);
    if (!layer.is_background && (kind != LayerKind::group || (file_flags & groups_blend) != 0)) {
        layer.mode = static_cast<BlendMode>(mode);
        layer.opacity = (file_flags & layers_have_opacity) != 0 ? opacity : 255;
        if (layer.is_shown && mode > static_cast<int>(BlendMode::divide)) {
            throw FormatError(Fault::unsupported, at, "the layer `{}` has the unknown blend mode {}", layer.name, mode);
        }
    }
    if ((file_flags & groups_blend) != 0 && !groups_.empty()) {
        layer.group = groups_.back().layer;
    }
    layer.order = layer.group ? groups_.back().child_count++ : top_count_++;
    if (kind == LayerKind::tilemap) {
        layer.tileset = in.read<std::uint32_t>();
    } else if (kind == LayerKind::group) {
        groups_.push_back({layers.size()});
    } else if (kind != LayerKind::image && std::exchange(layer.is_shown, false)) {
        errors.push_back(irregular(at, "the layer `{}` is of an unknown kind, and is left out", layer.name));
    }
    layers.push_back(layer);
}

} // namespace animc::aseprite
