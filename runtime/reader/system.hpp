// The runtime's only system calls.
#pragma once

#include <animpack.h>

#include <cstddef>
#include <span>

namespace animc::pack {

/// Maps a whole file for reading, and copies as much of its start as fits, which costs less than a page fault.
animpack_status map_file(const char* path, std::span<const std::byte>& bytes, std::span<std::byte> start);
void unmap_file(std::span<const std::byte> bytes);

} // namespace animc::pack
