// Targets for damaged packs. An input is a pack whose blocks are not yet compressed and whose checksums do not count,
// so that a changed byte reaches the code that reads it.
#include "pipeline/cli/command.hpp"
#include "runtime/format/hash.hpp"
#include "runtime/reader/memory.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/support/every_call.hpp"

#include <sys/mman.h>
#include <unistd.h>
#include <zstd.h>

namespace animc::fuzz {
namespace {

using pack::BlockEntry;
using pack::Header;

std::uint64_t checksum(std::string_view bytes) {
    return pack::hash_bytes(std::as_bytes(std::span(bytes)));
}

std::string_view slice(std::string_view bytes, std::size_t offset, std::size_t size) {
    return bytes.substr(std::min(offset, bytes.size()), size);
}

std::string compressed(std::string_view block) {
    static const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    std::string frame(ZSTD_compressBound(block.size()), '\0');
    frame.resize(ZSTD_compressCCtx(context.get(), frame.data(), frame.size(), block.data(), block.size(), -5));
    return frame;
}

std::string decompressed(std::string_view frame) {
    std::string block(1 << 16, '\0');
    const std::size_t size = ZSTD_decompress(block.data(), block.size(), frame.data(), frame.size());
    block.resize(ZSTD_isError(size) != 0 ? 0 : size);
    return block;
}

/// Passes each zstd block through `recode`, and makes all sizes and checksums right. An entry whose checksum is odd
/// keeps its own offset and size.
std::string rewritten(std::string_view old, std::string (*recode)(std::string_view), bool seals) {
    constexpr std::size_t most_blocks = 64;
    if (old.size() < sizeof(Header)) {
        return std::string(old);
    }
    auto header = pack::load<Header>(reinterpret_cast<const std::byte*>(old.data()));
    std::string file(old.substr(0, std::max(sizeof header, sizeof header.frame + header.frame.size)));
    const std::size_t index_end = file.size();
    const std::size_t count =
        std::min({most_blocks, std::size_t{header.block_count}, (index_end - sizeof header) / sizeof(BlockEntry)});
    for (std::size_t at = sizeof header; at < sizeof header + count * sizeof(BlockEntry); at += sizeof(BlockEntry)) {
        auto entry = pack::load<BlockEntry>(reinterpret_cast<const std::byte*>(&file[at]));
        const std::string_view frame = slice(old, entry.offset, entry.frame_size);
        const std::size_t offset = file.size();
        file += entry.encoding == pack::Encoding::zstd ? recode(frame) : frame;
        if (!seals || entry.checksum % 2 == 0) {
            entry.offset = offset;
            entry.frame_size = to_u32(file.size() - offset);
        }
        entry.checksum = seals ? checksum(slice(file, entry.offset, entry.frame_size)) : 0;
        std::memcpy(&file[at], &entry, sizeof entry);
    }
    header.file_size = file.size();
    header.index_checksum = checksum(slice(file, sizeof header, index_end - sizeof header));
    header.header_checksum = checksum({reinterpret_cast<const char*>(&header), offsetof(Header, header_checksum)});
    std::memcpy(file.data(), &header, sizeof header);
    return file;
}

std::string sealed(std::string_view input) {
    return rewritten(input, compressed, true);
}

Seeds unsealed(const std::filesystem::path& fixture) {
    return fixture.extension() == ".animpack" ? Seeds{rewritten(contents(fixture), decompressed, false)} : Seeds{};
}

void attempt(const Command& command, const std::vector<std::string>& words) {
    try {
        command.run(parse_arguments(command, words));
    } catch (const Failure&) {
        // The command ends with its message.
    }
}

/// A file that the commands can open, without the disk.
class MemoryFile {
public:
    [[nodiscard]] std::string holding(std::string_view bytes) const {
        require(ftruncate(file_, 0) == 0 && pwrite(file_, bytes.data(), bytes.size(), 0) == std::ssize(bytes),
                "it is saved");
        return fmt::format("/proc/self/fd/{}", file_);
    }

private:
    int file_ = memfd_create("pack", 0);
};

/// The index's checksum is free to say which byte differs.
std::string with_one_change(std::string_view input) {
    std::string changed(input);
    if (input.size() >= sizeof(Header)) {
        changed[pack::load<Header>(reinterpret_cast<const std::byte*>(input.data())).index_checksum % input.size()] ^=
            1;
    }
    return changed;
}

void run_diff(std::string_view input) {
    static const MemoryFile old_file;
    static const MemoryFile new_file;
    attempt(diff_command(), {"-j1", "--format", input.size() % 2 == 0 ? "markdown" : "json",
                             old_file.holding(sealed(input)), new_file.holding(sealed(with_one_change(input)))});
}

void run_extract(std::string_view input) {
    static const MemoryFile file;
    const ScratchFolder scratch;
    const std::filesystem::path inner = scratch.path / "a/b";
    std::filesystem::create_directories(inner);
    attempt(extract_command(), {"-j1", file.holding(sealed(input)), "-o", inner / "out"});
    std::filesystem::remove_all(inner / "out");
    require(rmdir(inner.c_str()) == 0 && rmdir(inner.parent_path().c_str()) == 0 &&
                std::filesystem::is_empty(scratch.path),
            "nothing is written outside the folder");
}

void run_commands(std::string_view input) {
    static const MemoryFile file;
    const std::string bytes = sealed(input);
    const std::string path = file.holding(bytes);
    attempt(list_command(), {path});
    attempt(dump_command(), {path});
    attempt(frames_command(), {path, "--color"});
    attempt(frames_command(), {path, "--format", "json"});
    attempt(report_command(), {path, "-j1", "-o", "/dev/null"});
    for (const std::string& name : test::make_every_call(bytes, test::Reach::names).names) {
        attempt(sample_command(), {"--time", "0.1", "--", path, name});
        attempt(sample_command(), {"--ticks", "8", "--", path, name});
        attempt(throw_command(), {"--type", "ThrowForwardPunch", "--distance", "5", "--", path, name});
    }
}

} // namespace

std::vector<Target> pack_targets() {
    const auto call_all = [](std::string_view input) {
        test::make_every_call(sealed(input), test::Reach::many_assets);
    };
    return {{"pack", call_all, unsealed},
            {"commands", run_commands, unsealed},
            {"diff", run_diff, unsealed},
            {"extract", run_extract, unsealed}};
}

} // namespace animc::fuzz
