// Skeletons, and the tracks of motions.
#include "pipeline/extract/glb.hpp"
#include "pipeline/extract/writers.hpp"
#include "pipeline/inspect/frame_data.hpp"
#include "pipeline/inspect/labels.hpp"

#include <animpack.hpp>

#include <bit>

namespace animc::extract {
namespace {

animpack_skeleton skeleton_of(const PackFile& pack, const animpack_motion& motion) {
    return motion.skeleton == ANIMPACK_NONE ? animpack_skeleton{} : pack.get(animpack_get_skeleton, motion.skeleton);
}

/// The pack keeps the travel's plane only as a matrix. Travel never has a part along the axis that is up, and all that
/// the root does along the other is travel.
bool has_z_up(const PackFile& pack, animpack_motion motion, std::span<const float> times) {
    motion.loops = false;
    const std::uint32_t bone = motion.tracks[motion.root_track].bone;
    const animpack_skeleton skeleton = skeleton_of(pack, motion);
    Pose pose(std::max(motion.track_count, skeleton.bone_count));
    std::vector<animpack_matrix> model(skeleton.bone_count);
    const auto place_at = [&](float time) {
        if (bone == ANIMPACK_NONE) {
            animpack_sample_tracks(&motion, time, pose.data());
            return std::to_array(pose[motion.root_track].translation);
        }
        animpack_sample_pose(&motion, time, pose.data());
        animpack_model_matrices(&skeleton, pose.data(), model.data());
        return std::to_array(model[bone].columns[3]);
    };
    const std::array<float, 3> start = place_at(0);
    float rise_y = 0;
    float rise_z = 0;
    for (const float time : times) {
        if (const std::array<float, 3> travel = travel_until(motion, time); travel[1] != 0 || travel[2] != 0) {
            return travel[1] != 0;
        }
        const std::array<float, 3> place = place_at(time);
        rise_y = std::max(rise_y, std::abs(place[1] - start[1]));
        rise_z = std::max(rise_z, std::abs(place[2] - start[2]));
    }
    return rise_z > rise_y;
}

class MotionWriter {
public:
    explicit MotionWriter(const Source& source) : source_(source) {}

    Motions run() {
        for (const animpack_asset skeleton : source_.own.skeletons) {
            first_node_of(skeleton);
        }
        YamlMap motions;
        for (const animpack_asset motion : source_.own.motions) {
            motions.put(yaml(source_.member(motion)), motion_yaml(motion));
        }
        return {motions.block(), glb_.bytes()};
    }

private:
    std::size_t first_node_of(animpack_asset skeleton) {
        const auto [known, is_new] = first_nodes_.try_emplace(skeleton);
        if (is_new) {
            known->second = glb_.add_skeleton(source_.pack.describe(skeleton).name,
                                              source_.pack.get(animpack_get_skeleton, skeleton));
        }
        return known->second;
    }

    std::vector<std::size_t> nodes_of(const animpack_motion& motion) {
        const std::size_t first = motion.skeleton == ANIMPACK_NONE ? 0 : first_node_of(motion.skeleton);
        const std::vector<std::string> labels = track_labels(motion);
        std::vector<std::size_t> nodes;
        for (const animpack_track& track : runtime::tracks(motion)) {
            if (track.bone < motion.bone_count) {
                nodes.push_back(first + track.bone);
                continue;
            }
            const auto [known, is_new] = lone_nodes_.try_emplace(labels[nodes.size()]);
            known->second = is_new ? glb_.add_node(runtime::text(motion, track.name)) : known->second;
            nodes.push_back(known->second);
        }
        return nodes;
    }

    /// Whether binding by ids and names would give other bones than the pack has.
    [[nodiscard]] bool needs_places(const animpack_motion& motion) const {
        if (motion.skeleton == ANIMPACK_NONE) {
            return false;
        }
        const animpack_skeleton skeleton = source_.pack.get(animpack_get_skeleton, motion.skeleton);
        std::vector<std::uint32_t> bones(motion.track_count);
        animpack_bind(&motion, &skeleton, bones.data());
        return !std::ranges::equal(bones, runtime::tracks(motion), {}, {}, &animpack_track::bone);
    }

