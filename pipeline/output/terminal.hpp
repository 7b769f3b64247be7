// Text for people.
#pragma once

#include "pipeline/system/system.hpp"

namespace animc {

/// Users' text made safe to show: valid UTF-8, with control characters spelled out.
std::string printable(std::string_view text);

/// The cells that UTF-8 text takes on a terminal.
std::size_t display_width(std::string_view text);

/// "812 B", "12.4 KB".
std::string human_size(std::uint64_t bytes);

/// On a terminal, unless NO_COLOR says otherwise.
bool wants_color(system::Stream stream);

inline void print(std::string_view text) {
    system::write(system::Stream::output, text);
}

inline void print_error(std::string_view text) {
    system::write(system::Stream::error, text);
}

/// Shows why a command ended, unless the message is empty.
void print_failure(const std::exception& error);

} // namespace animc
