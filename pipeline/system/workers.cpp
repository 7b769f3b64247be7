#include "pipeline/system/workers.hpp"

#include <atomic>
#include <mutex>
#include <thread>

namespace animc {

Workers::Workers(unsigned threads)
    : threads_(threads == 0 ? system::available_cores() : threads), jobserver_(system::Jobserver::from_environment()) {}

void Workers::for_each(std::size_t count, const std::function<void(std::size_t)>& task) const {
    // Runs of tasks, short enough to even out, and long enough that threads do not fight over the counter.
    const std::size_t run_length = count / (std::size_t{threads_} * 128) + 1;
    std::atomic<std::size_t> next = 0;
    std::mutex error_mutex;
    std::pair<std::size_t, std::exception_ptr> first_error{count, nullptr};
    const auto work = [&] {
        for (std::size_t start = 0; (start = next.fetch_add(run_length)) < count;) {
            for (std::size_t index = start; index < std::min(start + run_length, count); ++index) {
                try {
                    task(index);
                } catch (...) {
                    const std::scoped_lock lock(error_mutex);
                    first_error = index < first_error.first ? std::pair(index, std::current_exception()) : first_error;
                }
            }
        }
    };
    {
        std::vector<std::jthread> helpers;
        while (helpers.size() + 1 < std::min<std::size_t>(threads_, count)) {
            const std::optional<char> token = jobserver_ ? jobserver_->try_acquire() : std::nullopt;
            if (jobserver_ && !token) {
                break;
            }
            helpers.emplace_back([&, token] {
                system::prefer_huge_pages(system::HugePages::once_grown);
                work();
                if (token) {
                    jobserver_->release(*token);
                }
            });
            system::move_to_another_core(helpers.back());
        }
        work();
    }
    if (first_error.second) {
        std::rethrow_exception(first_error.second);
    }
}

} // namespace animc
