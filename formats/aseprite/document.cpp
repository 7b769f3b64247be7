#include "formats/aseprite/document.hpp"

#include "formats/aseprite/annotations.hpp"

#include <algorithm>
#include <utility>

namespace animc::aseprite {
namespace {

constexpr std::size_t header_size = 128;
constexpr std::size_t deepest_group = 64;
constexpr std::size_t most_cel_text = std::size_t{16} << 20U;

enum class Chunk : std::uint16_t {
    palette_of_8_bits = 0x0004,
    palette_of_6_bits = 0x0011,
    layer = 0x2004,
    cel = 0x2005,
    tags = 0x2018,
    palette = 0x2019,
    user_data = 0x2020,
    slices = 0x2021, // from the betas of 1.2
    slice = 0x2022,
    tileset = 0x2023
};

enum class CelKind : std::uint16_t { raw, link, compressed, tilemap };
enum class LayerKind : std::uint16_t { image, group, tilemap };
enum FileFlag : std::uint32_t { layers_have_opacity = 1, groups_blend = 2 };

/// What the next chunk of user data belongs to.
enum class Owner : std::uint8_t { nothing, cel, tag, slice };

class Parser {
public:
    Parser(std::string_view bytes, FormatErrors& errors) : bytes_(bytes), errors_(errors) {}

    Document parse() {
        ByteReader in(bytes_, "the header");
        for (std::uint16_t count = read_header(in); count > 0; --count) {
            read_frame(in);
        }
        fit_tags(file_.sheet, errors_);
        return std::move(file_);
    }

private:
    struct OpenGroup {
        std::size_t layer = 0;
        std::int32_t child_count = 0;
    };

    std::uint16_t read_header(ByteReader& in) {
        in.require(header_size);
        in.skip(4);
        if (in.read<std::uint16_t>() != 0xA5E0) {
            throw malformed({4, 2}, "the file does not start as Aseprite's do");
        }
        const auto [frame_count, width, height, depth] = in.read<std::array<std::uint16_t, 4>>();
        if (depth != 8 && depth != 16 && depth != 32) {
            throw malformed({12, 2}, "the sprite has {} bits a pixel, and not 8, 16 or 32", depth);
        }
        if (frame_count == 0 || width == 0 || height == 0) {
            throw malformed({6, 6}, "the sprite has no frames, or no size");
        }
        file_.canvas = {0, 0, width, height};
        file_.pixel_size = depth / 8U;
        in.into(flags_, default_duration_);
        in.skip(8);
        in.into(file_.transparent_index);
        in.seek(header_size);
        return frame_count;
    }

    /// Frames and chunks start with their whole size. The result reads the rest of one, and `in` moves past it.
    ByteReader enter(ByteReader& in, std::string_view subject) const {
        in.describe(subject);
        const auto size = in.read<std::uint32_t>();
        const std::size_t start = in.position();
        in.skip(std::max(size, 4U) - 4);
        return {bytes_.substr(0, in.position()), subject, start};
    }

    void read_frame(ByteReader& file) {
        const Span at = file.here();
        ByteReader in = enter(file, "a frame");
        const auto [magic, old_count, duration, spare] = in.read<std::array<std::uint16_t, 4>>();
        const auto new_count = in.read<std::uint32_t>();
        if (magic != 0xF1FA) {
            throw malformed(at, "frame {} does not start here, as it should", file_.timeline.size());
        }
        file_.timeline.emplace_back();
        const std::int32_t duration_ms = std::max<std::int32_t>(duration != 0 ? duration : default_duration_, 1);
        file_.sheet.frames.push_back({.rect = file_.canvas, .duration_ms = {{duration_ms, at}}, .at = at});
        for (std::uint32_t count = new_count != 0 ? new_count : old_count; count > 0; --count) {
            read_chunk(enter(in, "a chunk"));
        }
        finish_frame(at);
    }

