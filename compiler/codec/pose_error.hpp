// Compares two versions of a motion at single moments.
#pragma once

#include "compiler/codec/budget.hpp"
#include "compiler/codec/playable.hpp"

namespace animc::codec {

/// The error at one time, and how much the source's pose changed since the time before.
struct Reading {
    float error = 0;
    float chain_turn = 0; // summed along the chain where that is most, in radians
    float lone_turn = 0;  // of a track that drives no bone
};

class PoseError {
public:
    PoseError(const Playable& source, const Playable& coded, const Rig& rig, const Leverage& leverage, float shell);

    enum class Turns : bool { skipped, measured };
    std::vector<Reading> read(std::span<const float> times, Turns turns);

    /// For each track, the largest error so far that it can have had a part in.
    [[nodiscard]] std::vector<float> worst_by_track() const;

private:
    static constexpr std::size_t lanes = 4; // times that are measured at once
    using Poses = std::vector<animpack_transform>;
    using Matrix = std::array<std::array<Float4, 3>, 4>; // by columns, with a time in each lane

    void read_bones(std::span<const float, lanes> times, Turns turns, std::span<Reading, lanes> readings);
    void read_lone_tracks(std::span<const float, lanes> times, std::span<Reading, lanes> readings);
    [[nodiscard]] Float4 chain_turns();

    const animpack_motion &source_, &coded_;
    const Rig& rig_;
    const Leverage& leverage_;
    std::span<const BoneSize> sizes_;
    float shell_;
    std::vector<std::uint32_t> lone_tracks_;
    // Each holds a pose for each lane, and the source's hold the one before those too.
    Poses source_bones_, coded_bones_, source_tracks_, coded_tracks_;
    std::vector<Matrix> source_model_, coded_model_;
    std::vector<Float4> least_scales_, turns_, worst_of_bones_, worst_of_lone_;
};

} // namespace animc::codec
