#include "formats/aseprite/document.hpp"

#include "formats/aseprite/annotations.hpp"
#include "formats/aseprite/cels.hpp"
#include "formats/aseprite/layers.hpp"
#include "formats/aseprite/palette.hpp"

#include <algorithm>

namespace animc::aseprite {
namespace {

constexpr std::size_t header_size = 128;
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
        if (file_.palettes.empty() || palette_.colors() != file_.palettes.back()) {
            file_.palettes.push_back(palette_.colors());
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
        Sheet& sheet = file_.sheet;
        switch (in.read<Chunk>()) {
        case Chunk::palette_of_8_bits: palette_.read_old(in, 8); break;
        case Chunk::palette_of_6_bits: palette_.read_old(in, 6); break;
        case Chunk::palette: palette_.read(in); break;
        case Chunk::cel: owner_ = read_cel(in, file_, errors_) ? Owner::cel : Owner::nothing; break;
        case Chunk::layer:
            owner_ = Owner::nothing;
            layers_.read(in, flags_, file_.layers, errors_);
            break;
        case Chunk::tileset:
            owner_ = Owner::nothing;
            read_tileset(in, file_);
            break;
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

    std::string_view bytes_;
    FormatErrors& errors_;
    Document file_;
    std::uint32_t flags_ = 0;
    std::uint16_t default_duration_ = 0;
    PaletteReader palette_;
    LayerReader layers_;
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
