#include "pipeline/build/monitor.hpp"

#include "pipeline/output/json.hpp"
#include "pipeline/output/terminal.hpp"

#include <fmt/core.h>

#include <map>

namespace animc {

void Monitor::for_each(std::string_view name, std::size_t count, const std::function<void(std::size_t)>& task) {
    using namespace std::chrono_literals;
    const Timer timer{*this, name};
    if (!system::is_terminal(system::Stream::error)) {
        workers_.for_each(count, task);
        return;
    }
    std::size_t done = 0;
    std::optional<Clock::duration> last_drawn;
    workers_.for_each(count, [&](std::size_t index) {
        task(index);
        const std::scoped_lock lock(mutex_);
        ++done;
        if (const Clock::duration now = elapsed(); now > last_drawn.value_or(200ms) + 80ms) {
            constexpr std::size_t width = 30;
            print_error(fmt::format("\r{:<8} [{:<{}}] {}/{}", name, std::string(done * width / count, '#'), width, done,
                                    count));
            last_drawn = now;
        }
    });
    if (last_drawn) {
        print_error("\r\x1B[K");
    }
}

void Monitor::record(std::string_view name, Clock::duration begin) {
    if (traces_) {
        const std::scoped_lock lock(mutex_);
        events_.push_back({std::string(name), begin, elapsed(), std::this_thread::get_id()});
    }
}

std::string Monitor::trace() const {
    using Microseconds = std::chrono::duration<double, std::micro>;
    std::map<std::thread::id, std::size_t> threads{{std::this_thread::get_id(), 0}};
    Json json;
    json.object([&] {
        json.objects_field("traceEvents", events_, [&](const Event& event) {
            json.field("name", event.name).field("ph", "X").field("pid", 0);
            json.field("tid", threads.emplace(event.thread, threads.size()).first->second);
            json.field("ts", Microseconds(event.begin).count())
                .field("dur", Microseconds(event.end - event.begin).count());
        });
    });
    return json.take();
}

} // namespace animc
