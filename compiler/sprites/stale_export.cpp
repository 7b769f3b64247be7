// An export may leave out tags, slices and user data, and may be scaled, so only what it has is compared.
#include "compiler/sprites/stale_export.hpp"

#include "compiler/sprites/ase.hpp"
#include "compiler/sprites/atlas.hpp"
#include "formats/aseprite/painter.hpp"
#include "formats/common/text.hpp"

#include <cstring>
#include <numeric>
#include <utility>

namespace animc::sprites {
namespace {

using aseprite::Picture;
using aseprite::Rect;
using aseprite::Sheet;

using Difference = std::optional<Located<std::string>>;

template <typename... Arguments>
Difference differs(Span at, fmt::format_string<Arguments...> message, Arguments&&... arguments) {
    return {{fmt::format(message, std::forward<Arguments>(arguments)...), at}};
}

auto values_of(const Rect& rect) {
    return std::array{rect.x, rect.y, rect.width, rect.height};
}

/// Versions of Aseprite order tags and slices differently.
template <typename Item> std::vector<std::size_t> order_by_name(const std::vector<Item>& items) {
    std::vector<std::size_t> order(items.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&items](std::size_t index) { return std::string_view(items[index].name); });
    return order;
}

/// The frames at which a slice moves, and where to.
auto moves_of(const aseprite::Slice& slice) {
    std::vector<std::pair<std::int32_t, std::array<std::int32_t, 4>>> moves;
    for (const aseprite::SliceKey& key : slice.keys) {
        if (moves.empty() || moves.back().second != values_of(key.bounds)) {
            moves.emplace_back(key.frame, values_of(key.bounds));
        }
    }
    return moves;
}

/// A frame of the atlas, where it belongs on the canvas.
Picture cut_out(const Content& atlas, const animpack_sprite_frame& frame) {
    const int padding = (frame.width - frame.trim_width) / 2;
    Picture picture({frame.trim_x - padding, frame.trim_y - padding, frame.width, frame.height});
    const std::span<const std::uint8_t> bytes = atlas.rows(tables::pixels);
    const auto stride = static_cast<std::size_t>(size_of(atlas).width);
    for (std::size_t row = 0; row < frame.height && frame.width > 0; ++row) {
        std::memcpy(&picture.pixels[row * frame.width],
                    &bytes[((frame.y + row) * stride + frame.x) * sizeof(aseprite::Rgba)],
                    frame.width * sizeof(aseprite::Rgba));
    }
    std::ranges::replace_if(
        picture.pixels, [](aseprite::Rgba pixel) { return pixel.alpha == 0; }, aseprite::Rgba{});
    picture.trim();
    return picture;
}

class Comparison {
public:
    Comparison(const ResolvedSheet& exported, const aseprite::Document& document, std::string_view title)
        : exported_(exported), sheet_(exported.sheet()), document_(document), source_(document.sheet), title_(title) {}

    Difference run(const std::optional<Content>& atlas) {
        Difference found = sheet_.tags.empty() ? pair_frames() : pair_tags();
        found = found ? found : compare_durations();
        found = found || is_scaled() ? found : compare_slices();
        found = found ? found : compare_cel_texts();
        return found || is_scaled() || !atlas ? found : compare_pixels(*atlas);
    }

private:
    Difference pair_frames() {
        if (sheet_.frames.size() != source_.frames.size()) {
            return differs({}, "it has {}, and the source {}", counted(sheet_.frames.size(), "frame"),
                           source_.frames.size());
        }
        for (std::size_t frame = 0; frame < sheet_.frames.size(); ++frame) {
            origins_.emplace(frame, frame);
        }
        return std::nullopt;
    }

