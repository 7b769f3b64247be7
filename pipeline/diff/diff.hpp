// What differs between two packs, in a designer's terms. docs/diff.md says what counts as the same.
#pragma once

#include "pipeline/inspect/pack_file.hpp"
#include "pipeline/system/workers.hpp"

namespace animc::diff {

struct Change {
    std::string place;    // such as "frames 2-4"; empty for the asset as a whole
    std::string field;    // empty if the place was added or removed
    std::string was, now; // empty for none
    std::string text;     // all of that as a phrase
};

using Changes = std::vector<Change>;

enum class Status : std::uint8_t { changed, renamed, added, removed };

struct AssetChange {
    Status status{};
    std::uint32_t kind = 0;
    std::string_view name, old_name; // these point into the packs; only a renamed asset has an old name
    Changes changes;
};

/// In the new pack's order, with what was removed last. Empty if the packs hold the same.
std::vector<AssetChange> compare(const PackFile& before, const PackFile& after, const Workers& workers);

/// A change that reads "field now, was was".
Change changed(std::string place, std::string_view field, std::string was, std::string now);

} // namespace animc::diff
