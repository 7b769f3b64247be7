#include "pipeline/system/system.hpp"

#include "formats/common/text.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <csignal>
#include <filesystem>
#include <system_error>

namespace animc::system {
namespace {

constexpr int heap_step = 64 << 20;

[[noreturn]] void fail(std::string_view action, const std::string& path, int cause = errno) {
    throw std::system_error(cause, std::generic_category(), fmt::format("cannot {} `{}`", action, path));
}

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

struct Descriptor {
    int number;

    explicit Descriptor(int opened) : number(opened) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(number); }
};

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
        if (count < 0 && errno != EINTR) {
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

Signature program_signature() {
    return status("/proc/self/exe").signature;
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
    while (const dirent* entry = readdir(folder.get())) {
        if (entry->d_name[0] != '.') {
            const FileType type = entry->d_type == DT_REG   ? FileType::regular
                                  : entry->d_type == DT_DIR ? FileType::folder
                                                            : status_at(dirfd(folder.get()), entry->d_name).type;
            entries.push_back({entry->d_name, type, entry->d_type == DT_LNK || entry->d_type == DT_UNKNOWN});
        }
    }
    std::ranges::sort(entries, {}, &Entry::name);
    return entries;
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
    const bool replaced =
        (!exists || fchmod(file.number, old.st_mode & 07777) == 0) && write_all(file.number, pieces) &&
        (durability != Durability::precious || fsync(file.number) == 0) && rename(draft.c_str(), target.c_str()) == 0;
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

unsigned available_cores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? static_cast<unsigned>(CPU_COUNT(&cores)) : 1;
}

void move_to_another_core(std::jthread& thread) {
    cpu_set_t allowed;
    const int here = sched_getcpu();
    if (here < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0) {
        return;
    }
    cpu_set_t others = allowed;
    CPU_CLR(static_cast<std::size_t>(here), &others);
    // The first call moves it, and the second leaves the rest to the scheduler.
    pthread_setaffinity_np(thread.native_handle(), sizeof others, &others);
    pthread_setaffinity_np(thread.native_handle(), sizeof allowed, &allowed);
}

void prefer_huge_pages(HugePages when) {
#ifdef __GLIBC__
    constexpr std::size_t huge_page = 2 << 20;
    constexpr std::size_t beyond_free_lists = 1 << 18;
    void* volatile probe = std::malloc(beyond_free_lists); // It shows where the heap goes on.
    char* const top = static_cast<char*>(probe);
    const std::size_t gap = -reinterpret_cast<std::uintptr_t>(top) % huge_page;
    // The heap gains new mappings as it grows, and they need the advice too.
    thread_local std::uintptr_t advised = 0;
    if (const auto here = reinterpret_cast<std::uintptr_t>(top); here - advised > 2 * huge_page) {
        madvise(top + gap, heap_step, MADV_HUGEPAGE);
        advised = here;
    }
    std::free(probe);
    if (when == HugePages::at_once && gap > huge_page / 128) {
        [[maybe_unused]] static void* volatile never_touched = std::malloc(gap);
    }
#endif
}

void prepare_process() {
#ifdef __GLIBC__
    // Keep freed memory: handing it back means faulting it in again for the next source.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
    mallopt(M_TOP_PAD, heap_step);
#endif
    prefer_huge_pages(HugePages::at_once);
    // A full quota should be an error that cleans up, not a signal that leaves half a file.
    std::signal(SIGXFSZ, SIG_IGN);
}

std::unique_ptr<Jobserver> Jobserver::from_environment() {
    const char* variable = std::getenv("MAKEFLAGS");
    std::string_view flags = variable == nullptr ? "" : variable;
    constexpr std::string_view option = "--jobserver-auth=";
    const std::size_t last = flags.rfind(option);
    if (last == std::string_view::npos) {
        return nullptr;
    }
    flags.remove_prefix(last + option.size());
    const std::string_view value = take_word(flags);
    // Opening the pipe afresh gives a description that can be non-blocking without changing Make's.
    const std::string path = value.starts_with("fifo:")
                                 ? std::string(value.substr(5))
                                 : fmt::format("/proc/self/fd/{}", value.substr(0, value.find(',')));
    struct stat info {};
    const bool is_pipe = stat(path.c_str(), &info) == 0 && S_ISFIFO(info.st_mode);
    return std::make_unique<Jobserver>(is_pipe ? open(path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC) : -1);
}

Jobserver::~Jobserver() {
    close(descriptor_);
}

std::optional<char> Jobserver::try_acquire() const {
    char token = 0;
    return read(descriptor_, &token, 1) == 1 ? std::optional(token) : std::nullopt;
}

void Jobserver::release(char token) const {
    const std::string_view byte(&token, 1);
    write_all(descriptor_, {&byte, 1});
}

Watcher::Watcher() : descriptor_(inotify_init1(IN_CLOEXEC | IN_NONBLOCK)) {}

Watcher::~Watcher() {
    close(descriptor_);
}

void Watcher::add(const std::string& folder) const {
    // If this fails, as on a network drive, the wait's time limit still finds changes.
    inotify_add_watch(descriptor_, folder.c_str(), IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE | IN_ATTRIB);
}

void Watcher::wait() const {
    constexpr int longest_ms = 1000;
    constexpr int quiet_ms = 10;
    pollfd events{descriptor_, POLLIN, 0};
    std::array<char, 4096> ignored{};
    for (int round = 0; round < longest_ms / quiet_ms && poll(&events, 1, round == 0 ? longest_ms : quiet_ms) > 0;
         ++round) {
        while (read(descriptor_, ignored.data(), ignored.size()) > 0) {
        }
    }
}

} // namespace animc::system
