#include "formats/common/yaml.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <set>

namespace animc {

struct Yaml::Document {
    std::string_view text;
    FormatErrors& errors;
    std::size_t visits_left; // Aliases let a small file stand for a huge one.
};

struct Yaml::Keys : std::set<std::string> {};

namespace {

/// Not a FormatError, so that it ends the reading rather than being collected.
struct TooManyVisits {};

Span span_of(const YAML::Mark& mark) {
    return {static_cast<std::size_t>(std::max(mark.pos, 0)), 1};
}

/// yaml-cpp takes a lone CR for text, so a comment would run to the end of the file.
std::string with_line_feeds(std::string_view text) {
    std::string result(text);
    for (std::size_t at = 0; (at = result.find('\r', at)) != std::string::npos; ++at) {
        result[at] = result[at + 1] == '\n' ? '\r' : '\n';
    }
    return result;
}

/// For slips that yaml-cpp's messages do not name. It may notice one a line late.
std::string_view likely_cause(std::string_view text, std::size_t offset) {
    if (text.find_first_of("*?", offset) == offset) {
        return "; if this is a glob or other text, put it in quotes";
    }
    std::array<std::string_view, 2> lines;
    for (std::string_view rest = text; !rest.empty() && text.size() - rest.size() <= offset;) {
        lines = {lines[1], take_line(rest)};
    }
    for (const std::string_view line : lines) {
        if (line.substr(0, line.find_first_not_of(" \t")).find('\t') != std::string_view::npos) {
            return "; indent with spaces, not tabs";
        }
        if (line.find("\xC2\xA0") != std::string_view::npos) {
            return "; there is a no-break space on this line or the one before";
        }
    }
    return "";
}

} // namespace

Yaml::Yaml(Document& document, const YAML::Node& node, const Yaml* key) : document_(document), node_(node), key_(key) {
    if (document.visits_left-- == 0) {
        throw TooManyVisits();
    }
}

void Yaml::parse(std::string_view text, FormatErrors& errors, const std::function<void(const Yaml&)>& read) {
    const std::size_t most_visits = 1'000'000 + 4 * text.size();
    try {
        const std::vector<YAML::Node> roots = YAML::LoadAll(with_line_feeds(text));
        Document document{text, errors, most_visits};
        if (roots.size() > 1 && !roots[1].IsNull()) {
            throw malformed(span_of(roots[1].Mark()), "a second YAML document starts here, and only one is read");
        }
        collecting(errors, [&] { read(Yaml(document, roots.empty() ? YAML::Node() : roots[0])); });
    } catch (const YAML::Exception& error) {
        const Span at = span_of(error.mark);
        throw malformed(at, "the YAML cannot be read: {}{}", error.msg, likely_cause(text, at.offset));
    } catch (const TooManyVisits&) {
        throw FormatError(Fault::over_limit, {}, "its aliases expand past the limit of {} values", most_visits);
    }
}

Span Yaml::at() const {
    // The parser places a value that was left out at whatever comes next.
    if (key_ != nullptr && node_.IsNull()) {
        return key_->at();
    }
    Span span = span_of(node_.Mark());
    const std::string_view rest = document_.text.substr(std::min(span.offset, document_.text.size()));
    const std::string& value = node_.Scalar();
    if (is_scalar() && (rest.starts_with('"') || rest.starts_with('\''))) {
        span.length = rest.substr(1).starts_with(value + rest[0]) ? value.size() + 2 : 1;
    } else if (is_scalar() && rest.starts_with(value)) {
        span.length = value.size();
    }
    return span;
}

bool Yaml::is_scalar() const {
    return node_.IsScalar();
}

bool Yaml::is_null() const {
    return node_.IsNull();
}

std::string Yaml::text() const {
    if (!is_scalar()) {
        throw malformed(at(), "{}", node_.IsNull() ? "expected a value" : "expected a single value");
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

float Yaml::amount() const {
    const float value = number();
    if (value < 0) {
        throw malformed(at(), "expected a number from 0 up");
    }
    return value;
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
    if (!node_.IsMap() && !node_.IsNull()) {
        throw malformed(at(), "expected a map of `key: value`");
    }
    for (const auto& pair : node_) {
        const Yaml key(document_, pair.first);
        collecting(document_.errors, [&] { read(key, Yaml(document_, pair.second, &key)); });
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
    std::vector<YAML::Node> merged;
    each_named([&](const Yaml& key, const Yaml& value) {
        if (key.text() == "<<") {
            merged.push_back(value.node_);
        } else if (seen.insert(key.text()).second) {
            read(key, value);
        } else if (depth == 0) {
            throw malformed(key.at(), "`{}` is given twice", key.text());
        }
    });
    const auto merge = [&](const Yaml& map) { map.visit_pairs(read, seen, depth + 1); };
    for (const YAML::Node& node : merged) {
        const Yaml maps(document_, node);
        node.IsSequence() ? maps.each(merge) : merge(maps);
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
