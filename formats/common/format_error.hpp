#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace animc {

/// A range of bytes in a source.
struct Span {
    std::size_t offset = 0;
    std::size_t length = 0;

    [[nodiscard]] std::size_t end() const { return offset + length; }
    auto operator<=>(const Span&) const = default;
};

template <typename Value> struct Located {
    Value value{};
    Span at;
};

enum class Fault : std::uint8_t {
    malformed,
    irregular, // read all the same
    unsupported,
    over_limit,
    foreign // the file is of another kind altogether
};

/// Thrown where a reader cannot go on, and collected where it can.
class FormatError : public std::runtime_error {
public:
    template <typename... Arguments>
    FormatError(Fault fault, Span at, fmt::format_string<Arguments...> message, Arguments&&... arguments)
        : std::runtime_error(fmt::format(message, std::forward<Arguments>(arguments)...)), fault_(fault), at_(at) {}

    [[nodiscard]] Fault fault() const { return fault_; }
    [[nodiscard]] Span at() const { return at_; }

private:
    Fault fault_;
    Span at_;
};

template <typename... Arguments>
FormatError malformed(Span at, fmt::format_string<Arguments...> message, Arguments&&... arguments) {
    return {Fault::malformed, at, message, std::forward<Arguments>(arguments)...};
}

template <typename... Arguments>
FormatError irregular(Span at, fmt::format_string<Arguments...> message, Arguments&&... arguments) {
    return {Fault::irregular, at, message, std::forward<Arguments>(arguments)...};
}

using FormatErrors = std::vector<FormatError>;

/// Runs `read`, and adds what it throws to the list, so that one mistake does not hide the next.
template <typename Read> void collecting(FormatErrors& errors, Read read) {
    try {
        read();
    } catch (const FormatError& error) {
        errors.push_back(error);
    }
}

} // namespace animc
