#include "formats/common/encoding.hpp"

#include "formats/common/format_error.hpp"

#include <boost/locale/encoding_utf.hpp>

#include <algorithm>

namespace animc {
namespace {

namespace conv = boost::locale::conv;

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF", little_endian_mark = "\xFF\xFE", big_endian_mark = "\xFE\xFF";

std::string from_utf16(std::string_view bytes, bool is_big_endian) {
    std::u16string units(bytes.size() / 2, 0);
    for (std::size_t index = 0; index < bytes.size() / 2; ++index) {
        const auto first = static_cast<unsigned char>(bytes[2 * index]);
        const auto second = static_cast<unsigned char>(bytes[2 * index + 1]);
        units[index] = static_cast<char16_t>(is_big_endian ? first << 8U | second : second << 8U | first);
    }
    return conv::utf_to_utf<char>(units);
}

} // namespace

DecodedText::DecodedText(std::string_view bytes) : bytes_(bytes) {
    for (const std::string_view mark : {utf8_mark, little_endian_mark, big_endian_mark}) {
        mark_ = bytes.starts_with(mark) ? mark : mark_;
    }
    if (is_utf16()) {
        converted_ = from_utf16(bytes.substr(mark_.size()), mark_ == big_endian_mark);
        if (encode(converted_) != bytes) {
            throw malformed({}, "the file starts as UTF-16 but is not valid UTF-16");
        }
    }
}

std::string DecodedText::encode(std::string_view text) const {
    std::string bytes(mark_);
    if (!is_utf16()) {
        return bytes.append(text);
    }
    const bool is_big_endian = mark_ == big_endian_mark;
    for (const char16_t unit : conv::utf_to_utf<char16_t>(text.data(), text.data() + text.size())) {
        bytes += static_cast<char>(is_big_endian ? unit >> 8U : unit);
        bytes += static_cast<char>(is_big_endian ? unit : unit >> 8U);
    }
    return bytes;
}

std::string as_utf8(std::string_view text) {
    if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) {
        return std::string(text);
    }
    // The conversion skips what is not UTF-8.
    if (std::string valid = conv::utf_to_utf<char>(text.data(), text.data() + text.size()); valid == text) {
        return valid;
    }
    std::u32string latin1(text.size(), 0);
    std::ranges::transform(text, latin1.begin(), [](unsigned char byte) { return byte; });
    return conv::utf_to_utf<char>(latin1);
}

} // namespace animc
