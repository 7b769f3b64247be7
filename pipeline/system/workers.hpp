#pragma once

#include "pipeline/system/jobserver.hpp"
#include "pipeline/system/system.hpp"

#include <condition_variable>
#include <functional>
#include <mutex>

namespace animc {

/// Spreads tasks over threads, as far as a jobserver allows. A task may spread tasks of its own over those that idle.
class Workers {
public:
    /// 0 threads means one for each core.
    explicit Workers(unsigned threads);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    /// Calls `task` for each index below `count`. If tasks throw, so does this, with the error of the lowest index.
    void for_each(std::size_t count, const std::function<void(std::size_t)>& task) const;
    /// Calls both, at once if a thread is free.
    void both(const std::function<void()>& first, const std::function<void()>& second) const;

private:
    struct Batch;
    using Lock = std::unique_lock<std::mutex>;

    void serve() const;
    /// False if the jobserver has no token for it.
    bool help(Batch& batch, Lock& lock, bool needs_token) const;

    unsigned threads_;
    std::unique_ptr<system::Jobserver> jobserver_;
    mutable std::mutex mutex_;
    mutable std::condition_variable changed_;
    mutable std::vector<Batch*> batches_; // those in progress, the oldest first
    mutable std::uint64_t batch_count_ = 0;
    bool is_stopping_ = false;
    mutable std::vector<std::jthread> helpers_; // started when first needed
};

} // namespace animc
