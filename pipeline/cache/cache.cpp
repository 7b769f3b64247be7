#include "pipeline/cache/cache.hpp"

#include "pipeline/cache/archive.hpp"

#include <zstd.h>

#include <atomic>
#include <filesystem>

namespace animc {
namespace {

constexpr std::string_view units_extension = ".animc-units";
constexpr std::string_view changes_suffix = "-changes";
constexpr std::string_view outcome_extension = ".animc-outcome";

/// Units and blocks on their way into one file.
struct Layer {
    std::vector<Cache::Entry> entries;
    std::vector<const EncodedBlock*> blocks;
    std::size_t size = 0;

    void add(const Cache::Entry& entry) {
        entries.push_back(entry);
        size += entry.first.size() + entry.second.size() + 2 * sizeof size;
    }

    void add(const EncodedBlock& block) {
        blocks.push_back(&block);
        size += block.frame.size() + sizeof block;
    }

    [[nodiscard]] std::string bytes() const {
        std::string content;
        content.reserve(size + 2 * sizeof size);
        archive::write(content, entries);
        archive::write(content, blocks.size());
        for (const EncodedBlock* block : blocks) {
            archive::write(content, *block);
        }
        return content;
    }
};

struct CacheFile {
    std::string path;
    system::Signature signature;
};

/// Only animc's own, since the folder may be anyone's. The newest come first.
std::vector<CacheFile> files_in(const std::string& folder) {
    std::vector<CacheFile> files;
    for (const system::Entry& entry : system::list_folder(folder)) {
        if (entry.name.find(units_extension) != std::string::npos || entry.name.ends_with(outcome_extension)) {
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
    : folder_(std::move(folder)) {
    const std::string stem = fmt::format("{}/{:016x}", folder_, hash_of(pack_name));
    units_path_ = stem + std::string(units_extension);
    outcome_path_ = stem + std::string(outcome_extension);
    // The program's own time and size stand for its version between releases too.
    const system::Signature program = system::program_signature();
    units_seal_ = hash_of(archive::to_bytes(std::string_view(ANIMC_VERSION), program.size, program.modified_ns,
                                            ZSTD_versionNumber(), settings));
    outcome_seal_ = hash_of(archive::to_bytes(units_seal_, request));
}

std::optional<Outcome> Cache::load_outcome() const {
    if (system::status(outcome_path_).type != system::FileType::regular) {
        return std::nullopt;
    }
    try {
        if (const std::optional<SealedFile> file = read_sealed(outcome_path_); file && file->seal == outcome_seal_) {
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
    save(outcome_path_, outcome_seal_, archive::to_bytes(outcome));
}

void Cache::load_units() {
    why_empty_ = "the cache is empty";
    if (system::status(folder_).type != system::FileType::folder) {
        return;
    }
    try {
        // A pack that is built for the first time may share sources with the last one built.
        const std::vector<CacheFile> files = files_in(folder_);
        auto file = std::ranges::find(files, units_path_, &CacheFile::path);
        if (file == files.end()) {
            file = std::ranges::find_if(files,
                                        [](const CacheFile& other) { return other.path.ends_with(units_extension); });
        }
        if (file == files.end()) {
            return;
        }
        why_empty_ = load_layer(file->path, base_);
        if (why_empty_.empty()) {
            base_is_own_ = file->path == units_path_;
            base_blocks_.reserve(blocks_.size());
            std::ranges::transform(blocks_, std::back_inserter(base_blocks_), &KnownBlocks::value_type::first);
            if (const std::string changes = file->path + std::string(changes_suffix);
                std::ranges::count(files, changes, &CacheFile::path) > 0) {
                load_layer(changes, changes_);
            }
        }
    } catch (const std::runtime_error&) {
        why_empty_ = "the cache cannot be read";
    }
}

/// Returns why it cannot be used, if it cannot.
std::string_view Cache::load_layer(const std::string& path, std::optional<SealedFile>& file) {
    file = read_sealed(path);
    if (!file || file->seal != units_seal_) {
        return file ? "the settings or animc itself changed" : damaged_cache;
    }
    std::vector<Entry> entries;
    std::vector<EncodedBlock> blocks;
    if (!archive::from_bytes(file->content, entries, blocks)) {
        return damaged_cache;
    }
    units_.reserve(entries.size());
    for (const auto& [source, unit] : entries) {
        units_[source] = unit;
    }
    for (EncodedBlock& block : blocks) {
        blocks_.emplace(Digest(block.key), std::move(block));
    }
    return "";
}

const std::string_view* Cache::find(std::string_view source) const {
    const auto found = units_.find(source);
    return found == units_.end() ? nullptr : &found->second;
}

void Cache::save_units(std::span<const Entry> entries, std::span<const EncodedBlock> blocks) const {
    Layer all;
    Layer changes;
    for (const Entry& entry : entries) {
        all.add(entry);
        const std::less<> before;
        const char* stored = entry.second.data();
        if (!base_is_own_ || before(stored, base_->content.data()) ||
            !before(stored, std::to_address(base_->content.end()))) {
            changes.add(entry);
        }
    }
    const auto add_block = [&](const EncodedBlock& block) {
        all.add(block);
        if (!std::ranges::binary_search(base_blocks_, block.key)) {
            changes.add(block);
        }
    };
    std::ranges::for_each(blocks, add_block);
    if (blocks.empty()) {
        std::ranges::for_each(blocks_, add_block, &KnownBlocks::value_type::second);
    }
    const std::string changes_path = units_path_ + std::string(changes_suffix);
    if (base_is_own_ && changes.size < base_->content.size() / 8 && all.size > base_->content.size() / 2) {
        system::remove_litter(units_path_);
        save(changes_path, units_seal_, changes.bytes());
    } else {
        std::error_code ignored;
        std::filesystem::remove(changes_path, ignored);
        system::remove_litter(changes_path);
        save(units_path_, units_seal_, all.bytes());
    }
    evict();
}

void Cache::save(const std::string& path, std::uint64_t seal, std::string_view content) const {
    try {
        if (system::status(folder_).type == system::FileType::missing || system::list_folder(folder_).empty()) {
            if (const std::string ignore = folder_ + "/.gitignore";
                system::status(ignore).type == system::FileType::missing) {
                system::replace_file(ignore, "*\n");
            }
        }
        write_sealed(path, seal, content, system::Durability::disposable);
    } catch (const std::system_error&) {
        // The pack is right without a cache.
    }
}

void Cache::evict() const {
    constexpr std::uint64_t most_bytes = std::uint64_t{1} << 30U;
    constexpr std::size_t most_files = 256;
    try {
        std::uint64_t bytes = 0;
        std::size_t count = 0;
        for (const CacheFile& file : files_in(folder_)) {
            bytes += file.signature.size;
            if ((++count > most_files || bytes > most_bytes) && !file.path.starts_with(units_path_)) {
                std::filesystem::remove(file.path);
            }
        }
    } catch (const std::system_error&) {
        // The next build tries again.
    }
}

} // namespace animc
