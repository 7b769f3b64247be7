#include "formats/oni/xml.hpp"

#include "formats/oni/xml_animation.hpp"

#include <unordered_map>

namespace animc::oni {
namespace {

std::string_view tag_of(const Element& element) {
    if (element.name() == "Animation") {
        return "TRAM";
    }
    return element.name() == "Instance" ? element.attribute("type") : element.name();
}

using Translations = decltype(Body::translations);
using Parts = decltype(Body::parts);
template <typename Value> using ByPlace = std::unordered_map<std::size_t, Value>;

/// Many links may lead to one instance, which is read, and has its mistakes reported, only for the first.
template <typename Value, typename Read> const Value& once(const Element& element, ByPlace<Value>& known, Read read) {
    const auto found = known.find(element.at().offset);
    return found != known.end() ? found->second : known[element.at().offset] = read();
}

Translations read_translations(const Element& element) {
    Translations translations;
    element.fields({"Translations*"})[0].each_child(
        [&](const Element& vector) { translations.push_back(vector.numbers<3>()); });
    return translations;
}

Parts read_parts(const Element& element) {
    Parts parts;
    element.fields({"Elements*"})[0].each_child([&](const Element& entry) {
        const auto [parent, child, sibling] = entry.fields({"Parent", "Child", "Sibling"});
        parts.push_back({parent.integer<std::uint8_t>(), child.integer<std::uint8_t>(), sibling.integer<std::uint8_t>(),
                         parent.at()});
    });
    return parts;
}

class Parser {
public:
    Parser(const Element& root, std::string_view stem, const ImportBody& import_body, std::size_t size)
        : stem_(stem), import_body_(import_body) {
        allowance_.add_file(size);
        root.each_child([this](const Element& element) {
            by_id_.emplace(element.attribute("id"), elements_.size());
            elements_.push_back(element);
        });
    }

    std::vector<Instance> parse() {
        std::vector<Instance> instances;
        for (std::size_t index = 0; index < elements_.size(); ++index) {
            const Element& element = elements_[index];
            const std::string_view tag = tag_of(element);
            if (tag == "TRAM") {
                const auto read_link = [this](const Element& to) { return link(to, "TRAM"); };
                instances.emplace_back(read_animation(name_of(index), element, read_link));
            } else if (tag == "TRAC") {
                instances.emplace_back(collection(index));
            } else if (tag == "TRBS") {
                add_body_set(name_of(index), levels_of(element), instances);
            } else if (tag == "TRCM" && index == 0) {
                add_body_set(name_of(index), {body(element)}, instances);
            }
        }
        return instances;
    }

private:
    [[nodiscard]] std::string name_of(std::size_t index) const {
        const std::string subject = instance_name(tag_of(elements_[0]), stem_);
        return index == 0 ? subject : fmt::format("{}/{}-{}", subject, tag_of(elements_[index]), index);
    }

    /// The instance that `#id` names.
    [[nodiscard]] std::optional<std::size_t> local_target(const Element& reference, std::string_view tag) const {
        const std::string text = reference.text();
        const auto found = text.starts_with('#') ? by_id_.find(std::string_view(text).substr(1)) : by_id_.end();
        if (found != by_id_.end() && tag_of(elements_[found->second]) == tag) {
            return found->second;
        }
        if (reference) {
            reference.report(Fault::malformed, "`{}` is not the id of a {} in this file", text, tag);
        }
        return std::nullopt;
    }

    [[nodiscard]] Element part(const Element& reference, std::string_view tag) const {
        const std::optional<std::size_t> target = local_target(reference, tag);
        return target ? elements_[*target] : reference.child("");
    }

    [[nodiscard]] Link link(const Element& reference, std::string_view tag) const {
        const std::string text = reference.text();
        if (text.starts_with('#')) {
            const std::optional<std::size_t> target = local_target(reference, tag);
            return {target ? name_of(*target) : "", "", reference.at()};
        }
        if (const std::string_view name = file_name(text); ends_ignoring_case(name, ".xml")) {
            return {instance_name(tag, name.substr(0, name.size() - 4)), text, reference.at()};
        }
        return {text.empty() ? "" : instance_name(tag, text), "", reference.at()};
    }

    [[nodiscard]] Collection collection(std::size_t index) const {
        const auto [parent, animations] = elements_[index].fields({"ParentCollection*", "Animations*"});
        Collection result{name_of(index), link(parent, "TRAC"), {}, elements_[index].at()};
        animations.each_child([&](const Element& entry) {
            const auto [weight, animation] = entry.fields({"Weight", "Animation"});
            result.entries.push_back({weight.integer<std::uint16_t>(), link(animation, "TRAM")});
        });
        return result;
    }

    [[nodiscard]] std::vector<Body> levels_of(const Element& body_set) {
        std::vector<Body> levels;
        body_set.fields({"Elements"})[0].each_child([&](const Element& to) {
            if (!ends_ignoring_case(to.text(), ".dae")) {
                levels.push_back(body(part(to, "TRCM")));
            } else if (std::optional<Body> imported = import_body_({to.text(), to.at()})) {
                levels.push_back(std::move(*imported));
            }
        });
        return levels;
    }

    [[nodiscard]] Body body(const Element& element) {
        Body result = once(element, bodies_, [&] { return read_body(element); });
        allowance_.spend(result.translations.size() + result.parts.size(), result.at);
        return result;
    }

    [[nodiscard]] Body read_body(const Element& element) {
        const auto [count, geometry, position, hierarchy] =
            element.fields({"BodyPartCount?", "Geometry?", "Position", "Hierarchy"});
        const Element translations = part(position, "TRTA");
        const Element parts = part(hierarchy, "TRIA");
        Body result;
        result.at = element.at();
        result.translations = once(translations, translations_, [&] { return read_translations(translations); });
        result.parts = once(parts, parts_, [&] { return read_parts(parts); });
        return result;
    }

    std::string_view stem_;
    const ImportBody& import_body_;
    std::vector<Element> elements_;
    std::unordered_map<std::string_view, std::size_t> by_id_;
    Allowance allowance_;
    ByPlace<Body> bodies_;
    ByPlace<Translations> translations_;
    ByPlace<Parts> parts_;
};

} // namespace

std::vector<Instance> parse_xml(std::string_view text, std::string_view stem, const ImportBody& import_body,
                                FormatErrors& errors) {
    // By its words first, so that a damaged file of ours is reported, and anyone else's is not even parsed.
    if (text.find("<Oni") != std::string_view::npos) {
        const XmlDocument document(text, errors);
        if (const Element root(document, document.root()); root.name() == "Oni") {
            return Parser(root, stem, import_body, text.size()).parse();
        }
    }
    throw FormatError(Fault::foreign, {}, "it is not XML from OniSplit");
}

} // namespace animc::oni
