// Finds bones, and turns local poses into matrices.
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

animpack_matrix to_matrix(const animpack_transform& transform) {
    const auto [x, y, z, w] = transform.rotation;
    const auto [sx, sy, sz] = transform.scale;
    const auto [tx, ty, tz] = transform.translation;
    return {{{sx * (1 - 2 * (y * y + z * z)), sx * 2 * (x * y + z * w), sx * 2 * (x * z - y * w)},
             {sy * 2 * (x * y - z * w), sy * (1 - 2 * (x * x + z * z)), sy * 2 * (y * z + x * w)},
             {sz * 2 * (x * z + y * w), sz * 2 * (y * z - x * w), sz * (1 - 2 * (x * x + y * y))},
             {tx, ty, tz}}};
}

/// Applies `inner` first.
animpack_matrix compose(const animpack_matrix& outer, const animpack_matrix& inner) {
    animpack_matrix result;
    for (int column = 0; column < 4; ++column) {
        const auto [x, y, z] = inner.columns[column];
        for (int row = 0; row < 3; ++row) {
            result.columns[column][row] = outer.columns[0][row] * x + outer.columns[1][row] * y +
                                          outer.columns[2][row] * z + (column == 3 ? outer.columns[3][row] : 0);
        }
    }
    return result;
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
    const bool has_ids = find_bone(*skeleton, [](const animpack_bone& bone) { return bone.id != -1; }) != ANIMPACK_NONE;
    for (const animpack_track& track : std::span(motion->tracks, motion->track_count)) {
        *bones++ = has_ids && track.bone_id != -1
                       ? animpack_bone_by_id(skeleton, track.bone_id)
                       : animpack_bone_by_name(skeleton, animpack_string(motion->strings, track.name));
    }
}

void animpack_model_matrices(const animpack_skeleton* skeleton, const animpack_transform* local,
                             animpack_matrix* model) {
    for (std::uint32_t bone = 0; bone < skeleton->bone_count; ++bone) {
        const std::int32_t parent = skeleton->bones[bone].parent;
        model[bone] = parent < 0 ? to_matrix(local[bone]) : compose(model[parent], to_matrix(local[bone]));
    }
}

void animpack_skinning_matrices(const animpack_skeleton* skeleton, const animpack_matrix* model,
                                animpack_matrix* skinning) {
    for (std::uint32_t bone = 0; bone < skeleton->bone_count; ++bone) {
        skinning[bone] =
            skeleton->inverse_binds == nullptr ? model[bone] : compose(model[bone], skeleton->inverse_binds[bone]);
    }
}
