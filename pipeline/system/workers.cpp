#include "pipeline/system/workers.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

namespace animc {

/// One call of `for_each`.
struct Workers::Batch {
    const std::function<void(std::size_t)>& task;
    const std::size_t count, run_length;
    const Batch* const parent = in_hand;
    std::atomic<std::size_t> next = 0;
    // The rest belongs to the mutex.
    std::uint64_t number = 0;
    std::size_t helper_count = 0;
    std::pair<std::size_t, std::exception_ptr> first_error{SIZE_MAX, nullptr};

    /// The batch whose task this thread is in.
    static inline thread_local const Batch* in_hand = nullptr;

    [[nodiscard]] bool has_tasks_left() const { return next < count; }

    [[nodiscard]] bool is_part_of(const Batch& other) const {
        return parent == &other || (parent != nullptr && parent->is_part_of(other));
    }

    void work(std::mutex& mutex) {
        const Batch* const outer = std::exchange(in_hand, this);
        for (std::size_t start = 0; (start = next.fetch_add(run_length)) < count;) {
            for (std::size_t index = start; index < std::min(start + run_length, count); ++index) {
                try {
                    task(index);
                } catch (...) {
                    const std::scoped_lock lock(mutex);
                    first_error = index < first_error.first ? std::pair(index, std::current_exception()) : first_error;
                }
            }
            system::prefer_huge_pages(system::HugePages::once_grown);
        }
        in_hand = outer;
    }
};

Workers::Workers(unsigned threads)
    : threads_(threads == 0 ? system::available_cores() : threads),
      jobserver_(threads_ > 1 ? system::Jobserver::from_environment() : nullptr) {}

Workers::~Workers() {
    const std::scoped_lock lock(mutex_);
    is_stopping_ = true;
    changed_.notify_all();
}

void Workers::for_each(std::size_t count, const std::function<void(std::size_t)>& task) const {
    if (count == 1) {
        task(0);
        return;
    }
    // Runs of tasks, short enough to even out, and long enough that threads do not fight over the counter.
    Batch batch{task, count, count / (std::size_t{threads_} * 128) + 1};
    Lock lock(mutex_);
    // Each batch in progress may be keeping a thread busy.
    while (helpers_.size() + 1 < std::min<std::size_t>(threads_, count + batches_.size())) {
        system::move_to_another_core(helpers_.emplace_back([this] { serve(); }));
    }
    batch.number = ++batch_count_;
    batches_.push_back(&batch);
    lock.unlock();
    changed_.notify_all();
    batch.work(mutex_);
    lock.lock();
    while (batch.helper_count > 0) {
        // Only its own parts, as any other task could keep this thread from returning.
        const auto part = std::ranges::find_if(
            batches_, [&batch](const Batch* other) { return other->has_tasks_left() && other->is_part_of(batch); });
        if (part == batches_.end()) {
            changed_.wait(lock);
        } else {
            help(**part, lock, false);
        }
    }
    std::erase(batches_, &batch);
    if (batch.first_error.second) {
        std::rethrow_exception(batch.first_error.second);
    }
}

void Workers::both(const std::function<void()>& first, const std::function<void()>& second) const {
    for_each(2, [&](std::size_t index) { (index == 0 ? first : second)(); });
}

void Workers::serve() const {
    system::prefer_huge_pages(system::HugePages::once_grown);
    std::uint64_t last_refused = 0;
    for (Lock lock(mutex_); !is_stopping_;) {
        const auto found = std::ranges::find_if(batches_, [last_refused](const Batch* batch) {
            return batch->number > last_refused && batch->has_tasks_left();
        });
        if (found == batches_.end()) {
            changed_.wait(lock);
        } else if (!help(**found, lock, jobserver_ != nullptr)) {
            last_refused = batch_count_;
        }
    }
}

bool Workers::help(Batch& batch, Lock& lock, bool needs_token) const {
    const std::optional<char> token = needs_token ? jobserver_->try_acquire() : std::nullopt;
    if (needs_token && !token) {
        return false;
    }
    ++batch.helper_count;
    lock.unlock();
    batch.work(mutex_);
    if (token) {
        jobserver_->release(*token);
    }
    lock.lock();
    --batch.helper_count;
    changed_.notify_all();
    return true;
}

} // namespace animc
