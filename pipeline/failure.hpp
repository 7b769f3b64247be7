#pragma once

#include <fmt/core.h>

#include <stdexcept>

namespace animc {

enum class ExitStatus : int { success = 0, bad_input = 1, usage_or_io = 2 };

/// Ends a command with a message. An empty message means that the reason has been shown already.
class Failure : public std::runtime_error {
public:
    template <typename... Arguments>
    Failure(ExitStatus status, fmt::format_string<Arguments...> message, Arguments&&... arguments)
        : std::runtime_error(fmt::format(message, std::forward<Arguments>(arguments)...)), status_(status) {}

    [[nodiscard]] ExitStatus status() const { return status_; }

private:
    ExitStatus status_;
};

template <typename... Arguments>
Failure usage_error(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
    return {ExitStatus::usage_or_io, message, std::forward<Arguments>(arguments)...};
}

} // namespace animc
