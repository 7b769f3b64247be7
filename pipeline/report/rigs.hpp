#pragma once

#include "pipeline/inspect/pack_file.hpp"
#include "pipeline/system/workers.hpp"

#include <map>
#include <mutex>

namespace animc::report {

/// A skeleton to show a motion on.
struct Rig {
    animpack_asset skeleton = ANIMPACK_NONE;
    animpack_skeleton view{};
    bool is_guess = false;
};

/// For each track, the bone that it drives or ANIMPACK_NONE.
std::vector<std::uint32_t> bones_of(const animpack_motion& motion, const Rig& rig);

/// Gives a motion its own skeleton, or else those that its tracks fit best.
class Rigs {
public:
    /// Guesses come from `offered`, or from the whole pack if that is empty.
    Rigs(const PackFile& pack, std::span<const animpack_asset> offered, const Workers& workers);

    [[nodiscard]] std::vector<Rig> for_motion(animpack_asset asset) const;

private:
    struct Candidate {
        Rig rig;
        std::string_view name;
        std::size_t naming; // skeletons with the same ids and names fit the same motions
    };

    /// For each naming, how many of the tracks find no bone.
    [[nodiscard]] const std::vector<std::int64_t>& misses_of(const animpack_motion& motion) const;

    const PackFile& pack_;
    std::vector<Candidate> candidates_;
    std::size_t guess_count_ = 0;
    // Binding by name is slow, and most motions have the same tracks.
    mutable std::mutex mutex_;
    mutable std::map<std::string, std::vector<std::int64_t>> misses_by_tracks_;
};

} // namespace animc::report
