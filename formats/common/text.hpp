// Small helpers for the text that sources hold. Case is ASCII's, whatever the locale.
#pragma once

#include "formats/common/format_error.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace animc {

constexpr bool is_blank(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}
constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}
constexpr bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}
constexpr bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}
constexpr bool is_letter(char c) {
    return is_upper(c) || is_lower(c);
}
constexpr char to_lower(char c) {
    return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
}

constexpr std::string_view trim(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && is_blank(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

constexpr bool equal_ignoring_case(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, to_lower, to_lower);
}

constexpr bool ends_ignoring_case(std::string_view text, std::string_view ending) {
    return text.size() >= ending.size() && equal_ignoring_case(text.substr(text.size() - ending.size()), ending);
}

std::string lowered(std::string_view text);

/// Removes the first word from `text` and returns it; empty when none is left.
constexpr std::string_view take_word(std::string_view& text) {
    std::size_t first = 0;
    while (first < text.size() && is_blank(text[first])) {
        ++first;
    }
    std::size_t end = first;
    while (end < text.size() && !is_blank(text[end])) {
        ++end;
    }
    const std::string_view word = text.substr(first, end - first);
    text.remove_prefix(end);
    return word;
}

/// Removes the first line from `text` and returns it, without its LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

/// Where `part`, a view into `whole`, lies.
inline Span span_in(std::string_view whole, std::string_view part) {
    return {static_cast<std::size_t>(part.data() - whole.data()), part.size()};
}

/// Removes a number from the start of `text`. Nothing unless there is one that is finite and fits.
template <typename Number> std::optional<Number> take_number(std::string_view& text) {
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return error == std::errc() && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

/// The whole of `text` as such a number, or nothing.
template <typename Number> std::optional<Number> parse_number(std::string_view text) {
    const std::optional<Number> number = take_number<Number>(text);
    return text.empty() ? number : std::nullopt;
}

/// "; did you mean `x`?" if one of the names is close to `typed` or has it as its last part, else nothing.
std::string suggestion(std::string_view typed, std::span<const std::string_view> names);

/// The last part of a path, whether it was written on Windows or elsewhere.
inline std::string_view file_name(std::string_view path) {
    return path.substr(path.find_last_of("/\\") + 1);
}

} // namespace animc
