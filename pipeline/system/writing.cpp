// Writing to files and streams.
#include "pipeline/system/posix.hpp"
#include "pipeline/system/system.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/uio.h>

#include <algorithm>
#include <climits>
#include <filesystem>
#include <tuple>

namespace animc::system {
namespace {

// A file's new content grows in a draft beside it. The draft's name is fixed, so the next writer finds what a killed
// one left; and its writer holds a lock on it, which the kernel drops with the process.
std::string draft_of(const std::filesystem::path& target) {
    return target.parent_path() / fmt::format(".animc-{:016x}.tmp", std::hash<std::string>()(target.filename()));
}

bool is_still_named(int descriptor, const std::string& path) {
    struct stat opened {};
    struct stat named {};
    return fstat(descriptor, &opened) == 0 && lstat(path.c_str(), &named) == 0 && opened.st_ino == named.st_ino;
}

/// Waits for its writer, unless `flags` has LOCK_NB. False if it stays.
bool remove_abandoned(const std::string& draft, int flags) {
    const Descriptor file(open(draft.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    if (file.number < 0) {
        return errno == ENOENT;
    }
    return flock(file.number, LOCK_EX | flags) == 0 &&
           (!is_still_named(file.number, draft) || unlink(draft.c_str()) == 0);
}

/// Returns a new, locked draft, or -1.
int claim_draft(const std::string& draft) {
    for (;;) {
        const int file = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0) {
            flock(file, LOCK_EX);
            if (is_still_named(file, draft)) {
                return file;
            }
            close(file); // Before it was locked, another writer took it for abandoned.
        } else if (errno != EEXIST || !remove_abandoned(draft, 0)) {
            return -1;
        }
    }
}

} // namespace

bool write_all(int descriptor, std::span<const std::string_view> pieces) {
    std::vector<iovec> left;
    left.reserve(pieces.size());
    for (const std::string_view piece : pieces) {
        if (!piece.empty()) {
            left.push_back({const_cast<char*>(piece.data()), piece.size()});
        }
    }
    for (auto next = left.begin(); next != left.end();) {
        const ssize_t count =
            writev(descriptor, &*next, static_cast<int>(std::min<ssize_t>(left.end() - next, IOV_MAX)));
        if (count < 0 && errno == EAGAIN) {
            pollfd room{descriptor, POLLOUT, 0}; // Some callers hand their child a pipe that does not block.
            poll(&room, 1, -1);
        } else if (count < 0 && errno != EINTR) {
            return false;
        }
        for (auto written = static_cast<std::size_t>(std::max<ssize_t>(count, 0)); written > 0;) {
            const std::size_t part = std::min(written, next->iov_len);
            *next = {static_cast<char*>(next->iov_base) + part, next->iov_len - part};
            next += next->iov_len == 0 ? 1 : 0;
            written -= part;
        }
    }
    return true;
}

void replace_file(const std::string& path, std::span<const std::string_view> pieces, Durability durability) {
    const bool is_disposable = durability == Durability::disposable;
    struct stat old {};
    const bool exists = !is_disposable && stat(path.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        // Such as /dev/null, which a rename would destroy.
        const Descriptor file(open(path.c_str(), O_WRONLY | O_CLOEXEC));
        if (file.number < 0 || !write_all(file.number, pieces)) {
            fail("write", path);
        }
        return;
    }
    if (exists && access(path.c_str(), W_OK) != 0) {
        fail("write", path); // A rename would ask only the folder.
    }
    const std::filesystem::path target = exists ? std::filesystem::canonical(path) : std::filesystem::absolute(path);
    std::error_code ignored; // Opening the file reports it.
    std::filesystem::create_directories(target.parent_path(), ignored);
    const std::string draft = draft_of(target);
    const Descriptor file(claim_draft(draft));
    if (file.number < 0) {
        fail("write", path);
    }
    if (is_disposable) {
        unlink(target.c_str()); // Renaming over a file makes ext4 write the new one out at once.
    }
    if (exists) {
        std::ignore = fchown(file.number, old.st_uid, old.st_gid); // Or root, as in a container, would take it over.
    }
    // A network drive reports a failed write only on closing. Closing a copy keeps the lock.
    const bool replaced = (!exists || fchmod(file.number, old.st_mode & 07777) == 0) &&
                          write_all(file.number, pieces) &&
                          (durability == Durability::precious ? fsync(file.number) : close(dup(file.number))) == 0 &&
                          rename(draft.c_str(), target.c_str()) == 0;
    if (!replaced) {
        const int cause = errno;
        unlink(draft.c_str());
        fail("write", path, cause);
    }
}

void remove_litter(const std::string& path) {
    std::error_code ignored;
    remove_abandoned(draft_of(std::filesystem::is_symlink(path, ignored) ? std::filesystem::canonical(path, ignored)
                                                                         : std::filesystem::path(path)),
                     LOCK_NB);
}

void create_below(const std::string& folder, std::string_view path, std::string_view bytes) {
    const std::string whole = fmt::format("{}/{}", folder, path);
    Descriptor parent(open(folder.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
    for (std::size_t slash = 0; parent.number >= 0 && (slash = path.find('/')) != std::string_view::npos;
         path.remove_prefix(slash + 1)) {
        const std::string name(path.substr(0, slash));
        if (mkdirat(parent.number, name.c_str(), 0777) != 0 && errno != EEXIST) {
            fail("write", whole);
        }
        Descriptor child(openat(parent.number, name.c_str(), O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
        std::swap(parent.number, child.number);
    }
    if (parent.number < 0) {
        fail("write", whole);
    }
    const Descriptor file(
        openat(parent.number, std::string(path).c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (file.number < 0 || !write_all(file.number, {&bytes, 1})) {
        fail("write", whole);
    }
}

void touch(const std::string& path) {
    if (status(path).type == FileType::regular && utimensat(AT_FDCWD, path.c_str(), nullptr, 0) != 0) {
        fail("touch", path);
    }
}

bool is_terminal(Stream stream) {
    return isatty(static_cast<int>(stream)) == 1;
}

void write(Stream stream, std::string_view text) {
    if (!write_all(static_cast<int>(stream), {&text, 1}) && stream == Stream::output) {
        fail("write", "standard output");
    }
}

} // namespace animc::system
