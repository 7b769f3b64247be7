// A JSON document that keeps the order of keys, repeated keys, and the place of every value.
#pragma once

#include "formats/common/text.hpp"

#include <rapidjson/document.h>

namespace animc {

inline constexpr std::size_t deepest_json = 256;

/// A handler may stop the reader only for nesting that is too deep.
FormatError json_syntax_error(rapidjson::ParseErrorCode code, std::size_t offset);

class JsonDocument {
public:
    /// A number is held as the string that spells it.
    using Value = const rapidjson::Value;

    /// Throws FormatError. Raw line breaks in strings, which Aseprite writes for multi-line user data, are accepted.
    explicit JsonDocument(std::string_view text);

    [[nodiscard]] Value& root() const { return tree_; }

    /// The place of a string or number, or of the first one within a list or object.
    [[nodiscard]] Span at(Value& value) const;
    [[nodiscard]] bool is_number(Value& value) const { return value.IsString() && value.GetString()[-1] != '"'; }

    /// Empty for anything but a string or number.
    static std::string_view text(Value& value) {
        return value.IsString() ? std::string_view(value.GetString(), value.GetStringLength()) : std::string_view();
    }

    /// Calls `read` with each key and value. Null counts as empty.
    template <typename Read> void each_field(Value& value, Read read) const {
        if (holds(value, rapidjson::kObjectType)) {
            for (const auto& member : value.GetObject()) {
                last_key_ = &member.name;
                read(text(member.name), member.value);
            }
        }
    }

    template <typename Read> void each_item(Value& value, Read read) const {
        if (holds(value, rapidjson::kArrayType)) {
            std::for_each(value.Begin(), value.End(), read);
        }
    }

private:
    [[nodiscard]] bool holds(Value& value, rapidjson::Type type) const;

    std::string text_; // parsed in place, so that pointers into it give offsets
    rapidjson::Document tree_;
    mutable Value* last_key_ = nullptr; // stands in for a value that has no place of its own
};

} // namespace animc
