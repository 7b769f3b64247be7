// What one pack's last build left behind: its outcome, its units and its blocks. Each file is replaced whole by a
// rename and is sound by itself, so builds can share a folder without locks, and anything wrong with one only costs
// time.
#pragma once

#include "compiler/emit/emit.hpp"
#include "pipeline/cache/stamp.hpp"
#include "pipeline/cache/store.hpp"

namespace animc {

/// A compiled source, and all that it was compiled from.
struct CachedUnit {
    std::vector<Stamp> stamps; // the source's own first
    bool was_named = false;
    std::vector<std::string> partners; // the sources that may hold its obvious skeleton
    Unit unit;

    auto fields() { return std::tie(stamps, was_named, partners, unit); }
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
    [[nodiscard]] const KnownBlocks& blocks() const { return known_blocks_; }
    [[nodiscard]] std::string_view why_empty() const { return why_empty_; }

    /// Each is a source's path, and its archived CachedUnit.
    void save_units(std::span<const Store::Entry> entries) const;
    void save_blocks(std::span<const EncodedBlock> blocks) const;
    /// After saving: evicts old files, and has git ignore a folder that holds nothing else.
    void tidy() const;

private:
    std::string folder_, stem_;
    std::uint64_t units_seal_, outcome_seal_;
    Store units_, blocks_;
    KnownBlocks known_blocks_;
    std::string_view why_empty_;
};

} // namespace animc
