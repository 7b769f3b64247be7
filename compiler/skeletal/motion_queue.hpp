#pragma once

#include "compiler/codec/budget.hpp"
#include "compiler/model/for_each.hpp"
#include "compiler/model/unit.hpp"

namespace animc {

/// The motions of one source whose keys are still to be coded. They are coded many at a time, so that one large file
/// keeps every thread busy.
class MotionQueue {
public:
    struct Job {
        std::size_t asset = 0;
        std::vector<codec::Curve> curves;
        std::span<const animpack_bone> bones;
        std::span<const animpack_transform> rest;
        codec::Bound bound;
        codec::Leverage leverage;
    };

    /// `for_each` may be empty.
    MotionQueue(Unit& unit, int passes, const ForEach& for_each) : unit_(unit), passes_(passes), for_each_(for_each) {}

    void add(Job job);
    void finish();

private:
    void encode(const Job& job) const;

    Unit& unit_;
    int passes_;
    const ForEach& for_each_;
    std::vector<Job> jobs_;
    std::size_t key_count_ = 0;
};

} // namespace animc
