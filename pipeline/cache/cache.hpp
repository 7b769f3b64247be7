// What one pack's last build left behind. It is three files: the outcome, the units and blocks, and those of them
// that have changed since, so that a small edit writes little. Each is replaced whole by a rename and is sound by
// itself, so builds can share a folder without locks, and anything wrong with a file only costs time.
#pragma once

#include "compiler/emit/emit.hpp"
#include "pipeline/cache/sealed_file.hpp"
#include "pipeline/cache/stamp.hpp"

#include <unordered_map>

namespace animc {

inline constexpr std::string_view damaged_cache = "the cache was damaged";

/// A compiled source, and all that it was compiled from.
struct CachedUnit {
    std::vector<Stamp> stamps; // the source's own first
    bool was_named = false;
    std::string_view unit; // archived

    auto fields() { return std::tie(stamps, was_named, unit); }
};

/// The outcome of a build that succeeded, which a build that finds the same inputs can simply repeat.
struct Outcome {
    std::string paths; // of its inputs, each ending in NUL
    std::vector<Fingerprint> inputs;
    std::uint64_t pack_hash = 0, pack_size = 0, asset_count = 0, source_count = 0, warning_count = 0;
    std::string report;

    auto fields() {
        return std::tie(paths, inputs, pack_hash, pack_size, asset_count, source_count, warning_count, report);
    }

    void add_input(const Stamp& stamp);
    /// Calls `visit` with each input's path and type.
    void each_input(const std::function<void(std::string_view, system::FileType)>& visit) const;
    Stamper::State check_inputs(const Stamper& stamper, const Workers& workers);
};

class Cache {
public:
    /// `settings` covers all that changes how sources compile, and `request` the rest of what was asked for.
    Cache(std::string folder, std::string_view pack_name, std::string_view settings, std::string_view request);

    [[nodiscard]] std::optional<Outcome> load_outcome() const;
    void save_outcome(const Outcome& outcome) const;

    /// Afterwards `find`, `blocks` and `why_empty` answer.
    void load_units();
    [[nodiscard]] const std::string_view* find(std::string_view source) const;
    [[nodiscard]] const KnownBlocks& blocks() const { return blocks_; }
    [[nodiscard]] std::string_view why_empty() const { return why_empty_; }

    using Entry = std::pair<std::string_view, std::string_view>; // a source's path, and its archived CachedUnit
    /// Without new blocks, as after a failed build, the old ones are kept.
    void save_units(std::span<const Entry> entries, std::span<const EncodedBlock> blocks) const;

private:
    void save(const std::string& path, std::uint64_t seal, std::string_view content) const;
    void evict() const;
    std::string_view load_layer(const std::string& path, std::optional<SealedFile>& file);

    std::string folder_, units_path_, outcome_path_;
    std::uint64_t units_seal_, outcome_seal_;
    std::optional<SealedFile> base_, changes_;
    bool base_is_own_ = false;
    std::vector<Digest> base_blocks_; // in order
    std::unordered_map<std::string_view, std::string_view> units_;
    KnownBlocks blocks_;
    std::string_view why_empty_;
};

} // namespace animc
