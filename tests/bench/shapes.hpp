// Inputs that are far larger in one direction than real ones, to show whatever grows faster than its input.
#pragma once

#include "tests/bench/bench.hpp"

#include <span>

namespace animc::bench {

struct Shape {
    std::string_view name;
    int size;
    /// The sources' bytes, or their pixels, are in proportion to `size`.
    void (*write)(const fs::path& folder, int size);
};

std::span<const Shape> odd_shapes();

} // namespace animc::bench
