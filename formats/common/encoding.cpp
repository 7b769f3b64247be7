#include "formats/common/encoding.hpp"

#include "formats/common/format_error.hpp"

#include <iconv.h>

#include <algorithm>
#include <optional>

namespace animc {
namespace {

std::optional<std::string> convert(std::string_view text, const char* from, const char* to) {
    std::string result(2 * text.size(), '\0');
    char* in = const_cast<char*>(text.data());
    char* out = result.data();
    std::size_t in_left = text.size();
    std::size_t out_left = result.size();
    iconv_t converter = iconv_open(to, from);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        return std::nullopt;
    }
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
    result.resize(result.size() - out_left);
    return in_left == 0 ? std::optional(std::move(result)) : std::nullopt;
}

} // namespace

DecodedText::DecodedText(std::string_view bytes) : bytes_(bytes) {
    for (const std::string_view mark : {"\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"}) {
        mark_ = bytes.starts_with(mark) ? mark : mark_;
    }
    if (is_utf16()) {
        std::optional<std::string> text = convert(bytes.substr(mark_.size()), utf16_name(), "UTF-8");
        if (!text) {
            throw malformed({}, "the file starts as UTF-16 but is not valid UTF-16");
        }
        converted_ = std::move(*text);
    }
}

std::string DecodedText::encode(std::string_view text) const {
    return std::string(mark_).append(is_utf16() ? convert(text, "UTF-8", utf16_name()).value() : text);
}

std::string as_utf8(std::string_view text) {
    const bool is_ascii = std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
    return is_ascii || convert(text, "UTF-8", "UTF-16LE") ? std::string(text)
                                                          : convert(text, "LATIN1", "UTF-8").value();
}

} // namespace animc
