#pragma once

#include <functional>

namespace animc {

/// Calls `task` for each index below `count`, in any order and on any threads.
using ForEach = std::function<void(std::size_t count, const std::function<void(std::size_t)>& task)>;

} // namespace animc
