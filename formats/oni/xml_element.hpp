// Reads values out of XML elements. A mistake is recorded with its place and gives zero, so that reading goes on.
#pragma once

#include "formats/common/text.hpp"
#include "formats/oni/enums.hpp"

#include <pugixml.hpp>

#include <limits>

namespace animc::oni {

/// A parsed file. Its text is parsed in place, so that pointers into it give offsets.
class XmlDocument {
public:
    /// Throws FormatError if the text is not XML.
    XmlDocument(std::string_view text, FormatErrors& errors);

    [[nodiscard]] pugi::xml_node root() const { return tree_.document_element(); }
    [[nodiscard]] Span span_of(std::string_view part) const { return span_in(text_, part); }
    [[nodiscard]] FormatErrors& errors() const { return errors_; }

private:
    std::string text_;
    pugi::xml_document tree_;
    FormatErrors& errors_;
};

/// An element, or the absence of one, which reads as empty.
class Element {
public:
    Element() = default;
    Element(const XmlDocument& document, pugi::xml_node node) : document_(&document), node_(node) {}

    explicit operator bool() const { return !node_.empty(); }
    [[nodiscard]] std::string_view name() const { return node_.name(); }
    [[nodiscard]] std::string_view attribute(const char* name) const { return node_.attribute(name).value(); }
    [[nodiscard]] Element child(const char* name) const { return {*document_, node_.child(name)}; }
    [[nodiscard]] bool is_empty() const { return node_.first_child().empty() && *node_.value() == '\0'; }

    /// The place of its text if it has any, else of its name.
    [[nodiscard]] Span at() const;
    /// All its text, with what comments interrupt joined.
    [[nodiscard]] std::string text() const;

    template <typename... Arguments>
    void report(Fault fault, fmt::format_string<Arguments...> message, Arguments&&... arguments) const {
        document_->errors().emplace_back(fault, at(), message, std::forward<Arguments>(arguments)...);
    }

    /// Text between the children is a mistake.
    template <typename Read> void each_child(Read read) const {
        refuse_text(node_);
        for (pugi::xml_node node = node_.first_child(); !node.empty(); node = node.next_sibling()) {
            if (node.type() == pugi::node_element) {
                read(Element(*document_, node));
            } else {
                refuse_text(node);
            }
        }
    }

    /// The children by their expected names. "Name?" may be left out; so may "Name*", a list, whose place another name
    /// may take, as OniSplit allows.
    template <std::size_t Count>
    [[nodiscard]] std::array<Element, Count>
    fields(const std::string_view (&names)[Count]) const { // NOLINT(*-c-arrays)
        std::array<Element, Count> found;
        match_fields(names, found);
        return found;
    }

    template <std::size_t Count> [[nodiscard]] std::array<float, Count> numbers() const {
        std::array<float, Count> values{};
        read_numbers(values);
        return values;
    }

    [[nodiscard]] float number() const { return numbers<1>()[0]; }

    template <typename Integer> [[nodiscard]] Integer integer() const {
        return static_cast<Integer>(read_integer(nullptr, std::numeric_limits<Integer>::max()));
    }

    template <typename Integer> [[nodiscard]] Integer named(const Enumeration& enumeration) const {
        return static_cast<Integer>(read_integer(&enumeration, std::numeric_limits<Integer>::max()));
    }

private:
    void refuse_text(pugi::xml_node holder) const;
    void match_fields(std::span<const std::string_view> names, std::span<Element> found) const;
    void read_numbers(std::span<float> values) const;
    [[nodiscard]] std::uint32_t read_integer(const Enumeration* enumeration, std::uint32_t most) const;

    const XmlDocument* document_ = nullptr;
    pugi::xml_node node_;
};

} // namespace animc::oni
