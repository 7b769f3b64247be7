// Looking at files and folders.
#include "pipeline/system/posix.hpp"
#include "pipeline/system/system.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>

namespace animc::system {
namespace {

/// Reasons that errno has no words for.
class Oddity final : public std::error_category {
public:
    enum Code : std::uint8_t { not_regular = 1, cut_short };

    [[nodiscard]] const char* name() const noexcept override { return "file"; }
    [[nodiscard]] std::string message(int code) const override {
        return code == not_regular ? "it is not a regular file" : "it was cut short meanwhile";
    }
};

[[noreturn]] void fail_to_read(const std::string& path, Oddity::Code cause) {
    static const Oddity category;
    throw std::system_error(cause, category, fmt::format("cannot read `{}`", path));
}

std::int64_t nanoseconds(const timespec& time) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000) + time.tv_nsec;
}

Status to_status(const struct stat& info) {
    const FileType type = S_ISREG(info.st_mode)   ? FileType::regular
                          : S_ISDIR(info.st_mode) ? FileType::folder
                                                  : FileType::other;
    return {type,
            {info.st_dev, info.st_ino, static_cast<std::uint64_t>(info.st_size), nanoseconds(info.st_mtim),
             nanoseconds(info.st_ctim)}};
}

Status status_at(int folder, const char* path) {
    struct stat info {};
    return fstatat(folder, path, &info, 0) == 0 ? to_status(info) : Status{};
}

} // namespace

Folder::Folder(const std::string& path) : descriptor_(open(path.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC)) {}

Folder::~Folder() {
    close(descriptor_);
}

Status Folder::status(const char* path) const {
    return status_at(descriptor_, path);
}

Status status(const std::string& path) {
    return status_at(AT_FDCWD, path.c_str());
}

std::int64_t now_ns() {
    timespec time{};
    clock_gettime(CLOCK_REALTIME, &time);
    return nanoseconds(time);
}

FileBytes read_file(const std::string& path, std::size_t limit) {
    // Without O_NONBLOCK a FIFO would hold the build for ever.
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat info {};
    if (file.number < 0 || fstat(file.number, &info) != 0) {
        fail("read", path);
    }
    const auto [type, signature] = to_status(info);
    if (type == FileType::other) {
        fail_to_read(path, Oddity::not_regular);
    }
    if (type == FileType::folder || signature.size > limit) {
        fail("read", path, type == FileType::folder ? EISDIR : EFBIG);
    }
    FileBytes bytes{std::make_unique_for_overwrite<char[]>(signature.size), 0, signature}; // NOLINT(*-c-arrays)
    while (bytes.size < signature.size) {
        const ssize_t count = read(file.number, &bytes.data[bytes.size], signature.size - bytes.size);
        if (count == 0) {
            fail_to_read(path, Oddity::cut_short);
        }
        if (count < 0 && errno != EINTR) {
            fail("read", path);
        }
        bytes.size += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
    }
    return bytes;
}

std::vector<Entry> list_folder(const std::string& path) {
    const auto close_folder = [](DIR* open) { closedir(open); };
    const std::unique_ptr<DIR, decltype(close_folder)> folder(opendir(path.c_str()));
    if (!folder) {
        fail("list", path);
    }
    std::vector<Entry> entries;
    for (const dirent* entry = nullptr; errno = 0, (entry = readdir(folder.get())) != nullptr;) {
        if (entry->d_name[0] != '.') {
            const FileType type = entry->d_type == DT_REG   ? FileType::regular
                                  : entry->d_type == DT_DIR ? FileType::folder
                                                            : status_at(dirfd(folder.get()), entry->d_name).type;
            entries.push_back({entry->d_name, type, entry->d_type == DT_LNK || entry->d_type == DT_UNKNOWN});
        }
    }
    if (errno != 0) {
        fail("list", path);
    }
    std::ranges::sort(entries, {}, &Entry::name);
    return entries;
}

} // namespace animc::system
