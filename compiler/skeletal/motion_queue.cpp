#include "compiler/skeletal/motion_queue.hpp"

#include "compiler/codec/encode.hpp"

namespace animc {

void MotionQueue::add(Job job) {
    for (const codec::Curve& curve : job.curves) {
        key_count_ += curve.values.size();
    }
    jobs_.push_back(std::move(job));
    // A few megabytes, unless the motions are so long that few would share them.
    constexpr std::size_t most_keys = 1U << 17U;
    constexpr std::size_t least_jobs = 8;
    if (key_count_ > most_keys && jobs_.size() >= least_jobs) {
        finish();
    }
}

void MotionQueue::finish() {
    constexpr std::size_t keys_worth_a_thread = 1000;
    if (for_each_ && key_count_ >= keys_worth_a_thread) {
        for_each_(jobs_.size(), [this](std::size_t index) { encode(jobs_[index]); });
    } else {
        std::ranges::for_each(jobs_, [this](const Job& job) { encode(job); });
    }
    jobs_.clear();
    key_count_ = 0;
}

void MotionQueue::encode(const Job& job) const {
    Content& motion = unit_.assets[job.asset].content;
    const codec::Encoded encoded =
        codec::encode(job.curves, {motion.rows(tables::tracks), job.bones, job.rest}, job.bound, job.leverage, passes_);
    motion.edit(tables::motion)[0].error = encoded.error;
    motion.add(tables::coded_keys, encoded.keys);
}

} // namespace animc
