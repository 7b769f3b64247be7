#include "formats/common/uri.hpp"

#include "formats/common/text.hpp"

#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>

namespace animc {

std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t sign = text.find('%'); sign != std::string_view::npos; sign = text.find('%')) {
        const std::string_view digits = text.substr(sign + 1, 2);
        std::uint8_t byte = 0;
        const bool is_escape =
            std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr - digits.data() == 2;
        decoded.append(text.substr(0, sign)).push_back(is_escape ? static_cast<char>(byte) : '%');
        text.remove_prefix(sign + (is_escape ? 3 : 1));
    }
    return decoded.append(text);
}

std::optional<DataUri> DataUri::parse(std::string_view uri) {
    const std::size_t comma = uri.find(',');
    if (!equal_ignoring_case(uri.substr(0, 5), "data:") || comma == std::string_view::npos) {
        return std::nullopt;
    }
    DataUri data;
    data.payload_ = percent_decoded(uri.substr(comma + 1));
    data.is_base64_ = ends_ignoring_case(uri.substr(0, comma), ";base64");
    if (data.is_base64_) {
        std::erase_if(data.payload_, [](char c) { return is_blank(c); });
        data.payload_.erase(data.payload_.find_last_not_of('=') + 1);
    }
    return data;
}

std::optional<std::string> DataUri::bytes(std::size_t offset, std::size_t length) const {
    namespace iterators = boost::archive::iterators;
    using Decoder = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;
    if (!is_base64_) {
        return payload_.substr(offset, length);
    }
    // Four characters hold three bytes, so decoding can start at any multiple of those.
    const std::size_t lead = offset % 3;
    std::string decoded(lead + length, '\0');
    try {
        std::copy_n(Decoder(payload_.data() + offset / 3 * 4), decoded.size(), decoded.begin());
    } catch (const iterators::dataflow_exception&) {
        return std::nullopt;
    }
    decoded.erase(0, lead);
    return decoded;
}

} // namespace animc
