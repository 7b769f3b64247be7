#include "tests/support/renderware_files.hpp"

#include "tests/support/packed.hpp"

#include <limits>
#include <numbers>

namespace animc::test {
namespace {

using std::int32_t;
using std::uint32_t;
using std::uint8_t;

class ClumpWriter {
public:
    explicit ClumpWriter(const DffClump& clump)
        : clump_(clump),
          version_(clump.stamp <= 0xFFFF ? clump.stamp * 256
                                         : 0x30000 + (clump.stamp >> 22U) * 256 + (clump.stamp >> 16U & 63U)) {}

    [[nodiscard]] std::string bytes() const {
        const auto mesh_count = count_of<int32_t>(clump_.meshes);
        const bool lists_geometry = version_ >= 0x30400;
        std::string geometries = structure(packed(mesh_count));
        std::string atomics;
        int32_t index = 0;
        for (const DffMesh& mesh : clump_.meshes) {
            geometries += geometry(mesh);
            atomics +=
                chunk(0x14, lists_geometry ? structure(packed(mesh.frame, index++, 5, 0)) + extension("")
                                           : structure(packed(mesh.frame, 5, 0)) + geometry(mesh) + extension(""));
        }
        return chunk(0x10, structure(version_ > 0x33000 ? packed(mesh_count, 0, 0) : packed(mesh_count)) +
                               frame_list() + (lists_geometry ? chunk(0x1A, geometries) : "") + atomics +
                               extension(""));
    }

private:
    static constexpr int32_t vertex_count = 3;

    [[nodiscard]] std::string chunk(uint32_t type, const std::string& payload) const {
        return rw_chunk(type, payload, clump_.stamp);
    }
    [[nodiscard]] std::string structure(const std::string& payload) const { return chunk(1, payload); }
    [[nodiscard]] std::string extension(const std::string& payload) const { return chunk(3, payload); }

    [[nodiscard]] std::string frame_list() const {
        std::string frames = packed(count_of<int32_t>(clump_.frames));
        std::string extensions;
        for (const DffFrame& frame : clump_.frames) {
            frames += packed(frame.local, frame.parent, 0);
            extensions += extension(hanim(frame) + name(frame));
        }
        return chunk(0x0E, structure(frames) + extensions);
    }

    [[nodiscard]] std::string name(const DffFrame& frame) const {
        if (frame.named_in_user_data) {
            const auto text = [](const std::string& value) {
                return packed(count_of<int32_t>(value) + 1) + value + '\0';
            };
            return chunk(0x11F, packed(1) + text("name") + packed(3, 1) + text(frame.name));
        }
        return frame.name.empty() ? "" : chunk(0x0253F2FE, frame.name);
    }

    [[nodiscard]] std::string hanim(const DffFrame& frame) const {
        if (!frame.id) {
            return "";
        }
        std::string payload = packed(0x100, *frame.id, count_of<int32_t>(frame.nodes));
        payload += frame.nodes.empty() ? "" : packed(0, 36);
        int32_t index = 0;
        for (const DffNode& node : frame.nodes) {
            payload += packed(node.id, index++, node.flags);
        }
        return chunk(0x11E, payload);
    }

    [[nodiscard]] std::string geometry(const DffMesh& mesh) const {
        const bool is_native = mesh.layout != SkinLayout::generic && mesh.layout != SkinLayout::old;
        const std::string lighting = packed(Vector3{1, 1, 1});
        const std::string sphere = packed(Vector3{0, 0, 1}, 1.2F);
        std::string data = packed(is_native ? 0x01000002 : 2, 1, vertex_count, 1);
        data += version_ < 0x34000 ? lighting : "";
        data += is_native ? sphere + packed(0, 0)
                          : packed(std::array<std::uint16_t, 4>{1, 0, 0, 2}) + sphere +
                                packed(1, 0, Vector3{-0.5F, 0, 0}, Vector3{0.5F, 0, 0}, Vector3{0, 0, 2});
        const std::string material = chunk(7, structure(packed(0, 0xFFFFFFFFU, 0, 0) + lighting) + extension(""));
        return chunk(0x0F, structure(data) + chunk(8, structure(packed(1, -1)) + material) +
                               extension(mesh.inverse_binds.empty() ? "" : chunk(0x116, skin(mesh))));
    }

