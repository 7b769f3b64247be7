#include "pipeline/output/json.hpp"

#include "formats/common/encoding.hpp"
#include "pipeline/output/terminal.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

namespace animc {
namespace {

/// The shortest digits that read back as the same value.
template <typename Number> struct Digits {
    std::array<char, 32> buffer;
    std::string_view text;

    explicit Digits(Number value)
        : text(buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value + Number{}).ptr) {
        text = std::isfinite(value) ? text : "null";
    }
};

} // namespace

std::string Json::take() {
    return std::exchange(text_, {});
}

void Json::literal(std::string_view text) {
    if (std::exchange(needs_comma_, true)) {
        text_ += ", ";
    }
    text_ += text;
}

void Json::key(std::string_view name) {
    string(name);
    text_ += ": ";
    needs_comma_ = false;
}

void Json::string(std::string_view text) {
    literal("\"");
    if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
        text_ += text;
    } else {
        for (const char c : as_utf8(text)) {
            constexpr std::string_view hex = "0123456789abcdef";
            const auto byte = static_cast<unsigned char>(c);
            const bool is_upper_control = byte < 0xA0 && text_.back() == '\xC2';
            if (byte < ' ' || byte == 0x7F || is_upper_control) {
                text_.resize(text_.size() - (is_upper_control ? 1 : 0));
                text_ += {'\\', 'u', '0', '0', hex[byte / 16], hex[byte % 16]};
            } else {
                text_.append(c == '"' || c == '\\' ? 1 : 0, '\\').push_back(c);
            }
        }
    }
    text_ += '"';
}

void Json::number(std::int64_t given) {
    literal(Digits(given).text);
}

void Json::number(float given) {
    literal(Digits(given).text);
}

void Json::number(double given) {
    literal(Digits(given).text);
}

void Json::open(char bracket) {
    if (bracket == '{' && open_brackets_.ends_with('[')) {
        text_.append(std::exchange(needs_comma_, false) ? ",\n" : "\n").append(open_brackets_.size(), ' ');
    }
    literal({&bracket, 1});
    open_brackets_ += bracket;
    needs_comma_ = false;
}

void Json::close(char bracket) {
    open_brackets_.pop_back();
    text_.append(1, bracket).append(open_brackets_.empty() ? "\n" : "");
    needs_comma_ = true;
}

void print_if_long(Json& json) {
    if (constexpr std::size_t long_enough = 1U << 16U; json.size() > long_enough) {
        print(json.take());
    }
}

} // namespace animc
