// The runtime's only system calls.
#pragma once

#include <animpack.h>

#include <cstddef>
#include <span>

namespace animc::pack {

/// Maps a whole file for reading.
animpack_status map_file(const char* path, std::span<const std::byte>& bytes);
void unmap_file(std::span<const std::byte> bytes);

} // namespace animc::pack