    std::string tracks_yaml(const animpack_motion& motion, std::span<const std::size_t> nodes) {
        const bool has_places = needs_places(motion);
        const std::string list = block_list(each_as(runtime::tracks(motion), [&](const animpack_track& track) {
            const std::string_view name = runtime::text(motion, track.name);
            const std::string& node = glb_.node_name(nodes[static_cast<std::size_t>(&track - motion.tracks)]);
            YamlMap fields;
            fields.add("name", name).add_if(track.bone_id != -1, "bone_id", track.bone_id);
            fields.add_if(track.usual_id != -1, "usual_id", track.usual_id);
            fields.add_if(has_places, "bone", static_cast<std::int32_t>(track.bone));
            return fields.add_if(node != name, "node", node).flow();
        }));
        if (list.empty() || source_.own.motions.size() == 1) {
            return list;
        }
        // Most motions of a character have the same tracks.
        const auto [known, is_new] = track_lists_.try_emplace(list, track_lists_.size() + 1);
        return is_new ? fmt::format("&tracks{}{}", known->second, list) : fmt::format("*tracks{}", known->second);
    }

    [[nodiscard]] std::string skeleton_reference(animpack_asset skeleton) const {
        if (skeleton == ANIMPACK_NONE) {
            return source_.plan.skeleton_sources.empty() ? "" : "none";
        }
        const SourcePlan& home = source_.plan.sources[source_.plan.skeleton_sources.at(skeleton)];
        if (const std::string name = yaml(source_.member(skeleton));
            &home == &source_.own && name != "none" && !name.starts_with('{')) {
            return name;
        }
        YamlMap fields;
        fields.add("name", source_.pack.describe(skeleton).name);
        return fields.add("source", source_.relative(home.stem + ".anim.yaml")).flow();
    }

    std::string motion_yaml(animpack_asset asset) {
        const animpack_motion motion = source_.pack.get(animpack_get_motion, asset);
        const std::vector<std::size_t> nodes = nodes_of(motion);
        const Samples samples = sample_motion(source_.pack, motion);
        YamlMap map;
        map.add_any("animation", glb_.add_animation(source_.member(asset), motion, nodes, samples));
        map.add("duration", motion.duration_seconds);
        map.add_if(unit_of(motion.tick_seconds) != TimeUnit::ms, "tick_rate", std::llround(1 / motion.tick_seconds));
        map.put("skeleton", skeleton_reference(motion.skeleton))
            .put("units", motion.unit_metres == 1 ? "" : fmt::format("{} m", motion.unit_metres));
        if (const std::string length = fmt::format("{:.5g} mm", motion.tolerance * motion.unit_metres * 1000);
            length != "1 mm") {
            map.put("tolerance", length);
        }
        if (motion.root_track != ANIMPACK_NONE) {
            YamlMap root;
            root.add("track", motion.root_track).add_if(has_z_up(source_.pack, motion, samples.times), "up", "z");
            map.put("root_motion", root.flow());
        }
        add_combat(motion, skeleton_of(source_.pack, motion), map);
        return map.put("tracks", tracks_yaml(motion, nodes)).block();
    }

    const Source& source_;
    Glb glb_;
    std::map<animpack_asset, std::size_t> first_nodes_;
    std::map<std::string, std::size_t> lone_nodes_, track_lists_;
};

} // namespace

std::string skeleton_yaml(const Source& source, animpack_asset asset) {
    const animpack_skeleton skeleton = source.pack.get(animpack_get_skeleton, asset);
    const std::vector<std::string> labels = bone_labels(skeleton);
    std::vector<std::string> bones;
    for (std::size_t index = 0; index < skeleton.bone_count; ++index) {
        const animpack_bone& bone = skeleton.bones[index];
        const animpack_transform& rest = skeleton.rest[index];
        const std::string_view name = runtime::text(skeleton, bone.name);
        YamlMap fields;
        fields.add("name", name).add_if(labels[index] != name, "label", labels[index]);
        fields.put("parent", bone.parent < 0 ? "" : yaml(labels[static_cast<std::size_t>(bone.parent)]));
        fields.add_if(bone.id != -1, "id", bone.id)
            .add_any("flags", bone.flags)
            .add_any("translation", rest.translation);
        fields.add_if(std::to_array(rest.rotation) != std::array<float, 4>{0, 0, 0, 1}, "rotation", rest.rotation);
        fields.add_if(std::to_array(rest.scale) != std::array<float, 3>{1, 1, 1}, "scale", rest.scale);
        fields.add("position", bone.position);
        if (skeleton.inverse_binds != nullptr) {
            fields.add("inverse_bind", std::bit_cast<std::array<float, 12>>(skeleton.inverse_binds[index]));
        }
        bones.push_back(fields.block());
    }
    return YamlMap().put("bones", block_list(bones)).block();
}

Motions write_motions(const Source& source) {
    return MotionWriter(source).run();
}

} // namespace animc::extract
