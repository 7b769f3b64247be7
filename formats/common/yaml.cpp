#include "formats/common/yaml.hpp"

#include "formats/common/yaml_tree.hpp"

#include <fmt/format.h>

#include <set>

namespace animc {

struct Yaml::Document {
    std::string_view text;
    FormatErrors& errors;
    std::size_t visits_left; // Aliases let a small file stand for a huge one.
};

struct Yaml::Keys : std::set<std::string> {};

namespace {

using Kind = YamlNode::Kind;

/// Not a FormatError, so that it ends the reading rather than being collected.
struct TooManyVisits {};

} // namespace

Yaml::Yaml(Document& document, const YamlNode& node, const Yaml* key) : document_(document), node_(node), key_(key) {
    constexpr std::size_t bytes_per_visit = 16;
    const std::size_t visits = 1 + node.scalar.size() / bytes_per_visit;
    if (document.visits_left < visits) {
        throw TooManyVisits();
    }
    document.visits_left -= visits;
}

void Yaml::parse(std::string_view text, FormatErrors& errors, const std::function<void(const Yaml&)>& read) {
    const std::size_t most_visits = 1'000'000 + 4 * text.size();
    const std::size_t earlier_errors = errors.size();
    const std::deque<YamlNode> nodes = load_yaml(text);
    Document document{text, errors, most_visits};
    try {
        collecting(errors, [&] { read(Yaml(document, nodes.front())); });
    } catch (const TooManyVisits&) {
        errors.erase(errors.begin() + static_cast<std::ptrdiff_t>(earlier_errors), errors.end());
        throw FormatError(Fault::over_limit, {}, "its aliases expand past the limit of {} values", most_visits);
    }
}

Span Yaml::at() const {
    // The parser places a value that was left out at whatever comes next.
    if (key_ != nullptr && is_null()) {
        return key_->at();
    }
    std::string_view rest = document_.text.substr(std::min(node_.offset, document_.text.size()));
    // It places a value at its anchor or tag, which a fix must not overwrite.
    while (is_scalar() && (rest.starts_with('&') || rest.starts_with('!'))) {
        take_word(rest);
        rest = trim(rest);
    }
    Span span{span_in(document_.text, rest).offset, 1};
    const std::string& value = node_.scalar;
    if (is_scalar() && (rest.starts_with('"') || rest.starts_with('\''))) {
        span.length = rest.substr(1).starts_with(value + rest[0]) ? value.size() + 2 : 1;
    } else if (is_scalar() && rest.starts_with(value)) {
        span.length = value.size();
    }
    return span;
}

bool Yaml::is_map() const {
    return node_.kind == Kind::map;
}

bool Yaml::is_scalar() const {
    return node_.kind == Kind::scalar;
}

bool Yaml::is_null() const {
    return node_.kind == Kind::null;
}

std::string Yaml::text() const {
    if (!is_scalar()) {
        throw malformed(at(), "{}", is_null() ? "expected a value" : "expected a single value");
    }
    return node_.scalar;
}

bool Yaml::boolean() const {
    constexpr std::array<std::string_view, 8> words{"false", "true", "no", "yes", "off", "on", "n", "y"};
    const auto* found = std::ranges::find(words, lowered(node_.scalar));
    if (found == words.end()) {
        throw malformed(at(), "expected true or false");
    }
    return (found - words.begin()) % 2 == 1;
}

float Yaml::number() const {
    const std::optional<float> value = parse_number<float>(node_.scalar);
    if (!value) {
        throw malformed(at(), "expected a number");
    }
    return *value;
}

float Yaml::amount() const {
    const float value = number();
    if (value < 0) {
        throw malformed(at(), "expected a number from 0 up");
    }
    return value;
}

int Yaml::integer(int least, int most) const {
    const std::optional<int> value = parse_number<int>(node_.scalar);
    if (!value || *value < least || *value > most) {
        throw malformed(at(), "expected a whole number from {} to {}", least, most);
    }
    return *value;
}

std::size_t Yaml::choice(std::span<const std::string_view> names) const {
    const auto found = std::ranges::find(names, lowered(node_.scalar));
    if (found == names.end()) {
        throw malformed(at(), "expected one of {}{}", fmt::join(names, ", "), suggestion(node_.scalar, names));
    }
    return static_cast<std::size_t>(found - names.begin());
}

void Yaml::numbers(std::span<float> values) const {
    if (node_.kind != Kind::list || node_.children.size() != values.size()) {
        throw malformed(at(), "expected a list of {} numbers", values.size());
    }
    each([value = values.begin()](const Yaml& item) mutable { *value++ = item.number(); });
}

void Yaml::each(const std::function<void(const Yaml&)>& read) const {
    if (node_.kind == Kind::map) {
        throw malformed(at(), "expected a list");
    }
    if (is_scalar()) {
        read(*this);
    }
    for (const YamlNode* item : node_.children) {
        collecting(document_.errors, [&] { read(Yaml(document_, *item)); });
    }
}

void Yaml::each_named(const std::function<void(const Yaml&, const Yaml&)>& read) const {
    if (node_.kind != Kind::map && !is_null()) {
        throw malformed(at(), "expected a map of `key: value`");
    }
    for (std::size_t pair = 0; pair + 1 < node_.children.size(); pair += 2) {
        const Yaml key(document_, *node_.children[pair]);
        collecting(document_.errors, [&] { read(key, Yaml(document_, *node_.children[pair + 1], &key)); });
    }
}

void Yaml::each_unique(const std::function<void(const Yaml&, const Yaml&)>& read) const {
    Keys seen;
    visit_pairs(read, seen, 0);
}

void Yaml::visit_pairs(const std::function<void(const Yaml&, const Yaml&)>& read, Keys& seen, int depth) const {
    if (constexpr int deepest_merge = 16; depth > deepest_merge) {
        throw malformed(at(), "`<<` is nested more than {} deep", deepest_merge);
    }
    std::vector<const YamlNode*> merged;
    each_named([&](const Yaml& key, const Yaml& value) {
        if (key.text() == "<<") {
            merged.push_back(&value.node_);
        } else if (seen.insert(key.text()).second) {
            read(key, value);
        } else if (depth == 0) {
            throw malformed(key.at(), "`{}` is given twice", key.text());
        }
    });
    const auto merge = [&](const Yaml& map) { map.visit_pairs(read, seen, depth + 1); };
    for (const YamlNode* node : merged) {
        const Yaml maps(document_, *node);
        node->kind == Kind::list ? maps.each(merge) : merge(maps);
    }
}

void Yaml::fields(std::span<const Field> known) const {
    std::vector<std::string_view> given;
    each_unique([&](const Yaml& key, const Yaml& value) {
        const std::string name = key.text();
        if (const auto field = std::ranges::find(known, name, &Field::key); field != known.end()) {
            given.push_back(field->key);
            field->read(value);
            return;
        }
        std::vector<std::string_view> names(known.size());
        std::ranges::transform(known, names.begin(), &Field::key);
        const std::string hint = suggestion(name, names);
        // A misspelt key is one mistake, so it is not also missing.
        std::ranges::copy_if(names, std::back_inserter(given), [&](const std::string_view& meant) {
            return !hint.empty() && suggestion(name, {&meant, 1}) == hint;
        });
        if (name.find(':') != std::string::npos) {
            throw malformed(key.at(), "`{}` is not a key here; put a space after the colon", name);
        }
        throw malformed(key.at(), "`{}` is not a key here{}", name,
                        hint.empty() ? fmt::format("; the keys are {}", fmt::join(names, ", ")) : hint);
    });
    for (const Field& field : known) {
        if (field.required && std::ranges::find(given, field.key) == given.end()) {
            document_.errors.push_back(malformed(at(), "`{}` is missing here", field.key));
        }
    }
}

} // namespace animc
