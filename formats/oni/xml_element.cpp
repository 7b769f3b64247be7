#include "formats/oni/xml_element.hpp"

namespace animc::oni {
namespace {

bool is_optional(std::string_view field) {
    return field.back() == '?' || field.back() == '*';
}

std::string_view bare(std::string_view field) {
    return field.substr(0, field.size() - (is_optional(field) ? 1 : 0));
}

std::string_view current_spelling(std::string_view name) {
    if (name == "DaeImport") {
        return "Import";
    }
    return name == "HorizontalExtents" ? "AttackRing" : name;
}

} // namespace

XmlDocument::XmlDocument(std::string_view text, FormatErrors& errors) : text_(text), errors_(errors) {
    constexpr unsigned options =
        pugi::parse_escapes | pugi::parse_cdata | pugi::parse_trim_pcdata | pugi::parse_embed_pcdata;
    const pugi::xml_parse_result result =
        tree_.load_buffer_inplace(text_.data(), text_.size(), options, pugi::encoding_utf8);
    if (!result) {
        throw malformed({static_cast<std::size_t>(result.offset), 1}, "the XML cannot be read: {}",
                        result.description());
    }
}

Span Element::at() const {
    if (node_.empty()) {
        return {};
    }
    return document_->span_of(*node_.text().get() != '\0' ? node_.text().get() : node_.name());
}

std::string Element::text() const {
    std::string joined = node_.value();
    for (const pugi::xml_node node : node_) {
        joined.append(joined.empty() ? "" : " ").append(node.value());
    }
    return joined;
}

void Element::refuse_text(pugi::xml_node holder) const {
    if (*holder.value() != '\0') {
        document_->errors().push_back(
            malformed(document_->span_of(holder.value()), "<{}> holds elements, not text", name()));
    }
}

void Element::match_fields(std::span<const std::string_view> names, std::span<Element> found) const {
    std::ranges::fill(found, Element(*document_, {}));
    std::size_t expected = 0;
    each_child([&](const Element& element) {
        const std::string_view spelled = current_spelling(element.name());
        const bool in_order = expected < names.size() && bare(names[expected]) == spelled;
        std::size_t index =
            in_order ? expected : static_cast<std::size_t>(std::ranges::find(names, spelled, bare) - names.begin());
        if (index == names.size()) {
            if (expected == names.size() || names[expected].back() != '*' ||
                child(std::string(bare(names[expected])).c_str())) {
                std::vector<std::string_view> known(names.size());
                std::ranges::transform(names, known.begin(), bare);
                element.report(Fault::malformed, "<{}> does not belong in <{}>{}", spelled, name(),
                               suggestion(spelled, known));
                return;
            }
            index = expected;
            element.report(Fault::irregular, "<{}> is read as <{}>, which belongs here", spelled, bare(names[index]));
        }
        if (found[index]) {
            element.report(Fault::malformed, "<{}> has a second <{}>", name(), spelled);
        }
        found[index] = element;
        expected = index + 1;
    });
    for (std::size_t index = 0; *this && index < names.size(); ++index) {
        if (!found[index] && !is_optional(names[index])) {
            report(Fault::malformed, "<{}> lacks <{}>", name(), names[index]);
        }
    }
}

void Element::read_numbers(std::span<float> values) const {
    const std::string joined = node_.first_child().empty() ? "" : text();
    std::string_view rest = joined.empty() ? std::string_view(node_.value()) : joined;
    bool all_read = true;
    for (float& value : values) {
        rest = trim(rest);
        std::optional<float> number = take_number<float>(rest);
        if (!rest.empty() && !is_blank(rest.front())) {
            take_word(rest);
            number.reset();
        }
        all_read = all_read && number;
        value = number.value_or(0);
    }
    if (*this && (!all_read || !rest.empty())) {
        const bool has_comma = text().find(',') != std::string::npos;
        report(Fault::malformed, "<{}> must hold {} number{}{}", name(), values.size(), values.size() == 1 ? "" : "s",
               has_comma ? ", written with a point and parted by spaces, not commas" : "");
    }
}

std::uint32_t Element::read_integer(const Enumeration* enumeration, std::uint32_t most) const {
    std::string words = text();
    // People write 65535, which stands for none, as -1.
    if (words == "-1" && most == std::numeric_limits<std::uint16_t>::max()) {
        return most;
    }
    std::optional<std::int64_t> value = 0;
    if (enumeration != nullptr) {
        if (enumeration->is_set && words.find(',') != std::string::npos) {
            report(Fault::irregular, "OniSplit refuses commas between the names in <{}>", name());
            std::ranges::replace(words, ',', ' ');
        }
        collecting(document_->errors(), [&] { value = enumeration->parse(words, at()); });
    } else if (*this) {
        value = parse_number<std::int64_t>(words);
    }
    if (!value || *value < 0 || *value > most) {
        report(Fault::malformed, "<{}> must be a whole number from 0 to {}", name(), most);
        return 0;
    }
    return static_cast<std::uint32_t>(*value);
}

} // namespace animc::oni