    /// Every vertex follows the first bone.
    [[nodiscard]] std::string skin(const DffMesh& mesh) const {
        std::string matrices;
        for (const Affine& matrix : mesh.inverse_binds) {
            matrices += mesh.layout == SkinLayout::old ? packed(0xDEADDEADU) : "";
            for (const Vector3& row : matrix) {
                // Real files leave any junk in the fourth column.
                matrices += packed(row, std::numeric_limits<float>::quiet_NaN());
            }
        }
        const std::array<float, 4> weights{1, 0, 0, 0};
        const std::string vertices = packed(0, 0, 0, weights, weights, weights);
        const auto bones = count_of<uint8_t>(mesh.inverse_binds);
        const std::string used_bones = packed(std::array<uint8_t, 5>{bones, 1, 1, 0, 0});
        const std::string no_splits = packed(0, 0, 0);
        constexpr int32_t stride = 2;
        switch (mesh.layout) {
        case SkinLayout::old: return packed(int32_t{bones}) + vertices + matrices;
        case SkinLayout::playstation2:
            return structure(packed(4) + used_bones + matrices + packed(0, 0, 0, 0) + no_splits);
        case SkinLayout::mobile: return structure(packed(2, int32_t{bones}) + matrices);
        case SkinLayout::xbox:
            return structure(packed(5, int32_t{bones}) + std::string(2048, '\0') + packed(1, 1, 0, stride) +
                             std::string(std::size_t{vertex_count} * stride, '\0') + matrices + no_splits);
        default: return used_bones + vertices + matrices + no_splits;
        }
    }

