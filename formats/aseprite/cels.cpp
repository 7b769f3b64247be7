#include "formats/aseprite/cels.hpp"

#include "formats/aseprite/annotations.hpp"

#include <algorithm>

namespace animc::aseprite {
namespace {

enum class CelKind : std::uint16_t { raw, link, compressed, tilemap };

void follow_link(std::size_t frame, Span at, Cel& cel, Document& file, FormatErrors& errors) {
    if (frame + 1 < file.timeline.size()) {
        std::vector<Cel>& cels = file.timeline[frame].cels;
        const auto original = std::ranges::lower_bound(cels, cel.layer, {}, &Cel::layer);
        if (original != cels.end() && original->layer == cel.layer) {
            original->bitmap.is_linked = true;
            std::tie(cel.bitmap, cel.masks, cel.text) = std::tie(original->bitmap, original->masks, original->text);
            return;
        }
    }
    errors.push_back(irregular(at, "the cel links to frame {}, which has none before it, so it is empty", frame));
}

void read_bitmap(ByteReader& in, CelKind kind, Span at, Cel& cel, const Document& file) {
    if (kind > CelKind::tilemap) {
        throw FormatError(Fault::unsupported, at, "the cel is of the unknown kind {}", static_cast<int>(kind));
    }
    const std::optional<std::uint32_t> tileset = file.layers[cel.layer].tileset;
    if ((kind == CelKind::tilemap) != (tileset && file.tilesets.contains(*tileset)) ||
        (tileset && kind != CelKind::tilemap)) {
        throw malformed(at, "the cel has tiles without a tileset, or pixels on a tilemap layer");
    }
    const auto [width, height] = in.read<std::array<std::uint16_t, 2>>();
    std::uint32_t item_size = file.pixel_size;
    if (kind == CelKind::tilemap) {
        const auto bits = in.read<std::uint16_t>();
        if (bits != 8 && bits != 16 && bits != 32) {
            throw malformed(at, "the cel has {} bits a tile, and not 8, 16 or 32", bits);
        }
        item_size = bits / 8U;
        in.into(cel.masks);
        in.skip(10);
    }
    cel.bitmap = {width, height, item_size, kind != CelKind::raw, in.take(in.remaining()), at};
}

} // namespace

bool read_cel(ByteReader& in, Document& file, FormatErrors& errors) {
    const Span at = in.here();
    Cel cel;
    CelKind kind{};
    in.into(cel.layer, cel.x, cel.y, cel.opacity, kind, cel.z_index);
    in.skip(5);
    if (cel.layer >= file.layers.size()) {
        throw malformed(at, "the cel is on layer {}, which does not exist", cel.layer);
    }
    if (!file.layers[cel.layer].is_shown) {
        return false;
    }
    if (kind == CelKind::link) {
        follow_link(in.read<std::uint16_t>(), at, cel, file, errors);
    } else {
        read_bitmap(in, kind, at, cel, file);
    }
    if (cel.bitmap.area() == 0) {
        return false;
    }
    file.timeline.back().cels.push_back(cel);
    return true;
}

void read_tileset(ByteReader& in, Document& file) {
    enum Flag : std::uint32_t { external = 1, embedded = 2, first_is_empty = 4 };
    const Span at = in.here();
    const auto [id, flags] = in.read<std::array<std::uint32_t, 2>>();
    Tileset tileset{.first_is_empty = (flags & first_is_empty) != 0};
    in.into(tileset.tile_count, tileset.tile_width, tileset.tile_height);
    in.skip(16);
    read_string(in);
    in.skip((flags & external) != 0 ? 8 : 0);
    const std::uint64_t height = std::uint64_t{tileset.tile_count} * tileset.tile_height;
    if (tileset.tile_width == 0 || tileset.tile_height == 0 || height > UINT32_MAX) {
        throw malformed(at, "the tileset has an impossible size");
    }
    if ((flags & embedded) != 0) {
        const std::string_view data = height > 0 ? in.take(in.read<std::uint32_t>()) : "";
        tileset.tiles = {tileset.tile_width, static_cast<std::uint32_t>(height), file.pixel_size, height > 0, data, at};
    }
    file.tilesets[id] = tileset;
}

} // namespace animc::aseprite
