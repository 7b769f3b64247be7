// Reads YAML against an expected shape. A mistake is recorded with its place, and reading goes on.
#pragma once

#include "formats/common/text.hpp"

#include <array>
#include <functional>
#include <memory>

namespace animc {

struct YamlNode;

class Yaml {
public:
    struct Field {
        std::string_view key;
        std::function<void(const Yaml&)> read;
        bool required = false;
    };

    /// Calls `read` on the document's root. Throws FormatError if the text is not YAML.
    static void parse(std::string_view text, FormatErrors& errors, const std::function<void(const Yaml&)>& read);

    [[nodiscard]] Span at() const;
    [[nodiscard]] bool is_scalar() const;
    [[nodiscard]] bool is_map() const;
    [[nodiscard]] bool is_null() const;

    // These throw FormatError, which the enclosing `each` or `fields` records.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] bool boolean() const;
    [[nodiscard]] float number() const;
    /// A number from 0 up.
    [[nodiscard]] float amount() const;
    [[nodiscard]] int integer(int least, int most) const;
    /// The index of the name that this is.
    [[nodiscard]] std::size_t choice(std::span<const std::string_view> names) const;
    void numbers(std::span<float> values) const;

    /// Visits a list's items. A single word stands for a list of one, and nothing for an empty list.
    void each(const std::function<void(const Yaml&)>& read) const;
    /// Visits a map whose keys are the user's own.
    void each_named(const std::function<void(const Yaml& key, const Yaml& value)>& read) const;
    /// The same, but a key may be given only once, and `<<` brings in the keys of other maps that this one lacks.
    void each_unique(const std::function<void(const Yaml& key, const Yaml& value)>& read) const;
    /// Visits a map whose keys must be among these.
    void fields(std::span<const Field> known) const;
    void fields(std::initializer_list<Field> known) const { fields(std::span(known)); }

    // Readers for `fields` that store into a variable.
    static auto into(std::string& value) {
        return [&value](const Yaml& node) { value = node.text(); };
    }
    static auto into(bool& value) {
        return [&value](const Yaml& node) { value = node.boolean(); };
    }
    static auto into(float& value) {
        return [&value](const Yaml& node) { value = node.number(); };
    }
    static auto into(int& value, int least, int most) {
        return [&value, least, most](const Yaml& node) { value = node.integer(least, most); };
    }
    template <std::size_t Count> static auto into(std::array<float, Count>& values) {
        return [&values](const Yaml& node) { node.numbers(values); };
    }
    template <typename Value> static auto into(Located<Value>& field) {
        return [&field](const Yaml& node) { field = node.located<Value>(); };
    }
    template <typename Value> static auto into(std::optional<Value>& value) {
        return [&value](const Yaml& node) { into(value.emplace())(node); };
    }
    template <typename Value> static auto into(std::vector<Value>& values) {
        return [&values](const Yaml& list) { list.each([&](const Yaml& node) { into(values.emplace_back())(node); }); };
    }

    template <typename Value = std::string> [[nodiscard]] Located<Value> located() const {
        Located<Value> result{{}, at()};
        into(result.value)(*this);
        return result;
    }

private:
    struct Document;
    struct Keys;

    Yaml(Document& document, const YamlNode& node, const Yaml* key = nullptr);
    void visit_pairs(const std::function<void(const Yaml&, const Yaml&)>& read, Keys& seen, int depth) const;

    Document& document_;
    const YamlNode& node_;
    const Yaml* key_; // that this is the value of
};

} // namespace animc
