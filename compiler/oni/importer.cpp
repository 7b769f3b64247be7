#include "compiler/oni/importer.hpp"

#include "compiler/oni/extents.hpp"
#include "formats/common/encoding.hpp"

namespace animc::oni {
namespace {

/// Two keys can span any time, so the size of a file says nothing of the work that it asks for.
constexpr std::size_t most_frames = std::size_t{1} << 17U;

/// Without its end.
struct Frames {
    std::size_t start = 0, end = 0;
};

std::optional<Frames> frames_to_import(const Animation& animation, const Figure& figure, const Reporter& report) {
    const auto& [path, start, end] = *animation.imported;
    const double last_key = std::round(figure.last_key_seconds().value_or(0) * animation.frame_rate);
    if (last_key == 0) {
        report(Rule::oni_frame_count, path.at, "no bone in `{}` has a key after frame 0", path.value);
        return std::nullopt;
    }
    const auto available = static_cast<std::size_t>(std::min(last_key, 1e15));
    Frames frames{start.value, end.value == 0 ? available : end.value};
    if (frames.end > available) {
        report(Rule::outside_animation, end.at, "the last key is on frame {}, so the import ends there", available);
        frames.end = available;
    }
    if (frames.start >= available) {
        report(Rule::outside_animation, start.at, "the last key is on frame {}, so the import starts on 0", available);
        frames.start = 0;
    }
    if (frames.end <= frames.start || frames.end - frames.start > none) {
        report(Rule::oni_frame_count, path.at, "the import runs from frame {} to {}, and needs 1 to {} frames",
               frames.start, frames.end, none);
        return std::nullopt;
    }
    return frames;
}

void sample(const Figure& figure, const Frames& frames, Animation& animation) {
    const auto seconds = [&](std::size_t frame) { return static_cast<double>(frame) / animation.frame_rate; };
    animation.frame_count = frames.end - frames.start;
    for (std::size_t frame = frames.start; frame < frames.end; ++frame) {
        const glm::dvec3 position = figure.root_position(seconds(frame));
        const glm::vec3 velocity(figure.root_position(seconds(frame + 1)) - position);
        animation.heights.value.push_back(static_cast<float>(position.y));
        animation.velocities.push_back({velocity.x, velocity.z});
    }
    for (std::size_t bone = 0; bone < figure.bones().size(); ++bone) {
        for (std::size_t frame = frames.start; frame < frames.end; ++frame) {
            const glm::quat q(figure.rotation(bone, seconds(frame)));
            animation.keys.push_back({1, {q.x, q.y, q.z, q.w}});
        }
        animation.bone_ends.push_back({animation.keys.size(), animation.imported->path.at});
    }
}

} // namespace

std::optional<Body> Importer::body(const Located<std::string>& path) {
    const Figure* found = figure(path, collada::Detail::body);
    return found != nullptr ? std::optional(found->body(path.at)) : std::nullopt;
}

bool Importer::fill(Animation& animation) {
    const Figure* found = figure(animation.imported->path, collada::Detail::motion);
    const std::optional<Frames> frames =
        found != nullptr ? frames_to_import(animation, *found, compilation_.report) : std::nullopt;
    if (!frames || !afford(frames->end - frames->start, animation)) {
        return false;
    }
    sample(*found, *frames, animation);
    measure_extents(found->bones(), animation);
    return true;
}

const Figure* Importer::figure(const Located<std::string>& path, collada::Detail detail) {
    const std::optional<File> file = compilation_.require_file(compilation_.report, path.at, {&path.value, 1});
    if (!file) {
        return nullptr;
    }
    const auto [place, is_new] = figures_.try_emplace({file->path, detail});
    if (is_new) {
        compilation_.unit.parts.push_back(file->path);
        const Reporter report = compilation_.reporter_for(*file);
        std::optional<collada::Scene> scene = parse(
            report, [&](FormatErrors& /*errors*/) { return collada::parse(DecodedText(file->bytes).text(), detail); });
        if (scene) {
            for (const auto& [target, reason, at] : scene->idle_channels) {
                report(Rule::ignored_channel, at, "`{}` {}, so the channel is left out", target, reason);
            }
            place->second.emplace(std::move(*scene));
        }
    }
    return place->second ? &*place->second : nullptr;
}

bool Importer::afford(std::size_t frame_count, const Animation& animation) {
    frames_spent_ += frame_count;
    for (const Attack& attack : animation.attacks) {
        const std::size_t end = std::min<std::size_t>(attack.frames.last + 1U, frame_count);
        frames_spent_ += end - std::min<std::size_t>(attack.frames.first, end);
    }
    if (frames_spent_ > most_frames) {
        compilation_.report(Rule::over_limit, animation.imported->path.at,
                            "the file's imports and their attacks have more frames than the limit of {}", most_frames);
    }
    return frames_spent_ <= most_frames;
}

} // namespace animc::oni
