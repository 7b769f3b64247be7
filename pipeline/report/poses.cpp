#include "pipeline/report/poses.hpp"

#include "pipeline/inspect/frame_data.hpp"
#include "pipeline/output/terminal.hpp"

#include <animpack.hpp>

#include <cmath>

namespace animc::report {
namespace {

using Point = std::array<float, 3>;

/// A skeleton as points: its joints, then a tip for each last bone, without which a fist or a head would not show.
class Figure {
public:
    explicit Figure(const animpack_skeleton& skeleton) : skeleton_(skeleton), model_(skeleton.bone_count) {
        std::vector<bool> has_child(skeleton.bone_count);
        for (const animpack_bone& bone : runtime::bones(skeleton)) {
            if (bone.parent >= 0) {
                has_child[static_cast<std::size_t>(bone.parent)] = true;
            }
        }
        for (std::uint32_t bone = 0; bone < skeleton.bone_count; ++bone) {
            if (!has_child[bone] && skeleton.bones[bone].parent >= 0) {
                tipped_.push_back(bone);
            }
        }
    }

    [[nodiscard]] const std::vector<std::uint32_t>& tipped() const { return tipped_; }

    void add_pose(const animpack_transform* local, const Point& travel) {
        animpack_model_matrices(&skeleton_, local, model_.data());
        for (animpack_matrix& matrix : model_) {
            std::ranges::transform(matrix.columns[3], travel, matrix.columns[3], std::plus());
            points_.push_back(std::to_array(matrix.columns[3]));
        }
        // No file gives a last bone's length. Bones of one rig lie along the same axis, so it goes on as its parent.
        constexpr float tip_share = 0.35F;
        for (const std::uint32_t bone : tipped_) {
            const auto& [x, y, z, origin] = model_[bone].columns;
            const auto& along = skeleton_.rest[bone].translation;
            Point& tip = points_.emplace_back();
            for (std::size_t axis = 0; axis < tip.size(); ++axis) {
                tip[axis] = origin[axis] + tip_share * (x[axis] * along[0] + y[axis] * along[1] + z[axis] * along[2]);
            }
        }
    }

    void write(Parts& parts, Json& json) const {
        const float unit = this->unit();
        json.field("unit", unit).field("part", parts.add(encoded(unit)));
    }

private:
    [[nodiscard]] std::size_t point_count() const { return model_.size() + tipped_.size(); }

    /// Finer than a pixel, when the figure fills the screen.
    [[nodiscard]] float unit() const {
        float size = 0;
        for (const Point& point : std::span(points_).first(std::min(points_.size(), point_count()))) {
            const Point& middle = points_[model_.size() / 2];
            size = std::max(size, std::hypot(point[0] - middle[0], point[1] - middle[1], point[2] - middle[2]));
        }
        return std::isnormal(size / 1024) ? size / 1024 : 1.0F / 1024;
    }

    /// For each coordinate of each point, its changes of speed over time, as zigzag varints. Most fit in a few bits.
    [[nodiscard]] std::string encoded(float unit) const {
        constexpr float most = 1U << 27U;
        std::string bytes;
        bytes.reserve(points_.size() * 4);
        for (std::size_t channel = 0; channel < point_count() * 3; ++channel) {
            std::int32_t position = 0;
            std::int32_t speed = 0;
            for (std::size_t index = channel / 3; index < points_.size(); index += point_count()) {
                const float units = points_[index][channel % 3] / unit;
                const auto next = static_cast<std::int32_t>(std::abs(units) < most ? std::lrint(units) : 0);
                const std::int32_t change = next - position - speed;
                speed = index < point_count() ? 0 : next - position;
                position = next;
                auto zigzag = static_cast<std::uint32_t>(change < 0 ? -2 * change - 1 : 2 * change);
                for (; zigzag >= 128; zigzag /= 128) {
                    bytes += static_cast<char>(zigzag % 128 + 128);
                }
                bytes += static_cast<char>(zigzag);
            }
        }
        return bytes;
    }

