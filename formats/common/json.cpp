#include "formats/common/json.hpp"

#include <rapidjson/error/en.h>

namespace animc {
namespace {

constexpr std::size_t escape_growth = 5;

/// Passes RapidJSON's events on to a document, and stops its recursion in time.
struct TreeBuilder : rapidjson::BaseReaderHandler<> {
    rapidjson::Document& tree;
    std::size_t depth = 0;

    bool Null() { return tree.Null(); }
    bool Bool(bool value) { return tree.Bool(value); }
    bool String(const char* text, rapidjson::SizeType size, bool copy) { return tree.String(text, size, copy); }
    bool RawNumber(const char* text, rapidjson::SizeType size, bool copy) { return String(text, size, copy); }
    bool Key(const char* text, rapidjson::SizeType size, bool copy) { return String(text, size, copy); }
    bool StartObject() { return ++depth <= deepest_json && tree.StartObject(); }
    bool StartArray() { return ++depth <= deepest_json && tree.StartArray(); }
    bool EndObject(rapidjson::SizeType count) { return depth-- > 0 && tree.EndObject(count); }
    bool EndArray(rapidjson::SizeType count) { return depth-- > 0 && tree.EndArray(count); }
};

rapidjson::ParseResult parse_in_place(std::string& text, rapidjson::Document& tree) {
    rapidjson::ParseResult result;
    auto read = [&](rapidjson::Document& into) {
        rapidjson::InsituStringStream stream(text.data());
        TreeBuilder builder{{}, into};
        result = rapidjson::Reader().Parse<rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag>(
            stream, builder);
        return !result.IsError();
    };
    tree.Populate(read);
    return result;
}

} // namespace

FormatError json_syntax_error(rapidjson::ParseErrorCode code, std::size_t offset) {
    if (code == rapidjson::kParseErrorTermination) {
        return {Fault::over_limit, {offset - 1, 1}, "the JSON is nested past the limit of {}", deepest_json};
    }
    const std::string reason = lowered(rapidjson::GetParseError_En(code));
    return malformed({offset, 1}, "the JSON cannot be read: {}", reason.substr(0, reason.size() - 1));
}

JsonDocument::JsonDocument(std::string_view text) : text_(text) {
    if (parse_in_place(text_, tree_).IsError()) {
        escape_control_characters(text);
        if (const rapidjson::ParseResult result = parse_in_place(text_, tree_); result.IsError()) {
            throw json_syntax_error(result.Code(), original_offset(result.Offset()));
        }
    }
}

void JsonDocument::escape_control_characters(std::string_view text) {
    text_.clear();
    bool in_string = false;
    bool escaped = false;
    for (const char c : text) {
        if (in_string && static_cast<unsigned char>(c) < ' ') {
            text_ += fmt::format("\\u{:04x}", static_cast<int>(c));
            grown_at_.push_back(text_.size());
        } else {
            text_ += c;
        }
        in_string = in_string != (c == '"' && !escaped);
        escaped = c == '\\' && !escaped;
    }
}

std::size_t JsonDocument::original_offset(std::size_t offset) const {
    return offset -
           escape_growth * static_cast<std::size_t>(std::ranges::upper_bound(grown_at_, offset) - grown_at_.begin());
}

Span JsonDocument::at(Value& value) const {
    Value* first = &value;
    while (first->IsArray() && !first->Empty()) {
        first = first->Begin();
    }
    if (first->IsObject() && !first->ObjectEmpty()) {
        first = &first->MemberBegin()->name;
    }
    first = first->IsString() ? first : last_key_;
    if (first == nullptr) {
        return {};
    }
    const std::size_t quotes = is_number(*first) ? 0 : 1;
    const Span span = span_in(text_, text(*first));
    return {original_offset(span.offset - quotes), span.length + 2 * quotes};
}

bool JsonDocument::holds(Value& value, rapidjson::Type type) const {
    if (value.GetType() != type && !value.IsNull()) {
        throw malformed(at(value), "expected {}", type == rapidjson::kArrayType ? "a list" : "an object");
    }
    return !value.IsNull();
}

} // namespace animc
