#pragma once

#include <memory>
#include <optional>

namespace animc::system {

/// A client of GNU Make's jobserver, in its pipe and its FIFO form.
class Jobserver {
public:
    /// Null unless MAKEFLAGS names one. Call it before opening files, which could take the pipe's numbers.
    static std::unique_ptr<Jobserver> from_environment();
    explicit Jobserver(int descriptor) : descriptor_(descriptor) {}
    Jobserver(const Jobserver&) = delete;
    Jobserver& operator=(const Jobserver&) = delete;
    ~Jobserver();

    [[nodiscard]] std::optional<char> try_acquire() const;
    void release(char token) const;

private:
    int descriptor_; // negative if Make did not pass the pipe on
};

} // namespace animc::system
