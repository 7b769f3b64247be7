#include "tests/bench/peers/peers.hpp"

#include <nlohmann/json.hpp>
#include <ozz/animation/runtime/animation.h>
#include <ozz/animation/runtime/sampling_job.h>
#include <ozz/animation/runtime/skeleton.h>
#include <ozz/base/io/archive.h>
#include <ozz/base/io/stream.h>
#include <ozz/base/maths/soa_transform.h>

#include <array>
#include <cstring>

namespace animc::bench {
namespace {

template <typename Object> void deserialise(std::string_view bytes, Object& object) {
    ozz::io::MemoryStream stream;
    stream.Write(bytes.data(), bytes.size());
    stream.Seek(0, ozz::io::Stream::kSet);
    ozz::io::IArchive archive(&stream);
    archive >> object;
}

class Ozz final : public SkeletalPeer {
public:
    Ozz(const Character& character, const fs::path& folder) : animations_(character.clips.size()) {
        ozz::animation::Skeleton skeleton;
        deserialise(read(folder / "skeleton"), skeleton);
        name = "ozz";
        joint_count = static_cast<std::size_t>(skeleton.num_joints());
        context_.Resize(skeleton.num_joints());
        pose_.resize(static_cast<std::size_t>(skeleton.num_soa_joints()));
        for (const char* joint : skeleton.joint_names()) {
            bones_.push_back(animpack_bone_by_name(&character.skeleton, joint));
        }
        for (const Character::Clip& clip : character.clips) {
            // gltf2ozz numbers the clips that have no name.
            const fs::path named = folder / (clip.name + ".ozz");
            clip_bytes.push_back(
                read(fs::exists(named) ? named : folder / ("animation_" + std::to_string(clip_bytes.size()) + ".ozz")));
            load(clip_bytes.size() - 1);
        }
    }

    void load(std::size_t clip) override {
        deserialise(clip_bytes[clip], animations_[clip]);
        context_.Invalidate();
    }

    [[nodiscard]] std::size_t loaded_bytes() const override {
        std::size_t bytes = 0;
        for (const ozz::animation::Animation& animation : animations_) {
            bytes += animation.size();
        }
        return bytes;
    }

    void sample(std::size_t clip, float seconds) override {
        ozz::animation::SamplingJob job;
        job.animation = &animations_[clip];
        job.context = &context_;
        job.ratio = seconds / job.animation->duration();
        job.output = {pose_.data(), pose_.size()};
        if (!job.Run()) {
            throw std::runtime_error("ozz refuses to sample");
        }
    }

    void copy_to(Pose& pose) const override {
        for (std::size_t joint = 0; joint < bones_.size(); ++joint) {
            if (bones_[joint] != ANIMPACK_NONE) {
                // Translation, rotation and scale, for four joints at a time.
                std::array<std::array<float, 4>, 10> lanes{};
                std::memcpy(lanes.data(), &pose_[joint / 4], sizeof lanes);
                const auto at = [&](std::size_t lane) { return lanes[lane][joint % 4]; };
                pose[bones_[joint]] = {{at(3), at(4), at(5), at(6)}, {at(0), at(1), at(2)}, {at(7), at(8), at(9)}};
            }
        }
    }

private:
    std::vector<ozz::animation::Animation> animations_;
    ozz::animation::SamplingJob::Context context_;
    std::vector<ozz::math::SoaTransform> pose_;
    std::vector<std::uint32_t> bones_;
};

} // namespace

Words ozz_import_command(const Character& character, const fs::path& folder) {
    nlohmann::json config{{"skeleton", {{"filename", folder / "skeleton"}}}};
    const auto add = [&](const std::string& clip) {
        config["animations"].push_back(
            {{"clip", clip},
             {"filename", folder / "*.ozz"},
             {"optimization_settings", {{"tolerance", character.tolerance()}, {"distance", character.shell()}}}});
    };
    // It stops at a clip of no length, so where there are some the others must be named.
    if (character.has_other_clips) {
        for (const Character::Clip& clip : character.clips) {
            add(clip.name);
        }
    } else {
        add("*");
    }
    return {ANIMC_OZZ "/bin/tools/gltf2ozz", "--file=" + character.file.string(), "--config=" + config.dump()};
}

std::unique_ptr<SkeletalPeer> open_ozz(const Character& character, const fs::path& folder) {
    return std::make_unique<Ozz>(character, folder);
}

} // namespace animc::bench
