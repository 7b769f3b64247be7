// Needs only the runtime, so that it can be built under ThreadSanitizer without the rest.
#pragma once

#include <animpack.hpp>

#include <atomic>
#include <latch>
#include <thread>
#include <vector>

namespace animc::test {

/// Plays every asset, and sums what it sees.
inline std::uint64_t play_everything(const runtime::Pack& pack) {
    std::uint64_t sum = 0;
    for (animpack_asset asset = 0; asset < pack.asset_count(); ++asset) {
        const char* name = pack.describe(asset)->name;
        sum = sum * 31 + (name == nullptr ? 0 : pack.find(name));
        if (const auto timeline = pack.timeline(asset)) {
            animpack_player player = animpack_play(asset);
            sum += timeline->length + runtime::combat_at(*timeline, 0.05).frame + pack.advance(player, 1).status +
                   animpack_hits_at(&*timeline, 0.05, nullptr, 0) +
                   animpack_events_between(&*timeline, 0, 1, nullptr, 0);
        }
    }
    return sum;
}

/// Lets threads loose together on a pack that was just opened, and counts those that saw what a lone reader sees.
inline int cold_readers_in_agreement(const char* path, int thread_count) {
    const std::uint64_t expected = play_everything(*runtime::Pack::open_file(path));
    const runtime::Pack pack = *runtime::Pack::open_file(path);
    std::atomic<int> agreeing = 0;
    std::latch ready(thread_count);
    std::vector<std::jthread> threads(static_cast<std::size_t>(thread_count));
    for (std::jthread& thread : threads) {
        thread = std::jthread([&] {
            ready.arrive_and_wait();
            agreeing += play_everything(pack) == expected ? 1 : 0;
        });
    }
    threads.clear();
    return agreeing;
}

} // namespace animc::test
