#include "pipeline/output/terminal.hpp"

#include "formats/common/encoding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

namespace animc {
namespace {

bool is_plain_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](char letter) { return letter >= ' ' && letter <= '~'; });
}

} // namespace

std::string printable(std::string_view text) {
    if (is_plain_ascii(text)) {
        return std::string(text);
    }
    const std::string utf8 = as_utf8(text);
    std::string safe;
    for (std::size_t i = 0; i < utf8.size(); ++i) {
        const auto byte = static_cast<unsigned char>(utf8[i]);
        const bool is_upper_control = byte == 0xC2 && static_cast<unsigned char>(utf8[i + 1]) < 0xA0;
        if (byte < ' ' || byte == 0x7F || is_upper_control) {
            safe += fmt::format("\\x{:02x}", is_upper_control ? static_cast<unsigned char>(utf8[++i]) : byte);
        } else {
            safe += utf8[i];
        }
    }
    return safe;
}

std::size_t display_width(std::string_view text) {
    if (is_plain_ascii(text)) {
        return text.size();
    }
    // fmt pads by display width, so the padding tells it.
    const std::size_t room = 2 * text.size() + 1;
    return room - (fmt::format("{:{}}", text, room).size() - text.size());
}

std::string human_size(std::uint64_t bytes) {
    if (bytes < 1000) {
        return fmt::format("{} B", bytes);
    }
    const auto size = static_cast<double>(bytes);
    return size < 999'950 ? fmt::format("{:.1f} KB", size / 1e3) : fmt::format("{:.1f} MB", size / 1e6);
}

bool wants_color(system::Stream stream) {
    const char* no_color = std::getenv("NO_COLOR");
    const char* terminal = std::getenv("TERM");
    return (no_color == nullptr || *no_color == '\0') &&
           (terminal == nullptr || std::string_view(terminal) != "dumb") && system::is_terminal(stream);
}

void print_failure(const std::exception& error) {
    const bool lacks_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
    if (const std::string_view message = lacks_memory ? "out of memory" : error.what(); !message.empty()) {
        print_error(fmt::format("animc: error: {}\n", printable(message)));
    }
}

} // namespace animc
