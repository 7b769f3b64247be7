// The pipeline's system calls all lie in this folder. Failures are std::system_error, with the path in the message.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

namespace animc::system {

enum class FileType : std::uint8_t { missing, regular, folder, other };

/// All that changes when a file does, even if its size and modification time are put back.
struct Signature {
    std::uint64_t device = 0, inode = 0, size = 0;
    std::int64_t modified_ns = 0, changed_ns = 0;

    bool operator==(const Signature&) const = default;
};

struct Status {
    FileType type = FileType::missing;
    Signature signature;
};

/// An open folder, so that many paths below it are quick to look up.
class Folder {
public:
    explicit Folder(const std::string& path);
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    [[nodiscard]] Status status(const char* path) const;

private:
    int descriptor_;
};

/// Follows links.
Status status(const std::string& path);
std::int64_t now_ns();

/// A file's bytes. They are copied, not mapped, because an editor may truncate a source at any moment.
struct FileBytes {
    std::unique_ptr<char[]> data; // NOLINT(modernize-avoid-c-arrays)
    std::size_t size = 0;
    Signature signature; // from before the read

    [[nodiscard]] std::string_view view() const { return {data.get(), size}; }
};

inline constexpr std::size_t largest_source = std::size_t{1} << 30U;

FileBytes read_file(const std::string& path, std::size_t limit = largest_source);

struct Entry {
    std::string name;
    FileType type; // of what a link leads to
    bool may_be_link;
};

/// In name order, without hidden entries.
std::vector<Entry> list_folder(const std::string& path);

enum class Durability : std::uint8_t {
    disposable, // may be missing for a moment, and replaces whatever has its name
    rebuildable,
    precious // is on the disk before it replaces the old one
};

/// Writes beside the file and renames, so that readers see the old content or the new. Keeps the mode and, if it may,
/// the owner. Writes through a link, refuses a read-only file, and makes missing folders.
void replace_file(const std::string& path, std::span<const std::string_view> pieces, Durability durability);
inline void replace_file(const std::string& path, std::string_view bytes,
                         Durability durability = Durability::rebuildable) {
    replace_file(path, {&bytes, 1}, durability);
}
/// Removes what a process left that was killed while it replaced this file. Replacing the file does so too.
void remove_litter(const std::string& path);
/// Makes a new file, and the folders above it, without following a link or replacing anything. The parts of `path` must
/// be plain names.
void create_below(const std::string& folder, std::string_view path, std::string_view bytes);
void touch(const std::string& path);

enum class Stream : std::uint8_t { output = 1, error = 2 };
bool is_terminal(Stream stream);
void write(Stream stream, std::string_view text);

/// The linker's hash of the running program, which tells one build of a version from another.
std::string_view build_id();
unsigned available_cores();
/// Linux tends to queue a new thread behind its parent, for longer than a small job takes.
void move_to_another_core(std::jthread& thread);
/// Sets up the allocator and signals. Call it first.
void prepare_process();

enum class HugePages : bool { once_grown, at_once };
/// For the calling thread's heap. Page faults otherwise take a quarter of a small check and a third of a large build.
void prefer_huge_pages(HugePages when);

/// Never frees the object. The end of the process does that in one step, where a large build would take thousands.
template <typename Object> void leave_to_exit(std::unique_ptr<Object> object) {
    [[maybe_unused]] static Object* volatile reachable = nullptr; // so that a leak checker passes over it
    reachable = object.release();
}

} // namespace animc::system
