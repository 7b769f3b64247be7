#pragma once

#include "formats/oni/collada.hpp"
#include "formats/oni/xml_element.hpp"

#include <map>

namespace animc::collada {

/// Also takes the decimal comma that 3ds Max writes in some locales, and a number too small for a float.
std::optional<float> read_real(std::string_view word);

/// A COLLADA file's elements by id, and the curves and meshes in them. Whatever is wrong throws FormatError.
class Library {
public:
    explicit Library(std::string_view text);

    [[nodiscard]] pugi::xml_node root() const { return document_.root(); }
    [[nodiscard]] const std::vector<pugi::xml_node>& channels() const { return channels_; }
    [[nodiscard]] Span at(pugi::xml_node element) const { return document_.span_of(element.name()); }

    /// The element of that kind which an attribute such as url="#id" names.
    [[nodiscard]] pugi::xml_node follow(pugi::xml_node from, const char* attribute, std::string_view kind) const;

    [[nodiscard]] std::vector<float> reals(pugi::xml_node element) const;

    /// Nothing if the sampler has no keys.
    std::optional<Curve> curve(pugi::xml_node sampler);
    Mesh mesh(pugi::xml_node geometry);

private:
    template <typename Number>
    std::vector<Number> list(pugi::xml_node element, std::optional<Number> (&read)(std::string_view)) const;
    /// The source of the <input> with that semantic, if there is one.
    [[nodiscard]] pugi::xml_node input(pugi::xml_node owner, const char* semantic) const;
    std::shared_ptr<const Numbers> numbers(pugi::xml_node source);
    std::shared_ptr<const std::vector<Ease>> eases(pugi::xml_node source);
    void add_faces(pugi::xml_node primitives, Mesh& mesh) const;

    FormatErrors unused_;
    oni::XmlDocument document_;
    std::map<std::pair<std::string_view, std::string_view>, pugi::xml_node> by_id_; // and kind, as exporters reuse ids
    std::vector<pugi::xml_node> channels_;
    std::map<pugi::xml_node, std::shared_ptr<const Numbers>> numbers_;
    std::map<pugi::xml_node, std::shared_ptr<const std::vector<Ease>>> eases_;
};

} // namespace animc::collada
