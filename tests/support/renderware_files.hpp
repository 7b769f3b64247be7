// Writes RenderWare models (.dff) and GTA animation packages (.ifp).
#pragma once

#include "formats/common/geometry.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace animc::test {

constexpr Affine moved_by(float x, float y, float z) {
    return {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {x, y, z}}};
}

/// Flags: 1 pops a parent, 2 pushes one.
struct DffNode {
    std::int32_t id = 0;
    std::uint32_t flags = 0;
};

struct DffFrame {
    std::string name;
    std::int32_t parent = -1;
    Affine local = moved_by(0, 0, 0);
    std::optional<std::int32_t> id; // none for a frame without HAnim
    std::vector<DffNode> nodes;     // the hierarchy that starts here
    bool named_in_user_data = false;
};

enum class SkinLayout : std::uint8_t { generic, old, playstation2, xbox, mobile };

/// A geometry of one triangle, and its atomic.
struct DffMesh {
    std::vector<Affine> inverse_binds; // none for no skin
    std::int32_t frame = 0;
    SkinLayout layout = SkinLayout::generic;
};

struct DffClump {
    std::vector<DffFrame> frames;
    std::vector<DffMesh> meshes;
    std::uint32_t stamp = 0x1803FFFF; // 3.6.0.3
};

std::string rw_chunk(std::uint32_t type, const std::string& payload, std::uint32_t stamp = DffClump{}.stamp);
/// Join several for a file of several clumps.
std::string dff_file(const DffClump& clump);

struct IfpKey {
    float seconds = 0;
    Quaternion rotation{0, 0, 0, 1}; // as it should play; the ANPK writer conjugates it
    Vector3 translation{};
};

struct IfpTrack {
    std::string name;
    std::int32_t bone_id = -1;
    std::vector<IfpKey> keys;
    bool translates = false;
    bool compressed = false; // ANP2 and ANP3: 16-bit keys
    bool scales = false;     // ANPK: KRTS
    bool linked = false;     // ANPK: the header of 48 bytes, which has no id
};

struct IfpClip {
    std::string name;
    std::vector<IfpTrack> tracks;
};

using IfpClips = std::vector<IfpClip>;

std::string anpk_file(const IfpClips& clips);
std::string anlf_file(const std::vector<IfpClips>& packages);
std::string anp2_file(const IfpClips& clips);
std::string anp3_file(const IfpClips& clips);

/// The sources of examples/cast/renderware: a skinned training dummy of five bones, and its moves.
DffClump dummy_model();
IfpClips dummy_moves();

} // namespace animc::test
