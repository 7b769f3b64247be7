#include "pipeline/system/watcher.hpp"

#include <poll.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <array>

namespace animc::system {

Watcher::Watcher() : descriptor_(inotify_init1(IN_CLOEXEC | IN_NONBLOCK)) {}

Watcher::~Watcher() {
    close(descriptor_);
}

void Watcher::add(const std::string& folder) const {
    // If this fails, as on a network drive, the wait's time limit still finds changes.
    inotify_add_watch(descriptor_, folder.c_str(), IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE | IN_ATTRIB);
}

void Watcher::wait() const {
    constexpr int longest_ms = 1000;
    constexpr int quiet_ms = 10;
    pollfd events{descriptor_, POLLIN, 0};
    std::array<char, 4096> ignored{};
    for (int round = 0; round < longest_ms / quiet_ms && poll(&events, 1, round == 0 ? longest_ms : quiet_ms) > 0;
         ++round) {
        while (read(descriptor_, ignored.data(), ignored.size()) > 0) {
        }
    }
}

} // namespace animc::system
