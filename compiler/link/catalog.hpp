#pragma once

#include "compiler/model/hash_index.hpp"
#include "compiler/model/speller.hpp"
#include "compiler/model/unit.hpp"

#include <map>
#include <unordered_map>

namespace animc {

/// Every asset of a build, numbered as in the pack. It points into the units.
class Catalog {
public:
    /// Reports names that two sources claim, and keeps the first.
    Catalog(std::span<Unit> units, Diagnostics& diagnostics);

    [[nodiscard]] std::span<Asset* const> assets() const { return assets_; }
    [[nodiscard]] Asset& operator[](animpack_asset number) const { return *assets_[number]; }

    /// ANIMPACK_NONE if there is none, or if another source's asset took its name.
    [[nodiscard]] animpack_asset number_of(const Asset& asset) const;
    [[nodiscard]] animpack_asset find(std::string_view name, animpack_kind kind) const;

    /// "; did you mean ...?" among the assets of a kind.
    [[nodiscard]] std::string suggest(std::string_view name, animpack_kind kind) const;

private:
    [[nodiscard]] std::optional<animpack_asset> named(std::string_view name, std::uint64_t hash) const;

    std::vector<Asset*> assets_;
    HashIndex by_name_;
    mutable std::map<animpack_kind, std::vector<std::string_view>> names_by_kind_; // filled by the first mistake
    mutable Speller speller_;
};

} // namespace animc
