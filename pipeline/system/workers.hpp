#pragma once

#include "pipeline/system/system.hpp"

#include <functional>

namespace animc {

/// Spreads tasks over threads, as far as a jobserver allows.
class Workers {
public:
    /// 0 threads means one for each core.
    explicit Workers(unsigned threads);

    /// Calls `task` for each index below `count`. If tasks throw, so does this, with the error of the lowest index.
    void for_each(std::size_t count, const std::function<void(std::size_t)>& task) const;

private:
    unsigned threads_;
    std::unique_ptr<system::Jobserver> jobserver_;
};

} // namespace animc
