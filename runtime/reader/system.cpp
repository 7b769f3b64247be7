#include "runtime/reader/system.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace animc::pack {
namespace {

animpack_status map_descriptor(int descriptor, std::span<const std::byte>& bytes, std::span<std::byte> start) {
    struct stat status {};
    if (fstat(descriptor, &status) != 0) {
        return ANIMPACK_IO_ERROR;
    }
    if (!S_ISREG(status.st_mode) || status.st_size == 0) {
        return ANIMPACK_NOT_A_PACK;
    }
    if (pread(descriptor, start.data(), start.size(), 0) < 0) {
        return ANIMPACK_IO_ERROR;
    }
    const auto size = static_cast<std::size_t>(status.st_size);
    const void* data = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (data == MAP_FAILED) {
        return ANIMPACK_IO_ERROR;
    }
    bytes = {static_cast<const std::byte*>(data), size};
    return ANIMPACK_OK;
}

} // namespace

animpack_status map_file(const char* path, std::span<const std::byte>& bytes, std::span<std::byte> start) {
    // Without O_NONBLOCK a FIFO would hold the caller for ever.
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        return ANIMPACK_IO_ERROR;
    }
    const animpack_status status = map_descriptor(descriptor, bytes, start);
    const int cause = errno;
    close(descriptor);
    errno = cause;
    return status;
}

void unmap_file(std::span<const std::byte> bytes) {
    munmap(const_cast<std::byte*>(bytes.data()), bytes.size());
}

} // namespace animc::pack
