#include "pipeline/system/jobserver.hpp"

#include "formats/common/text.hpp"
#include "pipeline/system/posix.hpp"

#include <fcntl.h>
#include <sys/stat.h>

namespace animc::system {

std::unique_ptr<Jobserver> Jobserver::from_environment() {
    const char* variable = std::getenv("MAKEFLAGS");
    std::string_view flags = variable == nullptr ? "" : variable;
    constexpr std::string_view option = "--jobserver-auth=";
    const std::size_t last = flags.rfind(option);
    if (last == std::string_view::npos) {
        return nullptr;
    }
    flags.remove_prefix(last + option.size());
    const std::string_view value = take_word(flags);
    // Opening the pipe afresh gives a description that can be non-blocking without changing Make's.
    const std::string path = value.starts_with("fifo:")
                                 ? std::string(value.substr(5))
                                 : fmt::format("/proc/self/fd/{}", value.substr(0, value.find(',')));
    struct stat info {};
    const bool is_pipe = stat(path.c_str(), &info) == 0 && S_ISFIFO(info.st_mode);
    return std::make_unique<Jobserver>(is_pipe ? open(path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC) : -1);
}

Jobserver::~Jobserver() {
    close(descriptor_);
}

std::optional<char> Jobserver::try_acquire() const {
    char token = 0;
    return read(descriptor_, &token, 1) == 1 ? std::optional(token) : std::nullopt;
}

void Jobserver::release(char token) const {
    const std::string_view byte(&token, 1);
    write_all(descriptor_, {&byte, 1});
}

} // namespace animc::system
