#include "formats/oni/collada_library.hpp"

#include "formats/common/uri.hpp"

namespace animc::collada {
namespace {

/// Calls `read` with each word of an element's text, which comments may interrupt.
template <typename Read> void each_word(pugi::xml_node element, Read read) {
    const auto read_all = [&](std::string_view text) {
        for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
            read(word);
        }
    };
    read_all(element.value());
    for (const pugi::xml_node part : element) {
        read_all(part.value());
    }
}

} // namespace

std::optional<float> read_real(std::string_view word) {
    if (const std::optional<float> number = parse_number<float>(word)) {
        return number;
    }
    std::string digits(word);
    std::ranges::replace(digits, ',', '.');
    const std::optional<double> number = parse_number<double>(digits);
    const bool fits = number && std::abs(*number) <= std::numeric_limits<float>::max();
    return fits ? std::optional(static_cast<float>(*number)) : std::nullopt;
}

Library::Library(std::string_view text) : document_(text, unused_) {
    root().find_node([this](pugi::xml_node element) {
        if (const pugi::xml_attribute id = element.attribute("id")) {
            by_id_.emplace(std::pair(id.value(), element.name()), element);
        }
        if (std::string_view(element.name()) == "channel") {
            channels_.push_back(element);
        }
        return false;
    });
}

pugi::xml_node Library::follow(pugi::xml_node from, const char* attribute, std::string_view kind) const {
    const std::string_view url = from.attribute(attribute).value();
    const std::string_view id = url.substr(url.starts_with('#') ? 1 : 0);
    for (const std::string& spelling : {std::string(id), percent_decoded(id)}) {
        if (const auto found = by_id_.find({spelling, kind}); found != by_id_.end()) {
            return found->second;
        }
    }
    throw malformed(at(from), "`{}` is not the id of a <{}> in this file", url, kind);
}

template <typename Number>
std::vector<Number> Library::list(pugi::xml_node element, std::optional<Number> (&read)(std::string_view)) const {
    std::vector<Number> values;
    each_word(element, [&](std::string_view word) {
        const std::optional<Number> value = read(word);
        if (!value) {
            throw malformed(document_.span_of(word), "<{}> must hold {} numbers", element.name(),
                            std::is_integral_v<Number> ? "whole" : "finite");
        }
        values.push_back(*value);
    });
    return values;
}

std::vector<float> Library::reals(pugi::xml_node element) const {
    return list(element, read_real);
}

pugi::xml_node Library::input(pugi::xml_node owner, const char* semantic) const {
    const pugi::xml_node found = owner.find_child_by_attribute("input", "semantic", semantic);
    return found.empty() ? found : follow(found, "source", "source");
}

std::shared_ptr<const Numbers> Library::numbers(pugi::xml_node source) {
    std::shared_ptr<const Numbers>& known = numbers_[source];
    if (!known && !source.empty()) {
        const pugi::xml_node accessor = source.child("technique_common").child("accessor");
        Numbers read{reals(source.child("float_array")), std::max(accessor.attribute("stride").as_uint(1), 1U)};
        const std::size_t offset = std::min<std::size_t>(accessor.attribute("offset").as_uint(), read.values.size());
        read.values.erase(read.values.begin(), read.values.begin() + static_cast<std::ptrdiff_t>(offset));
        read.ascends = std::ranges::is_sorted(read.values);
        known = std::make_shared<const Numbers>(std::move(read));
    }
    return known;
}

std::shared_ptr<const std::vector<Ease>> Library::eases(pugi::xml_node source) {
    std::shared_ptr<const std::vector<Ease>>& known = eases_[source];
    if (!known && !source.empty()) {
        constexpr std::array<std::string_view, 4> names{"LINEAR", "STEP", "BEZIER", "HERMITE"};
        std::vector<Ease> read;
        each_word(source.child("Name_array"), [&](std::string_view word) {
            const auto* name = std::ranges::find(names, word);
            if (name == names.end()) {
                throw FormatError(Fault::unsupported, document_.span_of(word),
                                  "animc reads LINEAR, STEP, BEZIER and HERMITE curves; bake this one on export");
            }
            read.push_back(static_cast<Ease>(name - names.begin()));
        });
        known = std::make_shared<const std::vector<Ease>>(std::move(read));
    }
    return known;
}

