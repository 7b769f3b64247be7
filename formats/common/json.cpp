#include "formats/common/json.hpp"

#include <rapidjson/error/en.h>

namespace {

/// Shows control characters to the reader as spaces, so that it copies them into a string rather than refuse them.
struct LenientStream : rapidjson::InsituStringStream {
    using rapidjson::InsituStringStream::InsituStringStream;

    [[nodiscard]] char Peek() const { return *src_ > 0 && *src_ < ' ' ? ' ' : *src_; }
};

} // namespace

// RapidJSON reads numbers in place only from a stream that it may copy.
template <> struct rapidjson::StreamTraits<LenientStream> : StreamTraits<InsituStringStream> {};

namespace animc {
namespace {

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

} // namespace

FormatError json_syntax_error(rapidjson::ParseErrorCode code, std::size_t offset) {
    if (code == rapidjson::kParseErrorTermination) {
        return {Fault::over_limit, {offset - 1, 1}, "the JSON is nested past the limit of {}", deepest_json};
    }
    const std::string reason = lowered(rapidjson::GetParseError_En(code));
    return malformed({offset, 1}, "the JSON cannot be read: {}", reason.substr(0, reason.size() - 1));
}

JsonDocument::JsonDocument(std::string_view text) : text_(text) {
    auto read = [this](rapidjson::Document& tree) {
        constexpr unsigned flags = rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag;
        LenientStream stream(text_.data());
        TreeBuilder builder{{}, tree};
        if (const rapidjson::ParseResult result = rapidjson::Reader().Parse<flags>(stream, builder); result.IsError()) {
            throw json_syntax_error(result.Code(), result.Offset());
        }
        return true;
    };
    tree_.Populate(read);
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
    return {span.offset - quotes, span.length + 2 * quotes};
}

bool JsonDocument::holds(Value& value, rapidjson::Type type) const {
    if (value.GetType() != type && !value.IsNull()) {
        throw malformed(at(value), "expected {}", type == rapidjson::kArrayType ? "a list" : "an object");
    }
    return !value.IsNull();
}

} // namespace animc
