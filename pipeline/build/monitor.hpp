#pragma once

#include "pipeline/system/workers.hpp"

#include <chrono>
#include <mutex>
#include <thread>

namespace animc {

/// Runs the stages of a build while showing a progress bar on a terminal, and keeping a trace if one is wanted.
class Monitor {
public:
    using Clock = std::chrono::steady_clock;

    Monitor(const Workers& workers, bool traces) : workers_(workers), traces_(traces) {}

    [[nodiscard]] const Workers& workers() const { return workers_; }
    [[nodiscard]] Clock::duration elapsed() const { return Clock::now() - start_; }

    template <typename Work> auto stage(std::string_view name, Work work) {
        const Timer timer{*this, name};
        return work();
    }

    void for_each(std::string_view name, std::size_t count, const std::function<void(std::size_t)>& task);

    /// In Chrome's trace event format.
    [[nodiscard]] std::string trace() const;

private:
    struct Event {
        std::string name;
        Clock::duration begin, end;
        std::thread::id thread;
    };

    struct Timer {
        Monitor& monitor;
        std::string_view name;
        Clock::duration begin = monitor.traces_ ? monitor.elapsed() : Clock::duration();

        ~Timer() { monitor.record(name, begin); }
    };

    void record(std::string_view name, Clock::duration begin);

    const Workers& workers_;
    bool traces_;
    Clock::time_point start_ = Clock::now();
    std::mutex mutex_;
    std::vector<Event> events_;
};

} // namespace animc
