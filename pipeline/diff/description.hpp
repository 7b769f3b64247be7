// All that an asset holds, as text that does not depend on where anything lies in its pack.
#pragma once

#include "pipeline/diff/diff.hpp"
#include "pipeline/inspect/fields.hpp"

#include <fmt/format.h>

namespace animc::diff {

struct Field {
    std::string_view label;
    std::string value;        // empty for none
    std::uint64_t digest = 0; // of what is too long to show
    bool is_flag = false;

    bool operator==(const Field& other) const { return value == other.value && digest == other.digest; }
};

std::uint64_t digest_of(std::span<const std::byte> bytes, std::uint64_t seed = 0);

/// The fields of one thing. Things of one sort have the same labels, in the same order.
struct Item {
    std::string name; // if it has one; else it goes by its place in its list
    std::vector<Field> fields;

    /// Takes text, a number, or an array of numbers.
    template <typename Value> Item& add(std::string_view label, const Value& value, std::string_view unit = "") {
        std::string text;
        if constexpr (std::is_convertible_v<Value, std::string_view>) {
            text = value;
        } else if constexpr (std::is_arithmetic_v<Value>) {
            text = number_text(value);
        } else {
            for (const auto number : value) {
                text.append(text.empty() ? "[" : ", ").append(number_text(number));
            }
            text += ']';
        }
        fields.push_back({label, std::move(text.append(unit))});
        return *this;
    }

    Item& add(std::string_view label, Named named) { return add(label, named.text()); }
    Item& add(std::string_view label, std::optional<std::uint16_t> number) {
        return number ? add(label, *number) : add(label, "");
    }

    Item& flag(std::string_view label, bool is_set) {
        fields.push_back({label, is_set ? "yes" : "", 0, true});
        return *this;
    }

    /// For rows without padding.
    template <typename Row> Item& digest(std::string_view label, std::span<const Row> rows, std::string summary = "") {
        fields.push_back({label, std::move(summary), rows.empty() ? 0 : digest_of(std::as_bytes(rows))});
        return *this;
    }

private:
    /// Adding 0 makes -0 into 0.
    template <typename Number> static std::string number_text(Number number) { return fmt::to_string(number + 0); }
};

struct List {
    std::string_view noun;
    std::vector<Item> items;
    char first_letter = 0; // if its items go by letters
};

struct Description {
    Item whole;
    std::vector<List> lists;

    std::vector<Item>& add_list(std::string_view noun, char first_letter = 0) {
        return lists.emplace_back(List{noun, {}, first_letter}).items;
    }
};

/// One of the two packs, with the names that its references are to go by.
struct Side {
    const PackFile& pack;
    std::span<const std::string_view> names; // by asset

    [[nodiscard]] std::string_view name_of(animpack_asset asset) const {
        return asset < names.size() ? names[asset] : "";
    }
};

enum class Pixels : bool { ignored, compared };
enum class Bones : bool { ignored, compared };

Description describe_clip(const Side& side, animpack_asset asset, Pixels pixels);
Description describe_bank(const Side& side, animpack_asset asset);
Description describe_image(const animpack_image& image, Pixels pixels);
Description describe_skeleton(const animpack_skeleton& skeleton);
/// Without its keys.
Description describe_motion(const Side& side, animpack_asset asset, Bones bones);

/// Takes two descriptions of the same shape. Lists are aligned first, so that an inserted item is one change.
void compare_descriptions(const Description& before, const Description& after, Changes& changes);
std::uint64_t digest_of(const Description& description);

} // namespace animc::diff
