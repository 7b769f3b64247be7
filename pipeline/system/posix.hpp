// What the files of this folder share.
#pragma once

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <span>
#include <string>
#include <system_error>

namespace animc::system {

[[noreturn]] inline void fail(std::string_view action, const std::string& path, int cause = errno) {
    throw std::system_error(cause, std::generic_category(), fmt::format("cannot {} `{}`", action, path));
}

struct Descriptor {
    int number;

    explicit Descriptor(int opened) : number(opened) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(number); }
};

/// False, with the cause in errno, if it cannot.
bool write_all(int descriptor, std::span<const std::string_view> pieces);

} // namespace animc::system
