#pragma once

#include <animpack.h>

#include <cstddef>
#include <cstring>
#include <memory>

namespace animc::pack {

struct Release {
    const animpack_allocator* allocator = nullptr;
    void operator()(std::byte* memory) const { allocator->release(allocator->context, memory); }
};

using Memory = std::unique_ptr<std::byte, Release>;

/// Null if the allocator has none to give.
inline Memory allocate(const animpack_allocator& allocator, std::size_t size) {
    return {static_cast<std::byte*>(allocator.allocate(allocator.context, size)), Release{&allocator}};
}

/// Reads a value that may be unaligned.
template <typename Value> Value load(const std::byte* from) {
    Value value;
    std::memcpy(&value, from, sizeof value);
    return value;
}

} // namespace animc::pack