    Difference pair_tags() {
        if (sheet_.tags.size() != source_.tags.size()) {
            return differs(sheet_.tags[0].at, "it has {}, and the source {}", counted(sheet_.tags.size(), "tag"),
                           source_.tags.size());
        }
        const std::vector<std::size_t> originals = order_by_name(source_.tags);
        auto next = originals.begin();
        for (const std::size_t index : order_by_name(sheet_.tags)) {
            const aseprite::Tag& tag = sheet_.tags[index];
            const aseprite::Tag& original = source_.tags[*next++];
            // --tagname-format can put the title in front.
            if (tag.name != original.name && !(tag.name.starts_with(title_) && tag.name.ends_with(original.name))) {
                return differs(tag.at, "it has the tag `{}`, and the source `{}`", tag.name, original.name);
            }
            const std::vector<std::size_t>& frames = exported_.tag_frames[index];
            if (const std::int32_t length = original.to - original.from + 1; std::ssize(frames) != length) {
                return differs(tag.at, "`{}` has {}, and {} in the source", tag.name, counted(frames.size(), "frame"),
                               length);
            }
            if (std::tie(tag.direction, tag.repeat, tag.user_data) !=
                std::tie(original.direction, original.repeat, original.user_data)) {
                return differs(tag.at, "`{}` has another direction, repeat or user data in the source", tag.name);
            }
            for (std::size_t step = 0; step < frames.size(); ++step) {
                origins_.emplace(frames[step], static_cast<std::size_t>(original.from) + step);
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] Difference compare_durations() const {
        for (const auto& [frame, origin] : origins_) {
            const std::uint32_t duration = exported_.frames[frame].duration_ms;
            if (const std::int32_t original = source_.frames[origin].duration_ms->value;
                std::cmp_not_equal(duration, original)) {
                return differs(sheet_.frames[frame].at, "frame {} lasts {} ms, and {} in the source", frame, duration,
                               original);
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] Difference compare_slices() const {
        if (sheet_.slices.empty()) {
            return std::nullopt;
        }
        const auto facts_of = [](const Sheet& sheet) {
            std::vector<std::tuple<std::string_view, decltype(moves_of({}))>> facts;
            for (const aseprite::Slice& slice : sheet.slices) {
                facts.emplace_back(slice.name, moves_of(slice));
            }
            std::ranges::sort(facts);
            return facts;
        };
        return facts_of(sheet_) == facts_of(source_) ? std::nullopt : differs({}, "the slices differ");
    }

    [[nodiscard]] Difference compare_cel_texts() const {
        const auto facts_of = [](const aseprite::CelText& cel) { return std::tie(cel.frame, cel.text); };
        return sheet_.cel_texts.empty() ||
                       std::ranges::equal(sheet_.cel_texts, source_.cel_texts, {}, facts_of, facts_of)
                   ? std::nullopt
                   : differs({}, "the cels' user data differs");
    }

    [[nodiscard]] bool is_scaled() const {
        if (exported_.frames.empty()) {
            return false;
        }
        const animpack_sprite_frame& first = exported_.frames[0].picture;
        const Rect& canvas = document_.canvas;
        return first.canvas_width != canvas.width &&
               std::int64_t{first.canvas_width} * canvas.height == std::int64_t{first.canvas_height} * canvas.width;
    }

    [[nodiscard]] Difference compare_pixels(const Content& atlas) const {
        std::vector<std::size_t> wanted;
        for (const auto& [frame, origin] : origins_) {
            wanted.push_back(origin);
        }
        aseprite::Painter painter(document_, wanted);
        const Rect whole = size_of(atlas);
        for (const auto& [frame, origin] : origins_) {
            const animpack_sprite_frame& place = exported_.frames[frame].picture;
            if (place.rotated != 0 || place.x + place.width > whole.width || place.y + place.height > whole.height) {
                continue;
            }
            const Picture original = painter.paint(origin);
            const Picture copy = cut_out(atlas, place);
            // An export may have a smaller canvas, cut to fit all its frames.
            const bool keeps_canvas =
                place.canvas_width == document_.canvas.width && place.canvas_height == document_.canvas.height;
            if (copy.pixels != original.pixels || copy.bounds.width != original.bounds.width ||
                (keeps_canvas && values_of(copy.bounds) != values_of(original.bounds))) {
                return differs(sheet_.frames[frame].at, "frame {} shows another picture in the source", frame);
            }
        }
        return std::nullopt;
    }

    const ResolvedSheet& exported_;
    const Sheet& sheet_;
    const aseprite::Document& document_;
    const Sheet& source_;
    std::string_view title_;
    std::map<std::size_t, std::size_t> origins_; // for a frame of the export, the source's
};

} // namespace

std::vector<std::string> ase_names_for(std::string_view export_path) {
    std::string_view stem = without_extension(file_name(export_path));
    if (is_ase(stem)) {
        stem = without_extension(stem);
    }
    std::vector<std::string> names;
    const auto add_names = [&names](std::string_view title) {
        for (const std::string_view extension : {"ase", "aseprite", "ASE", "ASEPRITE"}) {
            names.push_back(fmt::format("{}.{}", title, extension));
        }
    };
    add_names(stem);
    if (ends_ignoring_case(stem, ".sprite")) {
        add_names(without_extension(stem));
    }
    return names;
}

std::optional<File> claim_source(std::string_view from, std::span<const std::string> names, Compilation& compilation) {
    const std::optional<File> source = compilation.find_optional_file(from, names);
    if (source) {
        compilation.unit.parts.push_back(source->path);
    }
    return source && !lfs_pointer(*source) ? source : std::nullopt;
}

void compare_with_source(const ResolvedSheet& exported, const std::optional<Content>& atlas, const File& source,
                         const Reporter& report) {
    const std::string_view name = file_name(source.path);
    try {
        FormatErrors repaired;
        const aseprite::Document document = aseprite::parse_document(source.bytes, repaired);
        if (const Difference found = Comparison(exported, document, without_extension(name)).run(atlas)) {
            report(Rule::ase_stale_export, found->at, "the export no longer matches `{}`: {}", name, found->value)
                .help = fmt::format("export it again, or delete it to compile `{}` itself", name);
        }
    } catch (const FormatError& error) {
        if (error.fault() != Fault::foreign) {
            report(Rule::ase_stale_export, {}, "the export cannot be compared with `{}`: {}", name, error.what());
        }
    }
}

} // namespace animc::sprites
