// Writes the YAML of a native source. Values are text that is already YAML, so they nest by being joined.
#pragma once

#include "pipeline/inspect/fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <string>
#include <vector>

namespace animc::extract {

/// Any bytes, as the native reader takes them back.
std::string yaml_string(std::string_view text);

/// Takes text, a bool, a number or a range of these. Floats read back as the same bits.
template <typename Value> std::string yaml(const Value& value) {
    if constexpr (std::is_convertible_v<Value, std::string_view>) {
        return yaml_string(value);
    } else if constexpr (std::is_arithmetic_v<Value>) {
        return fmt::to_string(value);
    } else {
        std::string text = "[";
        for (const auto& item : value) {
            text.append(text.size() == 1 ? "" : ", ").append(yaml(item));
        }
        return text + ']';
    }
}

/// An item to a line. Like a block map, it starts with a line break, unless it is empty.
std::string block_list(std::span<const std::string> items);
std::string flow_list(std::span<const std::string> items);

template <typename Range, typename Write> std::vector<std::string> each_as(const Range& range, Write write) {
    std::vector<std::string> items;
    items.reserve(std::size(range));
    for (const auto& item : range) {
        items.push_back(write(item));
    }
    return items;
}

class YamlMap {
public:
    /// Leaves out an empty value.
    YamlMap& put(std::string_view key, std::string value);

    template <typename Value> YamlMap& add(std::string_view key, const Value& value) { return put(key, yaml(value)); }

    /// Leaves out what the reader assumes: false, empty text, or nothing but zeros.
    template <typename Value> YamlMap& add_any(std::string_view key, const Value& value) {
        if constexpr (std::is_convertible_v<Value, std::string_view>) {
            return std::string_view(value).empty() ? *this : add(key, value);
        } else if constexpr (std::is_arithmetic_v<Value>) {
            return value == Value{} ? *this : add(key, value);
        } else {
            return std::ranges::all_of(value, [](auto item) { return item == 0; }) ? *this : add(key, value);
        }
    }

    YamlMap& add_any(std::string_view key, Named named) { return add_any(key, named.text()); }
    /// Keeps a 0, since the reader assumes none.
    YamlMap& add_any(std::string_view key, std::optional<std::uint16_t> number) {
        return number ? add(key, *number) : *this;
    }

    template <typename Value> YamlMap& add_if(bool condition, std::string_view key, const Value& value) {
        return condition ? add(key, value) : *this;
    }

    [[nodiscard]] bool empty() const { return entries_.empty(); }
    [[nodiscard]] std::string flow() const;
    [[nodiscard]] std::string block() const;

private:
    std::vector<std::pair<std::string, std::string>> entries_;
};

} // namespace animc::extract
