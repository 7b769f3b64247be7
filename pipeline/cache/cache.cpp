#include "pipeline/cache/cache.hpp"

#include "pipeline/cache/archive.hpp"

#include <zstd.h>

#include <atomic>
#include <filesystem>

namespace animc {
namespace {

const char* const units_extension = ".animc-units";
const char* const blocks_extension = ".animc-blocks";
const char* const outcome_extension = ".animc-outcome";

void try_to(const std::function<void()>& change) {
    try {
        change();
    } catch (const std::system_error&) {
        // The pack is right without a cache.
    }
}

using BlockKey = std::array<std::uint64_t, 3>; // a block's digest, and its decoded size

struct CacheFile {
    std::string path;
    system::Signature signature;
};

/// Only animc's own, since the folder may be anyone's. The newest come first.
std::vector<CacheFile> files_in(const std::string& folder) {
    std::vector<CacheFile> files;
    for (const system::Entry& entry : system::list_folder(folder)) {
        if (entry.name.find(units_extension) != std::string::npos ||
            entry.name.find(blocks_extension) != std::string::npos || entry.name.ends_with(outcome_extension)) {
            const std::string path = fmt::format("{}/{}", folder, entry.name);
            files.push_back({path, system::status(path).signature});
        }
    }
    std::ranges::sort(files, std::greater(), [](const CacheFile& file) { return file.signature.modified_ns; });
    return files;
}

} // namespace

void Outcome::add_input(const Stamp& stamp) {
    paths.append(stamp.path).push_back('\0');
    inputs.push_back(stamp.seen);
}

void Outcome::each_input(const std::function<void(std::string_view, system::FileType)>& visit) const {
    const char* next = paths.c_str();
    for (const Fingerprint& input : inputs) {
        const std::string_view path(next);
        visit(path, static_cast<system::FileType>(input.type));
        next += path.size() + 1;
    }
}

Stamper::State Outcome::check_inputs(const Stamper& stamper, const Workers& workers) {
    std::vector<const char*> names;
    names.reserve(inputs.size());
    each_input([&names](std::string_view path, system::FileType) { names.push_back(path.data()); });
    std::atomic<bool> changed = false;
    std::atomic<bool> refreshed = false;
    constexpr std::size_t batch = 128; // Fewer are not worth a thread.
    workers.for_each((inputs.size() + batch - 1) / batch, [&](std::size_t number) {
        for (std::size_t index = number * batch; index < std::min((number + 1) * batch, inputs.size()) && !changed;
             ++index) {
            if (const Stamper::State state = stamper.check(names[index], inputs[index]);
                state != Stamper::State::same) {
                (state == Stamper::State::changed ? changed : refreshed) = true;
            }
        }
    });
    return changed ? Stamper::State::changed : refreshed ? Stamper::State::refreshed : Stamper::State::same;
}

Cache::Cache(std::string folder, std::string_view pack_name, std::string_view settings, std::string_view request)
    : folder_(std::move(folder)), stem_(fmt::format("{}/{:016x}", folder_, hash_of(pack_name))),
      units_seal_(seal_for(archive::to_bytes(ZSTD_versionNumber(), settings))),
      outcome_seal_(hash_of(archive::to_bytes(units_seal_, request))), units_(stem_ + units_extension, units_seal_),
      blocks_(stem_ + blocks_extension, units_seal_) {}

std::optional<Outcome> Cache::load_outcome() const {
    const std::string path = stem_ + outcome_extension;
    if (system::status(path).type != system::FileType::regular) {
        return std::nullopt;
    }
    try {
        if (const std::optional<SealedFile> file = read_sealed(path); file && file->seal == outcome_seal_) {
            if (Outcome outcome; archive::from_bytes(file->content, outcome) &&
                                 std::ranges::count(outcome.paths, '\0') == std::ssize(outcome.inputs)) {
                return outcome;
            }
        }
    } catch (const std::runtime_error&) {
        // Another build has evicted it.
    }
    return std::nullopt;
}

void Cache::save_outcome(const Outcome& outcome) const {
    try_to([&] {
        write_sealed(stem_ + outcome_extension, outcome_seal_, archive::to_bytes(outcome),
                     system::Durability::disposable);
    });
}

void Cache::load_units() {
    why_empty_ = "the cache is empty";
    if (system::status(folder_).type != system::FileType::folder) {
        return;
    }
    std::vector<CacheFile> files;
    try_to([&] { files = files_in(folder_); });
    // A pack that is built for the first time may share sources with the last one built.
    auto file = std::ranges::find(files, stem_ + units_extension, &CacheFile::path);
    if (file == files.end()) {
        file =
            std::ranges::find_if(files, [](const CacheFile& other) { return other.path.ends_with(units_extension); });
    }
    if (file == files.end() || !(why_empty_ = units_.load(file->path)).empty()) {
        return;
    }
    blocks_.load(std::filesystem::path(file->path).replace_extension(blocks_extension));
    for (const auto& [key, frame] : blocks_.entries()) {
        if (key.size() == sizeof(BlockKey)) {
            const auto [high, low, decoded_size] = ByteReader(key, "a key").read<BlockKey>();
            known_blocks_[{high, low}] = {std::string(frame), to_u32(decoded_size), {high, low}};
        }
    }
}

const std::string_view* Cache::find(std::string_view source) const {
    const auto found = units_.entries().find(source);
    return found == units_.entries().end() ? nullptr : &found->second;
}

void Cache::save_units(std::span<const Store::Entry> entries) const {
    try_to([&] { units_.save(entries); });
}

void Cache::save_blocks(std::span<const EncodedBlock> blocks) const {
    std::vector<std::string> keys;
    keys.reserve(blocks.size());
    std::vector<Store::Entry> entries;
    for (const EncodedBlock& block : blocks) {
        keys.push_back(archive::to_bytes(BlockKey{block.key.first, block.key.second, block.decoded_size}));
        entries.emplace_back(keys.back(), block.frame);
    }
    try_to([&] { blocks_.save(entries); });
}

void Cache::tidy() const {
    constexpr std::uint64_t most_bytes = std::uint64_t{1} << 30U;
    constexpr std::size_t most_files = 256;
    try_to([this] {
        const std::vector<CacheFile> files = files_in(folder_);
        if (const std::string ignore = folder_ + "/.gitignore";
            system::status(ignore).type == system::FileType::missing &&
            system::list_folder(folder_).size() == files.size()) {
            system::replace_file(ignore, "*\n");
        }
        std::uint64_t bytes = 0;
        std::size_t count = 0;
        for (const CacheFile& file : files) {
            bytes += file.signature.size;
            if ((++count > most_files || bytes > most_bytes) && !file.path.starts_with(stem_)) {
                std::filesystem::remove(file.path);
            }
        }
    });
}

} // namespace animc
