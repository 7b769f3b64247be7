#include "pipeline/report/rigs.hpp"

#include <animpack.hpp>
#include <fmt/core.h>

#include <atomic>

namespace animc::report {
namespace {

// Each guess has poses of its own, so a large pack can afford only the best.
constexpr std::size_t guesses_for_few_motions = 3;
constexpr std::size_t few_motions = 300;

std::string naming_of(const animpack_skeleton& skeleton) {
    std::string naming;
    for (const animpack_bone& bone : runtime::bones(skeleton)) {
        naming += fmt::format("{} {}\n", bone.id, runtime::text(skeleton, bone.name));
    }
    return naming;
}

/// In whole words and folders.
std::int64_t common_start(std::string_view a, std::string_view b) {
    const std::string_view common(a.begin(), std::ranges::mismatch(a, b).in1);
    return static_cast<std::int64_t>(common.find_last_of("/_-. ") + 1);
}

} // namespace

std::vector<std::uint32_t> bones_of(const animpack_motion& motion, const Rig& rig) {
    std::vector<std::uint32_t> bones(motion.track_count);
    if (rig.is_guess) {
        animpack_bind(&motion, &rig.view, bones.data());
    } else {
        std::ranges::transform(runtime::tracks(motion), bones.begin(), &animpack_track::bone);
    }
    return bones;
}

Rigs::Rigs(const PackFile& pack, std::span<const animpack_asset> offered, const Workers& workers) : pack_(pack) {
    std::map<std::string, std::size_t> namings;
    for (const animpack_asset asset : pack.select({})) {
        const animpack_info info = pack.describe(asset);
        if (info.kind == ANIMPACK_SKELETON && (offered.empty() || std::ranges::count(offered, asset) > 0)) {
            const Rig rig{asset, pack.get(animpack_get_skeleton, asset), true};
            candidates_.push_back({rig, info.name, namings.emplace(naming_of(rig.view), namings.size()).first->second});
        }
    }
    std::atomic<std::size_t> unbound = 0;
    workers.for_each(pack.asset_count(), [&](std::size_t index) {
        const auto asset = static_cast<animpack_asset>(index);
        if (pack.describe(asset).kind == ANIMPACK_MOTION &&
            pack.get(animpack_get_motion, asset).skeleton == ANIMPACK_NONE) {
            ++unbound;
        }
    });
    guess_count_ = !offered.empty() ? offered.size() : unbound <= few_motions ? guesses_for_few_motions : 1;
}

const std::vector<std::int64_t>& Rigs::misses_of(const animpack_motion& motion) const {
    std::string tracks;
    for (const animpack_track& track : runtime::tracks(motion)) {
        tracks += fmt::format("{} {} {}\n", track.bone_id, track.usual_id, runtime::text(motion, track.name));
    }
    const std::scoped_lock lock(mutex_);
    std::vector<std::int64_t>& misses = misses_by_tracks_[tracks];
    for (const Candidate& candidate : candidates_) {
        if (candidate.naming == misses.size()) {
            misses.push_back(std::ranges::count(bones_of(motion, candidate.rig), ANIMPACK_NONE));
        }
    }
    return misses;
}

std::vector<Rig> Rigs::for_motion(animpack_asset asset) const {
    const animpack_motion motion = pack_.get(animpack_get_motion, asset);
    if (motion.skeleton != ANIMPACK_NONE) {
        return {{motion.skeleton, pack_.get(animpack_get_skeleton, motion.skeleton)}};
    }
    const std::string_view name = pack_.describe(asset).name;
    const std::vector<std::int64_t>& misses = misses_of(motion);
    // The most tracks bound, then the nearest name, then the fewest bones left still.
    std::vector<std::pair<std::array<std::int64_t, 3>, const Candidate*>> ranking;
    for (const Candidate& candidate : candidates_) {
        if (const std::int64_t missed = misses[candidate.naming]; missed * 2 < motion.track_count) {
            ranking.push_back(
                {{missed, -common_start(name, candidate.name), candidate.rig.view.bone_count}, &candidate});
        }
    }
    std::ranges::sort(ranking);
    std::vector<Rig> rigs;
    for (const auto& [rank, candidate] : std::span(ranking).first(std::min(guess_count_, ranking.size()))) {
        rigs.push_back(candidate->rig);
    }
    return rigs;
}

} // namespace animc::report
