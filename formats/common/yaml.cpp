#include "formats/common/yaml.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

namespace animc {

struct Yaml::Document {
    std::string_view text;
    FormatErrors& errors;
    std::size_t visits_left; // Aliases let a small file stand for a huge one.
};

namespace {

/// Not a FormatError, so that it ends the reading rather than being collected.
struct TooManyVisits {};

Span span_of(const YAML::Mark& mark) {
    return {static_cast<std::size_t>(std::max(mark.pos, 0)), 1};
}

} // namespace

Yaml::Yaml(Document& document, const YAML::Node& node) : document_(document), node_(node) {
    if (document.visits_left-- == 0) {
        throw TooManyVisits();
    }
}

void Yaml::parse(std::string_view text, FormatErrors& errors, const std::function<void(const Yaml&)>& read) {
    const std::size_t most_visits = 1'000'000 + 4 * text.size();
    try {
        const std::vector<YAML::Node> roots = YAML::LoadAll(std::string(text));
        Document document{text, errors, most_visits};
        if (roots.size() > 1 && !roots[1].IsNull()) {
            throw malformed(span_of(roots[1].Mark()), "a second YAML document starts here, and only one is read");
        }
        collecting(errors, [&] { read(Yaml(document, roots.empty() ? YAML::Node() : roots[0])); });
    } catch (const YAML::Exception& error) {
        throw malformed(span_of(error.mark), "the YAML cannot be read: {}", error.msg);
    } catch (const TooManyVisits&) {
        throw FormatError(Fault::over_limit, {}, "its aliases expand past the limit of {} values", most_visits);
    }
}

Span Yaml::at() const {
    Span span = span_of(node_.Mark());
    if (is_scalar() &&
        document_.text.substr(std::min(span.offset, document_.text.size())).starts_with(node_.Scalar())) {
        span.length = node_.Scalar().size();
    }
    return span;
}

bool Yaml::is_scalar() const {
    return node_.IsScalar();
}

std::string Yaml::text() const {
    if (!is_scalar()) {
        throw malformed(at(), "expected a single value");
    }
    return node_.Scalar();
}

bool Yaml::boolean() const {
    bool value = false;
    if (!YAML::convert<bool>::decode(node_, value)) {
        throw malformed(at(), "expected true or false");
    }
    return value;
}

float Yaml::number() const {
    const std::optional<float> value = parse_number<float>(node_.Scalar());
    if (!value) {
        throw malformed(at(), "expected a number");
    }
    return *value;
}

int Yaml::integer(int least, int most) const {
    const std::optional<int> value = parse_number<int>(node_.Scalar());
    if (!value || *value < least || *value > most) {
        throw malformed(at(), "expected a whole number from {} to {}", least, most);
    }
    return *value;
}

std::size_t Yaml::choice(std::span<const std::string_view> names) const {
    const auto found = std::ranges::find(names, lowered(node_.Scalar()));
    if (found == names.end()) {
        throw malformed(at(), "expected one of {}{}", fmt::join(names, ", "), suggestion(node_.Scalar(), names));
    }
    return static_cast<std::size_t>(found - names.begin());
}

void Yaml::numbers(std::span<float> values) const {
    if (!node_.IsSequence() || node_.size() != values.size()) {
        throw malformed(at(), "expected a list of {} numbers", values.size());
    }
    each([value = values.begin()](const Yaml& item) mutable { *value++ = item.number(); });
}

void Yaml::each(const std::function<void(const Yaml&)>& read) const {
    if (node_.IsMap()) {
        throw malformed(at(), "expected a list");
    }
    if (is_scalar()) {
        read(*this);
    }
    for (const YAML::Node& item : node_) {
        collecting(document_.errors, [&] { read(Yaml(document_, item)); });
    }
}

void Yaml::each_named(const std::function<void(const Yaml&, const Yaml&)>& read) const {
    visit_pairs(read, nullptr, 0);
}

/// With `keys`, it refuses repeats and follows `<<`, which brings in the keys of another map that this one lacks.
void Yaml::visit_pairs(const std::function<void(const Yaml&, const Yaml&)>& read, std::vector<std::string>* keys,
                       int depth) const {
    constexpr int deepest_merge = 16;
    if ((!node_.IsMap() && !node_.IsNull()) || depth > deepest_merge) {
        throw malformed(at(), "expected a map of `key: value`");
    }
    std::optional<YAML::Node> merged;
    for (const auto& pair : node_) {
        const Yaml key(document_, pair.first);
        collecting(document_.errors, [&] {
            if (keys != nullptr && key.text() == "<<") {
                merged.emplace(pair.second);
            } else if (keys == nullptr || std::ranges::find(*keys, key.text()) == keys->end()) {
                read(key, Yaml(document_, pair.second));
            } else if (depth == 0) {
                throw malformed(key.at(), "`{}` is given twice", key.text());
            }
        });
    }
    if (merged) {
        Yaml(document_, *merged).visit_pairs(read, keys, depth + 1);
    }
}

void Yaml::fields(std::span<const Field> known) const {
    std::vector<std::string> seen;
    const auto read = [&](const Yaml& key, const Yaml& value) {
        const std::string name = key.text();
        const auto field = std::ranges::find(known, name, &Field::key);
        if (field == known.end()) {
            std::vector<std::string_view> names(known.size());
            std::ranges::transform(known, names.begin(), &Field::key);
            const std::string hint = suggestion(name, names);
            throw malformed(key.at(), "`{}` is not a key here{}", name,
                            hint.empty() ? fmt::format("; the keys are {}", fmt::join(names, ", ")) : hint);
        }
        seen.push_back(name);
        field->read(value);
    };
    visit_pairs(read, &seen, 0);
    for (const Field& field : known) {
        if (field.required && std::ranges::find(seen, field.key) == seen.end()) {
            document_.errors.push_back(malformed(at(), "`{}` is missing here", field.key));
        }
    }
}

} // namespace animc
