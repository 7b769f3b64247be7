#pragma once

#include <string>

namespace animc::system {

/// Waits for changes in folders.
class Watcher {
public:
    Watcher();
    Watcher(const Watcher&) = delete;
    Watcher& operator=(const Watcher&) = delete;
    ~Watcher();

    void add(const std::string& folder) const;
    /// Returns once something has happened and things have been quiet for a moment, or after a second in any case.
    void wait() const;

private:
    int descriptor_;
};

} // namespace animc::system
