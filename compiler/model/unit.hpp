#pragma once

#include "compiler/model/content.hpp"
#include "compiler/model/diagnostic.hpp"
#include "formats/native/combat.hpp"

namespace animc {

using Reference = Located<std::string>;

struct Asset {
    std::string name;
    animpack_kind kind{};
    Span at;
    Content content;
};

/// A moveset as its source has it. Linking fills its asset.
struct Roster {
    struct Entry {
        Reference motion;
        std::uint16_t weight = 0;
    };

    std::size_t asset = 0;
    Reference parent; // empty for none
    std::vector<Entry> entries;
    bool tolerates_missing = false; // as Oni does
};

/// Where a throw's values are written, for what linking finds.
struct ThrowPlaces {
    std::size_t asset = 0;
    Span distance, variant, target_type;
    bool editable = false;
};

/// All that one source compiles to.
struct Unit {
    std::string path; // from the root
    std::vector<Asset> assets;
    std::vector<Roster> rosters;
    std::vector<ThrowPlaces> throws;
    std::vector<native::Combat> extensions; // for motions of any source
    std::vector<std::string> imports;       // sources that it brings into the build
    std::vector<std::string> parts;         // files that are part of it, and so no sources of their own
    std::optional<std::uint32_t> level;     // for Oni's level files, where a lower one's instances win
    bool is_source = true;                  // false for a file that was passed over
    bool guesses_skeleton = false;          // so its motions depend on which other sources there are
    Diagnostics diagnostics;
};

} // namespace animc