    animpack_skeleton skeleton_;
    std::vector<std::uint32_t> tipped_;
    std::vector<animpack_matrix> model_;
    std::vector<Point> points_;
};

/// Only RenderWare has HAnim's flags.
bool is_renderware(const animpack_skeleton& skeleton) {
    return std::ranges::any_of(runtime::bones(skeleton),
                               [](const animpack_bone& bone) { return (bone.flags & ~ANIMPACK_ID_IS_NODE) != 0; });
}

/// A pack does not say which way is up. Skins are glTF's or RenderWare's, and other figures are taller than deep.
std::string_view up_at_rest(const animpack_skeleton& skeleton) {
    const bool is_gltf = (skeleton.bones[0].flags & ANIMPACK_ID_IS_NODE) != 0;
    if (is_gltf || (skeleton.inverse_binds != nullptr && !is_renderware(skeleton))) {
        return "Y";
    }
    const auto extent = [&skeleton](std::size_t axis) {
        const auto along = [axis](const animpack_bone& bone) { return bone.position[axis]; };
        const auto extremes = std::ranges::minmax(runtime::bones(skeleton), {}, along);
        return along(extremes.max) - along(extremes.min);
    };
    return extent(2) > 2 * extent(1) ? "Z" : "Y";
}

std::string_view up_in_motion(const animpack_motion& motion, const animpack_skeleton& skeleton) {
    return motion.oni != nullptr ? "Y" : is_renderware(skeleton) ? "Z" : up_at_rest(skeleton);
}

/// Every tick of an Oni motion and 30 a second of others, or fewer if it is very large; and wherever its state changes.
std::vector<std::uint64_t> sample_ticks(const animpack_timeline& timeline, const Playback& playback,
                                        std::span<const Rig> rigs) {
    std::uint32_t most_bones = 250;
    for (const Rig& rig : rigs) {
        most_bones = std::max(most_bones, rig.view.bone_count);
    }
    const std::size_t most_samples = std::max(1U, 3600 * 250 / most_bones);
    const auto end = static_cast<double>(playback.end);
    const bool ticks_are_frames = unit_of(timeline.tick_seconds) == TimeUnit::ticks;
    const double spacing = std::max(ticks_are_frames ? 1 : 1000 / 30.0, end / static_cast<double>(most_samples));
    std::vector<std::uint64_t> ticks;
    for (int sample = 0; std::round(sample * spacing) < end; ++sample) {
        ticks.push_back(static_cast<std::uint64_t>(std::round(sample * spacing)));
    }
    for (const Step& step : std::span(playback.steps).first(std::min(playback.steps.size(), most_samples))) {
        ticks.push_back(step.at);
    }
    std::ranges::sort(ticks);
    ticks.erase(std::unique(ticks.begin(), ticks.end()), ticks.end());
    return ticks;
}

} // namespace

void write_skeleton(const PackFile& pack, animpack_asset asset, Parts& parts, Json& json) {
    const animpack_skeleton skeleton = pack.get(animpack_get_skeleton, asset);
    json.objects_field("bones", runtime::bones(skeleton), [&](const animpack_bone& bone) {
        json.field("name", printable(runtime::text(skeleton, bone.name))).field("id", bone.id);
        json.field("parent", bone.parent);
    });
    Figure figure(skeleton);
    figure.add_pose(skeleton.rest, {});
    json.field("up", up_at_rest(skeleton));
    json.field("tipped", figure.tipped()).object_field("rest", [&] { figure.write(parts, json); });
}

void write_poses(const animpack_timeline& timeline, const Playback& playback, std::span<const Rig> rigs, Parts& parts,
                 Json& json) {
    const animpack_motion& motion = timeline.as.motion;
    const std::vector<std::uint64_t> ticks = sample_ticks(timeline, playback, rigs);
    json.field("samples", ticks);
    json.objects_field("rigs", rigs, [&](const Rig& rig) {
        const std::vector<std::uint32_t> bones = bones_of(motion, rig);
        std::vector<animpack_transform> tracks(motion.track_count);
        std::vector<animpack_transform> local(rig.view.rest, rig.view.rest + rig.view.bone_count);
        Figure figure(rig.view);
        for (const std::uint64_t tick : ticks) {
            const double seconds = static_cast<double>(tick) * timeline.tick_seconds;
            if (rig.is_guess) {
                animpack_sample_tracks(&motion, seconds, tracks.data());
                animpack_apply_tracks(&motion, tracks.data(), bones.data(), local.data());
            } else {
                animpack_sample_pose(&motion, seconds, local.data());
            }
            Point travel{};
            animpack_root_motion(&motion, 0, seconds, travel.data());
            figure.add_pose(local.data(), travel);
        }
        json.field("up", up_in_motion(motion, rig.view));
        json.field("skeleton", rig.skeleton).field("guess", rig.is_guess).field("trackBones", [&] {
            json.list(bones, [&](std::uint32_t bone) { json.value(static_cast<std::int32_t>(bone)); });
        });
        figure.write(parts, json);
    });
}

} // namespace animc::report
