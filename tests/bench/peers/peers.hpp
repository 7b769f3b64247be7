// Adapters to the libraries that are compiled into the benchmark. One exists only if the build was given its folder.
#pragma once

#include "tests/bench/bench.hpp"

#include <span>

namespace animc::bench {

inline constexpr bool has_ozz = !std::string_view(ANIMC_OZZ).empty();
inline constexpr bool has_acl = !std::string_view(ANIMC_ACL).empty();
inline constexpr bool has_librw = !std::string_view(ANIMC_LIBRW).empty();

using Pose = std::vector<animpack_transform>;

/// Samples the clips of one character.
class Sampler {
public:
    virtual ~Sampler() = default;
    /// One whole local pose, in the library's own layout.
    virtual void sample(std::size_t clip, float seconds) = 0;
    /// Copies the last sample over the bones that it covers.
    virtual void copy_to(Pose& pose) const = 0;
};

/// A glTF character, and what the libraries need to know of it.
struct Character {
    struct Clip {
        std::string name;
        float seconds = 0;
        std::vector<float> key_times;
    };

    fs::path file;
    float units_per_metre = 1;
    std::vector<Clip> clips; // those that last some time
    bool has_other_clips = false;
    animpack_skeleton skeleton{};
    Sampler* exact = nullptr; // at the source's precision

    [[nodiscard]] float tolerance() const { return 0.001F * units_per_metre; }
    [[nodiscard]] float shell() const { return 0.1F * units_per_metre; }
};

class SkeletalPeer : public Sampler {
public:
    std::string name;
    std::size_t joint_count = 0;
    Words clip_bytes; // as the library saves them

    /// Makes a clip ready to sample, from its bytes.
    virtual void load(std::size_t clip) = 0;
    [[nodiscard]] virtual std::size_t loaded_bytes() const = 0;
};

/// The gltf2ozz command that fills a folder, and a sampler of what it wrote.
Words ozz_import_command(const Character& character, const fs::path& folder);
std::unique_ptr<SkeletalPeer> open_ozz(const Character& character, const fs::path& folder);

std::unique_ptr<SkeletalPeer> compress_with_acl(const Character& character);

/// Reads the first clump of a DFF, and attaches its hierarchy. False if librw refuses it.
bool read_with_librw(std::span<char> bytes);

} // namespace animc::bench