std::optional<Curve> Library::curve(pugi::xml_node sampler) {
    Curve curve{numbers(input(sampler, "INPUT")), numbers(input(sampler, "OUTPUT")),
                numbers(input(sampler, "IN_TANGENT")), numbers(input(sampler, "OUT_TANGENT")),
                eases(input(sampler, "INTERPOLATION"))};
    if (!curve.times || !curve.values) {
        throw malformed(at(sampler), "the sampler needs an INPUT and an OUTPUT");
    }
    const std::size_t keys = curve.times->values.size();
    if (keys == 0) {
        return std::nullopt;
    }
    if (!curve.times->ascends) {
        throw malformed(at(sampler), "the sampler's times go back");
    }
    if (curve.values->count() != keys) {
        throw malformed(at(sampler), "the sampler's INPUT and OUTPUT differ in length: {} and {}", keys,
                        curve.values->count());
    }
    // Exporters leave these empty where they are not needed.
    const auto covers_keys = [&](const std::shared_ptr<const Numbers>& tangents) {
        return tangents && tangents->count() >= keys && tangents->stride >= curve.values->stride;
    };
    if (!covers_keys(curve.in_tangents) || !covers_keys(curve.out_tangents)) {
        curve.in_tangents = curve.out_tangents = nullptr;
    }
    if (curve.eases && curve.eases->empty()) {
        curve.eases = nullptr;
    }
    return curve;
}

Mesh Library::mesh(pugi::xml_node geometry) {
    const pugi::xml_node element = geometry.child("mesh");
    Mesh mesh;
    if (const auto positions = numbers(input(element.child("vertices"), "POSITION"));
        positions && positions->stride >= 3) {
        for (std::size_t point = 0; point < positions->count(); ++point) {
            const std::span<const float> xyz = (*positions)[point];
            mesh.points.push_back({xyz[0], xyz[1], xyz[2]});
        }
    }
    for (const pugi::xml_node primitives : element) {
        if (!std::string_view(primitives.name()).starts_with("line")) {
            add_faces(primitives, mesh);
        }
    }
    return mesh;
}

/// A <p> holds triangles, polygons whose sizes <vcount> gives, or one polygon, fan or strip.
void Library::add_faces(pugi::xml_node primitives, Mesh& mesh) const {
    const std::string_view kind = primitives.name();
    std::size_t stride = 1;
    for (const pugi::xml_node one : primitives.children("input")) {
        stride = std::max(stride, std::size_t{one.attribute("offset").as_uint()} + 1);
    }
    const std::size_t offset =
        primitives.find_child_by_attribute("input", "semantic", "VERTEX").attribute("offset").as_uint();
    const auto sizes = list(primitives.child("vcount"), parse_number<std::uint32_t>);
    std::size_t face = 0;
    for (const pugi::xml_node p : primitives.children("p")) {
        const auto indices = list(p, parse_number<std::uint32_t>);
        const std::size_t corners = indices.size() / stride;
        const auto point = [&](std::size_t corner) {
            const std::uint32_t index = indices[corner * stride + offset];
            if (index >= mesh.points.size()) {
                throw malformed(at(p), "a face uses point {}, and the mesh has {}", index, mesh.points.size());
            }
            return index;
        };
        for (std::size_t first = 0; first < corners; ++face) {
            const std::size_t size = kind == "triangles" ? 3 : face < sizes.size() ? sizes[face] : corners;
            const std::size_t end = std::min(first + size, corners);
            for (std::size_t last = first + 2; last < end; ++last) {
                const std::size_t turn = last % 2;
                mesh.triangles.push_back(kind == "tristrips"
                                             ? std::array{point(last - 2 + turn), point(last - 1 - turn), point(last)}
                                             : std::array{point(first), point(last - 1), point(last)});
            }
            first = end;
        }
    }
}

} // namespace animc::collada
