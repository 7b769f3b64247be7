// What the parts of the native format's reader share.
#pragma once

#include "formats/common/yaml.hpp"
#include "formats/native/anim_yaml.hpp"
#include "formats/oni/enums.hpp"

#include <limits>
#include <utility>

namespace animc::native {

inline constexpr bool required = true;
inline constexpr int most_16_bits = 0xFFFF;
inline constexpr int most_32_bits = 0x7FFFFFFF;

Clip read_clip(const Name& name, const Yaml& node);
Image read_image(const Name& name, const Yaml& node);
/// `source` is the text that `node` is part of.
void read_bank(const Yaml& node, std::string_view source, bool is_fighter, Bank& bank);
std::string_view read_string(const Yaml& node, std::string_view source);
std::vector<Yaml::Field> combat_fields(Combat& to);
Window read_window(const Yaml& node);
Motion read_motion(const Name& name, const Yaml& node);
void read_rotation(const Yaml& node, Quaternion& value);

/// Text, or `{percent: caf%E9}` for bytes that YAML cannot hold.
Name read_name(const Yaml& node);

/// A reader that appends `read(item)` for each item of a list.
template <typename Item> auto list_into(std::vector<Item>& items, Item (*read)(const Yaml&)) {
    return [&items, read](const Yaml& list) { list.each([&](const Yaml& item) { items.push_back(read(item)); }); };
}

/// The same for a map from names.
template <typename Item> auto map_into(std::vector<Item>& items, Item (*read)(const Name&, const Yaml&)) {
    return [&items, read](const Yaml& map) {
        map.each_named([&](const Yaml& key, const Yaml& value) { items.push_back(read(read_name(key), value)); });
    };
}

inline std::string read_text(const Yaml& node) {
    return read_name(node).value;
}

template <typename Text> auto text_into(Text& text) {
    return [&text](const Yaml& node) {
        if constexpr (std::is_assignable_v<Text, Name>) {
            text = read_name(node);
        } else {
            text = read_text(node);
        }
    };
}

/// Takes any number that the type holds.
template <typename Integer> Integer read_integer(const Yaml& node) {
    const std::optional<Integer> value = node.is_scalar() ? parse_number<Integer>(node.text()) : std::nullopt;
    if (!value) {
        throw malformed(node.at(), "expected a whole number from {} to {}", +std::numeric_limits<Integer>::min(),
                        +std::numeric_limits<Integer>::max());
    }
    return *value;
}

/// Reads a list with one item for each of `values`, by `read(item, value)`.
template <typename Read, typename... Values> void read_tuple(const Yaml& list, Read read, Values&... values) {
    std::size_t count = 0;
    list.each([&](const Yaml& item) {
        std::size_t place = 0;
        const std::size_t wanted = count++;
        ((place++ == wanted ? read(item, values) : void()), ...);
    });
    if (count != sizeof...(values)) {
        throw malformed(list.at(), "expected a list of {} numbers", sizeof...(values));
    }
}

template <typename... Integers> auto integers_into(Integers&... values) {
    return [&](const Yaml& list) {
        read_tuple(
            list, []<typename Integer>(const Yaml& item, Integer& value) { value = read_integer<Integer>(item); },
            values...);
    };
}

template <typename Integer> auto integer_into(Integer& value) {
    return [&value](const Yaml& node) { value = read_integer<Integer>(node); };
}

/// Those that the list leaves out are 0.
inline auto bytes_into(std::span<std::uint8_t> bytes) {
    return [bytes](const Yaml& list) {
        std::size_t count = 0;
        list.each([&](const Yaml& item) {
            if (count++ < bytes.size()) {
                bytes[count - 1] = read_integer<std::uint8_t>(item);
            }
        });
        if (count > bytes.size()) {
            throw malformed(list.at(), "expected at most {} numbers", bytes.size());
        }
    };
}

template <typename Integer> Integer read_named(const Yaml& node, const oni::Enumeration& enumeration) {
    std::uint32_t value = 0;
    const auto add = [&](const Yaml& word) { value |= enumeration.parse(word.text(), word.at()); };
    enumeration.is_set ? node.each(add) : add(node);
    if (!std::in_range<Integer>(value)) {
        throw malformed(node.at(), "expected a name, or a number up to {}", std::numeric_limits<Integer>::max());
    }
    return static_cast<Integer>(value);
}

template <typename Integer> auto named_into(Integer& value, const oni::Enumeration& enumeration) {
    return [&](const Yaml& node) { value = read_named<Integer>(node, enumeration); };
}

inline auto named_into(Located<std::uint16_t>& field, const oni::Enumeration& enumeration) {
    return [&](const Yaml& node) { field = {read_named<std::uint16_t>(node, enumeration), node.at()}; };
}

inline auto seconds_into(float& value) {
    return [&value](const Yaml& node) { value = node.amount(); };
}

} // namespace animc::native
