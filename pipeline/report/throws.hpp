#pragma once

#include "pipeline/inspect/pack_file.hpp"
#include "pipeline/output/json.hpp"
#include "pipeline/system/workers.hpp"

#include <map>

namespace animc::report {

/// The bands of every moveset, in each situation that changes them.
class ThrowCharts {
public:
    struct Situation {
        animpack_throw_query query;
        std::vector<animpack_throw_band> bands;
    };

    ThrowCharts(const PackFile& pack, const Workers& workers);

    /// The motion that a throw is paired with, in the moveset that lists it if it plays there; else ANIMPACK_NONE.
    [[nodiscard]] animpack_asset victim_of(animpack_asset motion) const;

    void write_counts(animpack_asset moveset, Json& json) const;
    void write_moveset(animpack_asset moveset, Json& json) const;
    void write_victim(animpack_asset motion, Json& json) const;

private:
    const PackFile& pack_;
    std::vector<std::vector<Situation>> charts_; // by asset
    std::map<animpack_asset, animpack_throw_band> pairs_;
};

} // namespace animc::report