    void finish_frame(Span at) {
        owner_ = Owner::nothing;
        if (file_.palettes.empty() || palette_ != file_.palettes.back()) {
            file_.palettes.push_back(palette_);
        }
        Document::Moment& moment = file_.timeline.back();
        moment.palette = file_.palettes.size() - 1;
        std::ranges::stable_sort(moment.cels, {}, &Cel::layer);
        for (const Cel& cel : moment.cels) {
            if (cel.text.empty()) {
                continue;
            }
            const std::string_view layer = file_.layers[cel.layer].name;
            if ((cel_text_size_ += layer.size() + cel.text.size()) > most_cel_text) {
                throw FormatError(Fault::over_limit, at, "the cels' user data is past the limit of {} bytes",
                                  most_cel_text);
            }
            file_.sheet.cel_texts.push_back(
                {static_cast<std::int32_t>(file_.timeline.size() - 1), std::string(layer), std::string(cel.text)});
        }
    }

    void read_chunk(ByteReader in) {
        const auto kind = in.read<Chunk>();
        Sheet& sheet = file_.sheet;
        switch (kind) {
        case Chunk::palette_of_8_bits:
        case Chunk::palette_of_6_bits: read_old_palette(in, kind); break;
        case Chunk::palette: read_palette(in); break;
        case Chunk::layer: read_layer(in); break;
        case Chunk::cel: read_cel(in); break;
        case Chunk::tileset: read_tileset(in); break;
        case Chunk::user_data: give(read_user_data(in)); break;
        case Chunk::tags:
            owner_ = Owner::tag;
            next_tag_ = sheet.tags.size();
            read_tags(in, sheet.tags);
            break;
        case Chunk::slices:
            for (auto count = in.read<std::array<std::uint32_t, 3>>()[0]; count > 0; --count) {
                sheet.slices.push_back(read_slice(in));
            }
            break;
        case Chunk::slice:
            owner_ = Owner::slice;
            sheet.slices.push_back(read_slice(in));
            break;
        }
    }

    void give(const UserData& data) {
        if (owner_ == Owner::cel) {
            file_.timeline.back().cels.back().text = data.text;
        } else if (owner_ == Owner::slice) {
            file_.sheet.slices.back().user_data = data.text;
            file_.sheet.slices.back().color = data.color;
        } else if (owner_ == Owner::tag && next_tag_ < file_.sheet.tags.size()) {
            file_.sheet.tags[next_tag_].user_data = data.text;
            file_.sheet.tags[next_tag_++].color = data.color;
        }
    }

    void read_old_palette(ByteReader& in, Chunk kind) {
        const auto channel = [&] {
            const auto value = in.read<std::uint8_t>();
            return static_cast<std::uint8_t>(kind == Chunk::palette_of_6_bits ? value << 2U | value >> 4U : value);
        };
        std::size_t index = 0;
        for (auto packets = in.read<std::uint16_t>(); packets > 0 && !has_new_palette_; --packets) {
            const auto [skipped, count] = in.read<std::array<std::uint8_t, 2>>();
            index += skipped;
            for (const std::size_t end = index + (count == 0 ? 256 : count); index < end; ++index) {
                set_color(index, {channel(), channel(), channel(), 255});
            }
        }
    }

    void read_palette(ByteReader& in) {
        has_new_palette_ = true;
        const auto [size, first, last] = in.read<std::array<std::uint32_t, 3>>();
        in.skip(8);
        for (std::size_t index = size; size > 0 && index < palette_.size(); ++index) {
            set_color(index, {});
        }
        for (std::size_t index = first; index <= last; ++index) {
            const bool has_name = (in.read<std::uint16_t>() & 1U) != 0;
            set_color(index, in.read<Rgba>());
            in.skip(has_name ? in.read<std::uint16_t>() : 0);
        }
    }

    void set_color(std::size_t index, Rgba color) {
        if (index < palette_.size()) {
            palette_[index] = color;
        }
    }

