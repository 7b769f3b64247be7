#include "tests/bench/peers/peers.hpp"

#include <acl/compression/compress.h>
#include <acl/compression/track_array.h>
#include <acl/compression/transform_error_metrics.h>
#include <acl/core/ansi_allocator.h>
#include <acl/decompression/decompress.h>

#include <algorithm>
#include <cmath>

namespace animc::bench {
namespace {

rtm::qvvf to_rtm(const animpack_transform& transform) {
    return rtm::qvv_set(rtm::quat_normalize(rtm::quat_load(transform.rotation)),
                        rtm::vector_load3(transform.translation), rtm::vector_load3(transform.scale));
}

/// ACL takes uniform samples. This is the first usual rate that meets every key, or else one near 30 a second.
float sample_rate(const Character::Clip& clip) {
    for (const float rate : {30.0F, 24.0F, 25.0F, 60.0F}) {
        const auto is_met = [rate](float time) { return std::abs(time * rate - std::round(time * rate)) < 0.01F; };
        if (is_met(clip.seconds) && std::ranges::all_of(clip.key_times, is_met)) {
            return rate;
        }
    }
    return std::ceil(clip.seconds * 30) / clip.seconds;
}

std::string compress(const Character& character, std::size_t clip) {
    acl::ansi_allocator allocator;
    const float rate = sample_rate(character.clips[clip]);
    const auto sample_count = static_cast<std::uint32_t>(std::lround(character.clips[clip].seconds * rate)) + 1;
    acl::track_array_qvvf tracks(allocator, character.skeleton.bone_count);
    for (std::uint32_t bone = 0; bone < character.skeleton.bone_count; ++bone) {
        acl::track_desc_transformf description;
        description.output_index = bone;
        description.parent_index = static_cast<std::uint32_t>(character.skeleton.bones[bone].parent);
        description.precision = character.tolerance();
        description.shell_distance = character.shell();
        description.default_value = to_rtm(character.skeleton.rest[bone]);
        tracks[bone] = acl::track_qvvf::make_reserve(description, allocator, sample_count, rate);
    }
    Pose pose(character.skeleton.bone_count);
    for (std::uint32_t sample = 0; sample < sample_count; ++sample) {
        character.exact->sample(clip, static_cast<float>(sample) / rate);
        character.exact->copy_to(pose);
        for (std::uint32_t bone = 0; bone < pose.size(); ++bone) {
            tracks[bone][sample] = to_rtm(pose[bone]);
        }
    }
    acl::qvvf_transform_error_metric metric;
    acl::compression_settings settings = acl::get_default_compression_settings();
    settings.error_metric = &metric;
    acl::output_stats stats;
    acl::compressed_tracks* compressed = nullptr;
    if (const acl::error_result result = acl::compress_track_list(allocator, tracks, settings, compressed, stats);
        result.any()) {
        throw std::runtime_error(std::string("ACL refuses a clip: ") + result.c_str());
    }
    std::string bytes(reinterpret_cast<const char*>(compressed), compressed->get_size());
    allocator.deallocate(compressed, bytes.size());
    return bytes;
}

/// Writes every bone, and takes what a clip leaves out from the rest pose.
struct PoseWriter : acl::track_writer {
    rtm::qvvf* pose;
    const rtm::qvvf* rest;

    static constexpr auto get_default_rotation_mode() { return acl::default_sub_track_mode::variable; }
    static constexpr auto get_default_translation_mode() { return acl::default_sub_track_mode::variable; }
    static constexpr auto get_default_scale_mode() { return acl::default_sub_track_mode::variable; }
    [[nodiscard]] rtm::quatf get_variable_default_rotation(std::uint32_t bone) const { return rest[bone].rotation; }
    [[nodiscard]] rtm::vector4f get_variable_default_translation(std::uint32_t bone) const {
        return rest[bone].translation;
    }
    [[nodiscard]] rtm::vector4f get_variable_default_scale(std::uint32_t bone) const { return rest[bone].scale; }
    void write_rotation(std::uint32_t bone, rtm::quatf value) const { pose[bone].rotation = value; }
    void write_translation(std::uint32_t bone, rtm::vector4f value) const { pose[bone].translation = value; }
    void write_scale(std::uint32_t bone, rtm::vector4f value) const { pose[bone].scale = value; }
};

class Acl final : public SkeletalPeer {
public:
    explicit Acl(const Character& character) : pose_(character.skeleton.bone_count) {
        name = "ACL";
        joint_count = pose_.size();
        for (std::uint32_t bone = 0; bone < joint_count; ++bone) {
            rest_.push_back(to_rtm(character.skeleton.rest[bone]));
        }
        for (std::size_t clip = 0; clip < character.clips.size(); ++clip) {
            clip_bytes.push_back(compress(character, clip));
        }
    }

    /// It reads its bytes in place.
    void load(std::size_t /*clip*/) override { bound_clip_ = SIZE_MAX; }

    [[nodiscard]] std::size_t loaded_bytes() const override {
        std::size_t bytes = 0;
        for (const std::string& clip : clip_bytes) {
            bytes += clip.size();
        }
        return bytes;
    }

    void sample(std::size_t clip, float seconds) override {
        if (bound_clip_ != clip) {
            context_.initialize(*reinterpret_cast<const acl::compressed_tracks*>(clip_bytes[clip].data()));
            bound_clip_ = clip;
        }
        context_.seek(seconds, acl::sample_rounding_policy::none);
        PoseWriter writer{{}, pose_.data(), rest_.data()};
        context_.decompress_tracks(writer);
    }

    void copy_to(Pose& pose) const override {
        for (std::size_t bone = 0; bone < pose_.size(); ++bone) {
            rtm::quat_store(pose_[bone].rotation, pose[bone].rotation);
            rtm::vector_store3(pose_[bone].translation, pose[bone].translation);
            rtm::vector_store3(pose_[bone].scale, pose[bone].scale);
        }
    }

private:
    acl::decompression_context<acl::default_transform_decompression_settings> context_;
    std::size_t bound_clip_ = SIZE_MAX;
    std::vector<rtm::qvvf> pose_, rest_;
};

} // namespace

std::unique_ptr<SkeletalPeer> compress_with_acl(const Character& character) {
    return std::make_unique<Acl>(character);
}

} // namespace animc::bench
