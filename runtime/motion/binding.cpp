// Finds bones, and the bone that each track drives.
#include <animpack.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

namespace {

std::string_view trimmed(std::string_view name) {
    name.remove_prefix(std::min(name.find_first_not_of(" \t"), name.size()));
    name.remove_suffix(name.size() - (name.find_last_not_of(" \t") + 1));
    return name;
}

bool same_name(std::string_view a, std::string_view b) {
    const auto fold = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    return std::ranges::equal(trimmed(a), trimmed(b), {}, fold, fold);
}

template <typename Predicate> std::uint32_t find_bone(const animpack_skeleton& skeleton, Predicate matches) {
    const std::span bones(skeleton.bones, skeleton.bone_count);
    const auto found = std::ranges::find_if(bones, matches);
    return found == bones.end() ? ANIMPACK_NONE : static_cast<std::uint32_t>(found - bones.begin());
}

} // namespace

uint32_t animpack_bone_by_id(const animpack_skeleton* skeleton, int32_t id) {
    return id == -1 ? ANIMPACK_NONE : find_bone(*skeleton, [id](const animpack_bone& bone) { return bone.id == id; });
}

uint32_t animpack_bone_by_name(const animpack_skeleton* skeleton, const char* name) {
    if (trimmed(name).empty()) {
        return ANIMPACK_NONE;
    }
    return find_bone(*skeleton, [&](const animpack_bone& bone) {
        return same_name(animpack_string(skeleton->strings, bone.name), name);
    });
}

void animpack_bind(const animpack_motion* motion, const animpack_skeleton* skeleton, uint32_t* bones) {
    const std::span tracks(motion->tracks, motion->track_count);
    const bool has_ids = find_bone(*skeleton, [](const animpack_bone& bone) {
                             return bone.id != -1 && bone.flags != ANIMPACK_ID_IS_NODE;
                         }) != ANIMPACK_NONE;
    const bool goes_by_place =
        std::ranges::all_of(tracks, [](const animpack_track& track) { return track.name == 0 && track.bone_id == -1; });
    for (std::uint32_t index = 0; index < tracks.size(); ++index) {
        const animpack_track& track = tracks[index];
        if (goes_by_place) {
            bones[index] = index < skeleton->bone_count ? index : ANIMPACK_NONE;
        } else if (has_ids && track.bone_id != -1) {
            bones[index] = animpack_bone_by_id(skeleton, track.bone_id);
        } else if (bones[index] = animpack_bone_by_id(skeleton, has_ids ? track.usual_id : -1);
                   bones[index] == ANIMPACK_NONE) {
            bones[index] = animpack_bone_by_name(skeleton, animpack_string(motion->strings, track.name));
        }
    }
}

void animpack_apply_tracks(const animpack_motion* motion, const animpack_transform* tracks, const uint32_t* bones,
                           animpack_transform* local) {
    for (std::uint32_t track = 0; track < motion->track_count; ++track) {
        const auto copy = [&](animpack_channel channel, auto member) {
            if (bones[track] != ANIMPACK_NONE && (motion->tracks[track].channels & channel) != 0) {
                std::ranges::copy(tracks[track].*member, local[bones[track]].*member);
            }
        };
        copy(ANIMPACK_ROTATES, &animpack_transform::rotation);
        copy(ANIMPACK_TRANSLATES, &animpack_transform::translation);
        copy(ANIMPACK_SCALES, &animpack_transform::scale);
    }
}