    void read_layer(ByteReader& in) {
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
        layer.is_shown = (flags & (visible | reference)) == visible &&
                         (groups_.empty() || file_.layers[groups_.back().layer].is_shown);
        if (!layer.is_background && (kind != LayerKind::group || (flags_ & groups_blend) != 0)) {
            layer.mode = static_cast<BlendMode>(mode);
            layer.opacity = (flags_ & layers_have_opacity) != 0 ? opacity : 255;
            if (layer.is_shown && mode > static_cast<int>(BlendMode::divide)) {
                throw FormatError(Fault::unsupported, at, "the layer `{}` has the unknown blend mode {}", layer.name,
                                  mode);
            }
        }
        if ((flags_ & groups_blend) != 0 && !groups_.empty()) {
            layer.group = groups_.back().layer;
        }
        layer.order = layer.group ? groups_.back().child_count++ : top_count_++;
        if (kind == LayerKind::tilemap) {
            layer.tileset = in.read<std::uint32_t>();
        } else if (kind == LayerKind::group) {
            groups_.push_back({file_.layers.size()});
        } else if (kind != LayerKind::image && std::exchange(layer.is_shown, false)) {
            errors_.push_back(irregular(at, "the layer `{}` is of an unknown kind, and is left out", layer.name));
        }
        file_.layers.push_back(layer);
        owner_ = Owner::nothing;
    }

    void read_cel(ByteReader& in) {
        owner_ = Owner::nothing;
        const Span at = in.here();
        Cel cel;
        CelKind kind{};
        in.into(cel.layer, cel.x, cel.y, cel.opacity, kind, cel.z_index);
        in.skip(5);
        if (cel.layer >= file_.layers.size()) {
            throw malformed(at, "the cel is on layer {}, which does not exist", cel.layer);
        }
        if (!file_.layers[cel.layer].is_shown) {
            return;
        }
        if (kind == CelKind::link) {
            follow_link(in.read<std::uint16_t>(), at, cel);
        } else {
            read_bitmap(in, kind, at, cel);
        }
        if (cel.bitmap.area() > 0) {
            file_.timeline.back().cels.push_back(cel);
            owner_ = Owner::cel;
        }
    }

    void follow_link(std::size_t frame, Span at, Cel& cel) {
        if (frame + 1 < file_.timeline.size()) {
            std::vector<Cel>& cels = file_.timeline[frame].cels;
            const auto original = std::ranges::lower_bound(cels, cel.layer, {}, &Cel::layer);
            if (original != cels.end() && original->layer == cel.layer) {
                original->bitmap.is_linked = true;
                std::tie(cel.bitmap, cel.masks, cel.text) = std::tie(original->bitmap, original->masks, original->text);
                return;
            }
        }
        errors_.push_back(irregular(at, "the cel links to frame {}, which has none before it, so it is empty", frame));
    }

    void read_bitmap(ByteReader& in, CelKind kind, Span at, Cel& cel) const {
        if (kind > CelKind::tilemap) {
            throw FormatError(Fault::unsupported, at, "the cel is of the unknown kind {}", static_cast<int>(kind));
        }
        const std::optional<std::uint32_t> tileset = file_.layers[cel.layer].tileset;
        if ((kind == CelKind::tilemap) != (tileset && file_.tilesets.contains(*tileset)) ||
            (tileset && kind != CelKind::tilemap)) {
            throw malformed(at, "the cel has tiles without a tileset, or pixels on a tilemap layer");
        }
        const auto [width, height] = in.read<std::array<std::uint16_t, 2>>();
        std::uint32_t item_size = file_.pixel_size;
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

    void read_tileset(ByteReader& in) {
        enum Flag : std::uint32_t { external = 1, embedded = 2, first_is_empty = 4 };
        owner_ = Owner::nothing;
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
            tileset.tiles = {
                tileset.tile_width, static_cast<std::uint32_t>(height), file_.pixel_size, height > 0, data, at};
        }
        file_.tilesets[id] = tileset;
    }

    std::string_view bytes_;
    FormatErrors& errors_;
    Document file_;
    std::uint32_t flags_ = 0;
    std::uint16_t default_duration_ = 0;
    Palette palette_{};
    bool has_new_palette_ = false;
    std::vector<OpenGroup> groups_;
    std::int32_t top_count_ = 0;
    Owner owner_ = Owner::nothing;
    std::size_t next_tag_ = 0;
    std::size_t cel_text_size_ = 0;
};

} // namespace

Document parse_document(std::string_view bytes, FormatErrors& errors) {
    if (bytes.starts_with("ASEF") || bytes.starts_with("*3DSMAX")) {
        throw FormatError(Fault::foreign, {}, "it is {}, not a sprite",
                          bytes[0] == 'A' ? "a set of Adobe swatches" : "a scene from 3ds Max");
    }
    return Parser(bytes, errors).parse();
}

} // namespace animc::aseprite
