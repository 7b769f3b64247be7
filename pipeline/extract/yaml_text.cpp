#include "pipeline/extract/yaml_text.hpp"

#include "formats/common/encoding.hpp"
#include "formats/common/text.hpp"

namespace animc::extract {
namespace {

bool can_be_bare(std::string_view text) {
    constexpr std::array<std::string_view, 9> keywords{"null", "true", "false", "yes", "no", "on", "off", "y", "n"};
    const auto is_harmless = [](char c) {
        return is_letter(c) || is_digit(c) || std::string_view(" _-+=./~()").find(c) != std::string_view::npos;
    };
    const auto is_this = [text](std::string_view word) { return equal_ignoring_case(text, word); };
    return !text.empty() && is_letter(text.front()) && text.back() != ' ' && std::ranges::all_of(text, is_harmless) &&
           std::ranges::none_of(keywords, is_this);
}

bool is_control(char c) {
    return static_cast<unsigned char>(c) < ' ' || c == '\x7F';
}

void add_indented(std::string& text, std::string_view value) {
    text += value.starts_with('\n') ? "" : " ";
    for (std::size_t end = 0; (end = value.find('\n')) != std::string_view::npos; value.remove_prefix(end + 1)) {
        text.append(value.substr(0, end)).append("\n  ");
    }
    text += value;
}

} // namespace

std::string yaml_string(std::string_view text) {
    if (can_be_bare(text)) {
        return std::string(text);
    }
    const bool is_text = as_utf8(text) == text;
    std::string quoted = "\"";
    for (const char c : text) {
        if (!is_text && (is_control(c) || c == '%' || static_cast<unsigned char>(c) >= 0x80)) {
            quoted += fmt::format("%{:02X}", static_cast<unsigned char>(c));
        } else if (is_control(c)) {
            quoted += c == '\n' ? "\\n" : fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
        } else {
            quoted.append(c == '"' || c == '\\' ? "\\" : "") += c;
        }
    }
    return is_text ? quoted + '"' : fmt::format("{{percent: {}\"}}", quoted);
}

std::string block_list(std::span<const std::string> items) {
    std::string text;
    for (const std::string_view item : items) {
        add_indented(text += "\n-", item.substr(item.starts_with('\n') ? 1 : 0));
    }
    return text;
}

std::string flow_list(std::span<const std::string> items) {
    return items.empty() ? "" : fmt::format("[{}]", fmt::join(items, ", "));
}

YamlMap& YamlMap::put(std::string_view key, std::string value) {
    if (!value.empty()) {
        entries_.emplace_back(key, std::move(value));
    }
    return *this;
}

std::string YamlMap::flow() const {
    std::string text = "{";
    for (const auto& [key, value] : entries_) {
        text.append(text.size() == 1 ? "" : ", ").append(key).append(": ").append(value);
    }
    return text + '}';
}

std::string YamlMap::block() const {
    constexpr std::size_t longest_plain_key = 1000; // YAML allows 1024
    std::string text;
    for (const auto& [key, value] : entries_) {
        text += key.size() > longest_plain_key ? fmt::format("\n? {}\n:", key) : fmt::format("\n{}:", key);
        add_indented(text, value);
    }
    return text;
}

} // namespace animc::extract
