#include "compiler/codec/pose_error.hpp"

namespace animc::codec {
namespace {

using Vector = std::array<Float4, 3>;
using Matrix = std::array<Vector, 4>;

Float4 larger(Float4 a, Float4 b) {
    return simde_mm_max_ps(a, b);
}

Float4 root(Float4 square) {
    return simde_mm_sqrt_ps(square);
}

float largest_of(Float4 values) {
    return std::max({values[0], values[1], values[2], values[3]});
}

Float4 dot(const Vector& a, const Vector& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

Vector minus(const Vector& a, const Vector& b) {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

Float4 apart(const Vector& a, const Vector& b) {
    return root(dot(minus(a, b), minus(a, b)));
}

Float4 least_size(const Vector& v) {
    return simde_mm_min_ps(pack::absolute(v[0]), simde_mm_min_ps(pack::absolute(v[1]), pack::absolute(v[2])));
}

/// One bone's transform at four times.
struct Transforms {
    Vector axis, translation, scale; // `axis` and `w` are the rotation
    Float4 w;

    [[gnu::always_inline]] Transforms(const animpack_transform* first, std::size_t stride) {
        const auto columns_at = [&](std::size_t offset) {
            const auto row = [&](std::size_t lane) {
                return pack::load4(reinterpret_cast<const std::byte*>(first + lane * stride) + offset);
            };
            std::array rows{row(0), row(1), row(2), row(3)};
            SIMDE_MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
            return rows;
        };
        const auto rotation = columns_at(0);
        const auto middle = columns_at(offsetof(animpack_transform, translation));
        const auto last = columns_at(sizeof(animpack_transform) - sizeof(Float4));
        axis = {rotation[0], rotation[1], rotation[2]};
        w = rotation[3];
        translation = {middle[0], middle[1], middle[2]};
        scale = {last[1], last[2], last[3]};
    }

    [[nodiscard, gnu::always_inline]] Matrix matrix() const {
        const auto [x, y, z] = axis;
        const Vector twice{x + x, y + y, z + z};
        const auto column = [](Float4 a, Float4 b, Float4 c, Float4 size) {
            return Vector{a * size, b * size, c * size};
        };
        return {
            column(1 - y * twice[1] - z * twice[2], x * twice[1] + w * twice[2], x * twice[2] - w * twice[1], scale[0]),
            column(x * twice[1] - w * twice[2], 1 - x * twice[0] - z * twice[2], y * twice[2] + w * twice[0], scale[1]),
            column(x * twice[2] + w * twice[1], y * twice[2] - w * twice[0], 1 - x * twice[0] - y * twice[1], scale[2]),
            translation};
    }
};

/// Nearly the angle between them, whatever their signs.
Float4 turn_between(const Transforms& a, const Transforms& b) {
    const Float4 sign = dot(a.axis, b.axis) + a.w * b.w < 0 ? Float4{} - 1 : Float4{} + 1;
    const Vector axes = minus(a.axis, {b.axis[0] * sign, b.axis[1] * sign, b.axis[2] * sign});
    return 2 * root(dot(axes, axes) + (a.w - b.w * sign) * (a.w - b.w * sign));
}

[[gnu::always_inline]] inline Matrix composed(const Matrix& outer, const Matrix& inner) {
    const auto turned = [&outer](const Vector& v) {
        const auto row = [&](std::size_t n) { return outer[0][n] * v[0] + outer[1][n] * v[1] + outer[2][n] * v[2]; };
        return Vector{row(0), row(1), row(2)};
    };
    const Vector offset = turned(inner[3]);
    return {turned(inner[0]), turned(inner[1]), turned(inner[2]),
            Vector{offset[0] + outer[3][0], offset[1] + outer[3][1], offset[2] + outer[3][2]}};
}

/// At least how far apart the two take any point within the shell. What the axes' difference D can stretch a vector by
/// is bounded by the root of the Frobenius norm of D'D.
Float4 error_between(const Matrix& source, const Matrix& coded, Float4 scale, float shell) {
    const Vector x = minus(source[0], coded[0]);
    const Vector y = minus(source[1], coded[1]);
    const Vector z = minus(source[2], coded[2]);
    const Float4 per_square = 1 / (scale * scale);
    const Vector squares{dot(x, x) * per_square, dot(y, y) * per_square, dot(z, z) * per_square};
    const Vector mixed{dot(x, y) * per_square, dot(y, z) * per_square, dot(z, x) * per_square};
    return apart(source[3], coded[3]) + shell * root(root(dot(squares, squares) + 2 * dot(mixed, mixed)));
}

using Sampler = void (*)(const animpack_motion*, double, animpack_transform*);

/// Fills the last poses of `poses`, after moving the very last to the front.
void sample(Sampler sampler, const animpack_motion& motion, std::span<const float> times, std::size_t count,
            std::span<animpack_transform> poses) {
    if (poses.size() > times.size() * count) {
        std::ranges::copy(poses.last(count), poses.begin());
    }
    animpack_transform* pose = poses.last(times.size() * count).data();
    for (const float time : times) {
        sampler(&motion, time, pose);
        pose += count;
    }
}

} // namespace

PoseError::PoseError(const Playable& source, const Playable& coded, const Rig& rig, const Leverage& leverage,
                     float shell)
    : source_(*source.motion()), coded_(*coded.motion()), rig_(rig), leverage_(leverage), sizes_(leverage.sizes()),
      shell_(shell), source_bones_((lanes + 1) * sizes_.size()), coded_bones_(lanes * sizes_.size()),
      source_model_(sizes_.size()), coded_model_(sizes_.size()), least_scales_(sizes_.size()), turns_(sizes_.size()),
      worst_of_bones_(sizes_.size()) {
    lone_tracks_.reserve(rig.tracks.size());
    for (std::uint32_t track = 0; track < rig.tracks.size(); ++track) {
        if (rig.tracks[track].bone == ANIMPACK_NONE) {
            lone_tracks_.push_back(track);
        }
    }
    if (!lone_tracks_.empty()) {
        source_tracks_.resize((lanes + 1) * rig.tracks.size());
        coded_tracks_.resize(lanes * rig.tracks.size());
        worst_of_lone_.resize(rig.tracks.size());
    }
}

std::vector<Reading> PoseError::read(std::span<const float> times, Turns turns) {
    std::vector<Reading> readings(times.size() + lanes);
    for (std::size_t first = 0; first < times.size(); first += lanes) {
        std::array<float, lanes> batch{};
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            batch[lane] = times[std::min(first + lane, times.size() - 1)];
        }
        const std::span<Reading, lanes> part = std::span(readings).subspan(first).first<lanes>();
        if (!sizes_.empty()) {
            read_bones(batch, turns, part);
        }
        if (!lone_tracks_.empty()) {
            read_lone_tracks(batch, part);
        }
    }
    readings.resize(times.size());
    return readings;
}

void PoseError::read_bones(std::span<const float, lanes> times, Turns turns, std::span<Reading, lanes> readings) {
    const std::size_t count = sizes_.size();
    sample(animpack_sample_pose, source_, times, count, source_bones_);
    sample(animpack_sample_pose, coded_, times, count, coded_bones_);
    Float4 worst{};
    for (std::size_t bone = 0; bone < count; ++bone) {
        const Parent parent = rig_.parent_of(bone);
        const auto place = [&](const Transforms& local, std::vector<Matrix>& model) {
            model[bone] = parent ? composed(model[*parent], local.matrix()) : local.matrix();
        };
        const Transforms source(&source_bones_[count + bone], count);
        place(source, source_model_);
        place(Transforms(&coded_bones_[bone], count), coded_model_);
        // Under shear no axis need be as short as the way in which the bone is squashed most.
        least_scales_[bone] = least_size(source.scale) * (parent ? least_scales_[*parent] : Float4{} + 1);
        const Float4 error = error_between(source_model_[bone], coded_model_[bone],
                                           sizes_[bone].shell_scale(least_scales_[bone]), shell_);
        worst_of_bones_[bone] = larger(error, worst_of_bones_[bone]);
        worst = larger(error, worst);
    }
    const Float4 turn = turns == Turns::measured ? chain_turns() : Float4{};
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        readings[lane] = {worst[lane], turn[lane]};
    }
}

/// Sliding and growing change the levers as turning does, so they count by their share of the reach.
Float4 PoseError::chain_turns() {
    const std::size_t count = sizes_.size();
    Float4 most{};
    for (std::size_t bone = 0; bone < count; ++bone) {
        const Parent parent = rig_.parent_of(bone);
        const Transforms before(&source_bones_[bone], count);
        const Transforms now(&source_bones_[count + bone], count);
        const Float4 size = root(dot(now.scale, now.scale) + dot(before.scale, before.scale) + 1e-12F);
        turns_[bone] = turn_between(before, now) + 2 * apart(before.scale, now.scale) / size;
        if (parent) {
            turns_[bone] += turns_[*parent] + apart(before.translation, now.translation) / sizes_[*parent].reach;
        }
        most = larger(turns_[bone], most);
    }
    return most;
}

void PoseError::read_lone_tracks(std::span<const float, lanes> times, std::span<Reading, lanes> readings) {
    const std::size_t count = rig_.tracks.size();
    sample(animpack_sample_tracks, source_, times, count, source_tracks_);
    sample(animpack_sample_tracks, coded_, times, count, coded_tracks_);
    Float4 worst{};
    Float4 turn{};
    for (const std::uint32_t track : lone_tracks_) {
        const Transforms source(&source_tracks_[count + track], count);
        const Transforms coded(&coded_tracks_[track], count);
        Float4 error = turn_between(source, coded) * leverage_.lone_lever(track);
        if (rig_.tracks[track].channels != ANIMPACK_ROTATES) {
            error = larger(error, larger(apart(source.scale, coded.scale) * leverage_.lone_lever(track),
                                         apart(source.translation, coded.translation) / lone_translation_share));
        }
        worst_of_lone_[track] = larger(error, worst_of_lone_[track]);
        worst = larger(error, worst);
        turn = larger(turn_between(Transforms(&source_tracks_[track], count), source), turn);
    }
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        readings[lane].error = std::max(readings[lane].error, worst[lane]);
        readings[lane].lone_turn = turn[lane];
    }
}

std::vector<float> PoseError::worst_by_track() const {
    std::vector<float> below(sizes_.size());
    for (std::size_t bone = below.size(); bone-- > 0;) {
        below[bone] = std::max(below[bone], largest_of(worst_of_bones_[bone]));
        if (const Parent parent = rig_.parent_of(bone)) {
            below[*parent] = std::max(below[*parent], below[bone]);
        }
    }
    std::vector<float> worst(rig_.tracks.size());
    for (std::size_t track = 0; track < worst.size(); ++track) {
        const std::uint32_t bone = rig_.tracks[track].bone;
        worst[track] = bone == ANIMPACK_NONE ? largest_of(worst_of_lone_[track]) : below[bone];
    }
    return worst;
}

} // namespace animc::codec
