#include "formats/common/json.hpp"

#include <rapidjson/error/en.h>

namespace animc {
namespace {

constexpr std::size_t escape_growth = 5;

} // namespace

FormatError json_syntax_error(rapidjson::ParseErrorCode code, std::size_t offset) {
    const std::string reason = lowered(rapidjson::GetParseError_En(code));
    return malformed({offset, 1}, "the JSON cannot be read: {}", reason.substr(0, reason.size() - 1));
}

JsonDocument::JsonDocument(std::string_view text) : text_(text) {
    constexpr unsigned flags = rapidjson::kParseNumbersAsStringsFlag | rapidjson::kParseIterativeFlag;
    if (tree_.ParseInsitu<flags>(text_.data()).HasParseError()) {
        escape_control_characters(text);
        if (tree_.ParseInsitu<flags>(text_.data()).HasParseError()) {
            throw json_syntax_error(tree_.GetParseError(), original_offset(tree_.GetErrorOffset()));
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