    const DffClump& clump_;
    uint32_t version_;
};

std::string section(const std::string& tag, const std::string& payload) {
    return tag + packed(count_of<uint32_t>(payload)) + fixed_field(payload, (payload.size() + 3) / 4 * 4);
}

std::string anpk_track(const IfpTrack& track) {
    const auto key_count = count_of<int32_t>(track.keys);
    const std::string header = fixed_field(track.name, 28) + packed(key_count, 0, key_count - 1) +
                               (track.linked ? packed(1, 2) : packed(track.bone_id));
    std::string keys;
    for (const IfpKey& key : track.keys) {
        const auto [x, y, z, w] = key.rotation;
        keys += packed(-x, -y, -z, w) + (track.translates || track.scales ? packed(key.translation) : "") +
                (track.scales ? packed(Vector3{1, 1, 1}) : "") + packed(key.seconds);
    }
    const std::string tag = track.scales ? "KRTS" : track.translates ? "KRT0" : "KR00";
    return section("CPAN", section("ANIM", header) + (keys.empty() ? "" : section(tag, keys)));
}

template <std::size_t Count> std::string scalars(const std::array<float, Count>& values, bool compressed, float one) {
    std::string bytes;
    for (const float value : values) {
        bytes += compressed ? packed(static_cast<std::int16_t>(std::lround(value * one))) : packed(value);
    }
    return bytes;
}

std::string flat_package(const std::string& tag, const IfpClips& clips) {
    constexpr std::size_t name_size = 24;
    std::string bytes = fixed_field("moves", name_size) + packed(count_of<int32_t>(clips));
    for (const IfpClip& clip : clips) {
        std::string tracks;
        uint32_t key_bytes = 0;
        for (const IfpTrack& track : clip.tracks) {
            std::string keys;
            for (const IfpKey& key : track.keys) {
                keys += scalars(key.rotation, track.compressed, 4096) +
                        scalars(std::array{key.seconds}, track.compressed, 60) +
                        (track.translates ? scalars(key.translation, track.compressed, 1024) : "");
            }
            const int32_t key_type = (track.compressed ? 3 : 1) + (track.translates ? 1 : 0);
            tracks += fixed_field(track.name, name_size) +
                      packed(key_type, count_of<int32_t>(track.keys), track.bone_id) + keys;
            key_bytes += count_of<uint32_t>(keys);
        }
        const int32_t flags = std::ranges::any_of(clip.tracks, &IfpTrack::compressed) ? 1 : 0;
        bytes += fixed_field(clip.name, name_size) + packed(count_of<int32_t>(clip.tracks)) +
                 (tag == "ANP3" ? packed(key_bytes, flags) : "") + tracks;
    }
    return tag + packed(count_of<uint32_t>(bytes)) + bytes;
}

Quaternion about_z(float degrees) {
    const float half = degrees * std::numbers::pi_v<float> / 360;
    return {0, 0, std::sin(half), std::cos(half)};
}

} // namespace

std::string rw_chunk(uint32_t type, const std::string& payload, uint32_t stamp) {
    return packed(type, count_of<uint32_t>(payload), stamp) + payload;
}

std::string dff_file(const DffClump& clump) {
    return ClumpWriter(clump).bytes();
}

std::string anpk_file(const IfpClips& clips) {
    std::string bytes = section("INFO", packed(count_of<int32_t>(clips)) + "moves" + '\0');
    for (const IfpClip& clip : clips) {
        std::string tracks = section("INFO", packed(count_of<int32_t>(clip.tracks), 0));
        for (const IfpTrack& track : clip.tracks) {
            tracks += anpk_track(track);
        }
        bytes += section("NAME", clip.name + '\0') + section("DGAN", tracks);
    }
    return section("ANPK", bytes);
}

std::string anlf_file(const std::vector<IfpClips>& packages) {
    std::string bytes = packed(count_of<int32_t>(packages));
    for (const IfpClips& clips : packages) {
        bytes += anpk_file(clips);
    }
    return section("ANLF", bytes);
}

std::string anp2_file(const IfpClips& clips) {
    return flat_package("ANP2", clips);
}

std::string anp3_file(const IfpClips& clips) {
    return flat_package("ANP3", clips);
}

DffClump dummy_model() {
    return {.frames = {{"dummy"},
                       {"Root", 0, moved_by(0, 0, 0), 0, {{0, 0}, {2, 0}, {5, 3}, {22, 0}, {24, 1}}},
                       {"Spine", 1, moved_by(0, 0, 1), 2},
                       {"Head", 2, moved_by(0, 0, 0.75F), 5},
                       {"R UpperArm", 2, moved_by(0.25F, 0, 0.5F), 22},
                       {"R Hand", 4, moved_by(0.5F, 0, 0), 24}},
            .meshes = {{{moved_by(0, 0, 0), moved_by(0, 0, -1), moved_by(0, 0, -1.75F), moved_by(-0.25F, 0, -1.5F),
                         moved_by(-0.75F, 0, -1.5F)}}}};
}

IfpClips dummy_moves() {
    const auto turning = [](const std::string& name, int32_t id, float degrees, float peak, float end) {
        return IfpTrack{
            .name = name, .bone_id = id, .keys = {{0}, {peak, about_z(degrees)}, {end}}, .compressed = true};
    };
    const IfpTrack step{.name = "Root",
                        .bone_id = 0,
                        .keys = {{0}, {.seconds = 0.5F, .translation = {0, 0.25F, 0}}},
                        .translates = true,
                        .compressed = true};
    return {{"idle", {turning("Spine", 2, 5, 1, 2), turning("Head", 5, -5, 1, 2)}},
            {"punch", {step, turning("Spine", 2, 30, 0.2F, 0.5F), turning("R UpperArm", 22, 60, 0.2F, 0.5F)}}};
}

} // namespace animc::test
