// Holds the packs' poses against an evaluator of its own, in doubles, that follows glTF's formulas.
#include "runtime/motion/sampler.hpp"
#include "tests/runtime/built_pack.hpp"
#include "tests/support/gltf_files.hpp"

#include <glm/gtc/quaternion.hpp>

namespace animc::test {
namespace {

using Value = glm::dvec4;

struct Keys {
    std::string interpolation;
    Floats times, values;
    std::size_t width = 0;

    [[nodiscard]] Value value(std::size_t index) const {
        return {values[index * width], values[index * width + 1], values[index * width + 2],
                width == 4 ? values[index * width + 3] : 0};
    }

    [[nodiscard]] Value at(double seconds) const {
        const bool is_cubic = interpolation == "CUBICSPLINE";
        const auto after = static_cast<std::size_t>(std::ranges::upper_bound(times, seconds) - times.begin());
        const std::size_t key = std::max<std::size_t>(after, 1) - 1;
        if (after == 0 || after == times.size() || interpolation == "STEP") {
            return value(is_cubic ? 3 * key + 1 : key);
        }
        const double span = double{times[after]} - times[key];
        const double t = (seconds - times[key]) / span;
        if (is_cubic) {
            return (2 * t * t * t - 3 * t * t + 1) * value(3 * key + 1) +
                   span * (t * t * t - 2 * t * t + t) * value(3 * key + 2) +
                   (3 * t * t - 2 * t * t * t) * value(3 * after + 1) + span * (t * t * t - t * t) * value(3 * after);
        }
        if (width == 3) {
            return glm::mix(value(key), value(after), t);
        }
        const Value a = glm::normalize(value(key));
        const Value b = glm::normalize(value(after)) * (glm::dot(a, value(after)) < 0 ? -1.0 : 1.0);
        const double angle = 2 * std::asin(glm::length(b - a) / 2);
        return angle < 1e-9 ? a : std::sin((1 - t) * angle) * a + std::sin(t * angle) * b;
    }
};

struct Joint {
    int parent = -1;
    Floats offset;
    float size = 1;
    std::optional<Keys> rotation, translation, scale;
};

glm::dmat4 matrix_of(Value rotation, glm::dvec3 translation, glm::dvec3 scale) {
    const glm::dquat turn = glm::normalize(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z));
    return glm::scale(glm::translate(glm::dmat4(1), translation) * glm::mat4_cast(turn), scale);
}

struct Shape {
    const char* name;
    std::size_t joint_count;
    std::vector<std::string> interpolations;
    float turn;          // the most radians a second
    bool shares_times;   // or each channel has its own, off any grid
    float unit = 1;      // in metres
    float root_size = 1; // as when a rig made in centimetres is scaled down
    bool is_chain = false;
    float squash = 1; // of the second joint, along one axis, by the end
};

class RandomRig {
public:
    RandomRig(const Shape& shape, unsigned seed) : shape_(shape), dice_(seed) {
        const float bone = 0.2F / shape.unit / shape.root_size;
        for (std::size_t index = 0; index < shape.joint_count; ++index) {
            Joint& joint = joints.emplace_back();
            joint.parent =
                static_cast<int>(index) - 1 - static_cast<int>(shape.is_chain || index < 3 ? 0 : dice_.below(3));
            joint.offset = {around(bone), around(bone), around(bone)};
            joint.size = index == 0 ? shape.root_size : 1;
            if (dice_.below(8) > 0) {
                joint.rotation = keys({around(1), around(1), around(1), around(1)}, shape.turn / 2);
            }
            if (index > 0 && dice_.below(4) == 0) {
                joint.translation = keys(joint.offset, bone);
            }
            if (index > 0 && dice_.below(8) == 0) {
                joint.scale = keys({1, 1, 1}, 0.2F);
            }
            if (index == 1 && shape.squash != 1) {
                joint.scale = Keys{"LINEAR", {0, 0.5F}, {1, 1, 1, 1, 1, shape.squash}, 3};
            }
        }
    }

    std::vector<Joint> joints;

    [[nodiscard]] std::string file() const {
        Gltf gltf;
        std::vector<int> all;
        for (const Joint& joint : joints) {
            const auto node = static_cast<int>(gltf.add_node(std::to_string(all.size()), joint.parent, joint.offset));
            gltf.json["nodes"][all.size()]["scale"] = {joint.size, joint.size, joint.size};
            all.push_back(node);
            for (const auto& [path, keys] : {std::pair("rotation", &joint.rotation),
                                             {"translation", &joint.translation},
                                             {"scale", &joint.scale}}) {
                if (*keys) {
                    gltf.add_channel("move", node, path, (*keys)->times, (*keys)->values, (*keys)->interpolation);
                }
            }
        }
        gltf.add_skin(all);
        return gltf.glb();
    }

    [[nodiscard]] std::vector<glm::dmat4> model_at(double seconds) const {
        std::vector<glm::dmat4> model;
        for (const Joint& joint : joints) {
            const glm::dmat4 local =
                matrix_of(joint.rotation ? joint.rotation->at(seconds) : Value(0, 0, 0, 1),
                          joint.translation ? joint.translation->at(seconds)
                                            : Value(joint.offset[0], joint.offset[1], joint.offset[2], 0),
                          joint.scale ? joint.scale->at(seconds) : Value(joint.size));
            model.push_back(joint.parent < 0 ? local : model[static_cast<std::size_t>(joint.parent)] * local);
        }
        return model;
    }

    float around(float size) { return size * (static_cast<float>(dice_.below(20001)) / 10000 - 1); }

private:
    /// A drift whose speed changes at random, with some keys that repeat a time or stand still.
    Keys keys(Floats value, float speed) {
        Keys keys{shape_.interpolations[dice_.below(shape_.interpolations.size())], {}, {}, value.size()};
        const bool is_cubic = keys.interpolation == "CUBICSPLINE";
        Floats velocity(value.size());
        speed *= dice_.among({0.0F, 0.01F, 1.0F, 1.0F, 1.0F});
        float time = shape_.shares_times ? 0 : 0.1F + around(0.1F);
        for (int key = 1; time <= 1; ++key) {
            const float length = keys.width == 4 ? glm::length(glm::vec4(value[0], value[1], value[2], value[3])) : 1;
            std::ranges::transform(value, value.begin(), [length](float number) { return number / length; });
            keys.times.push_back(time);
            for (const Floats* part : is_cubic ? std::vector{&velocity, &value, &velocity} : std::vector{&value}) {
                keys.values.insert(keys.values.end(), part->begin(), part->end());
            }
            const float next = shape_.shares_times                 ? static_cast<float>(key) / 30
                               : !is_cubic && dice_.below(12) == 0 ? time
                                                                   : time + 0.16F + around(0.15F);
            for (std::size_t axis = 0; axis < value.size(); ++axis) {
                velocity[axis] = 0.7F * velocity[axis] + around(speed / 2);
                value[axis] += velocity[axis] * std::max(next - time, 0.02F);
            }
            time = next;
        }
        return keys;
    }

    Shape shape_;
    Dice dice_;
};

/// The farthest that a joint, or a point one shell from it, gets from the source's, at random times and at the keys.
double worst_error(RandomRig& rig, const BuiltPack& built, double shell) {
    const animpack_motion motion = must(built.pack.motion(built.asset("rig/move")));
    const animpack_skeleton skeleton = must(built.pack.skeleton(motion.skeleton));
    REQUIRE(skeleton.bone_count == rig.joints.size());
    Floats times(animpack_key_times(&motion, nullptr, 0));
    animpack_key_times(&motion, times.data(), times.size());
    times.resize(std::min<std::size_t>(times.size(), 40));
    for (int count = 0; count < 100; ++count) {
        times.push_back(0.5F + rig.around(0.55F));
    }
    std::vector<animpack_transform> local(skeleton.bone_count);
    std::vector<animpack_matrix> model(skeleton.bone_count);
    double worst = 0;
    for (const float seconds : times) {
        animpack_sample_pose(&motion, seconds, local.data());
        animpack_model_matrices(&skeleton, local.data(), model.data());
        const std::vector<glm::dmat4> truth = rig.model_at(std::max(seconds, 0.0F));
        for (std::size_t bone = 0; bone < model.size(); ++bone) {
            const glm::dmat4& wanted = truth[std::stoul(animpack_string(skeleton.strings, skeleton.bones[bone].name))];
            const glm::dmat4 miss = glm::dmat4(glm::dmat4x3(std::bit_cast<glm::mat4x3>(model[bone]))) - wanted;
            const Value way = glm::normalize(Value(rig.around(1), rig.around(1), rig.around(1), 0));
            const Value offset = miss * glm::inverse(wanted) * way * shell;
            worst = std::max({worst, glm::length(miss[3] + offset), glm::length(miss[3] - offset)});
        }
    }
    return worst;
}

const std::vector<std::string> every_interpolation{"LINEAR", "STEP", "CUBICSPLINE"};

TEST_CASE("No point near a joint is ever past the tolerance, or past the error that the build reports") {
    const Shape shape =
        GENERATE(Shape{"baked", 20, {"LINEAR"}, 8, true}, Shape{"sparse and violent", 10, {"LINEAR"}, 60, false},
                 Shape{"mixed", 12, every_interpolation, 8, false}, Shape{"cubic", 9, {"CUBICSPLINE"}, 12, true},
                 Shape{"in centimetres", 10, {"LINEAR"}, 8, true, 0.01F},
                 Shape{"scaled down", 10, {"LINEAR", "STEP"}, 8, true, 1, 0.01F},
                 Shape{"squashed", 4, {"LINEAR"}, 8, true, 1, 1, true, 0.1F},
                 Shape{"sparse and cubic", 6, {"CUBICSPLINE"}, 12, false},
                 Shape{"a long tail", 40, {"LINEAR"}, 3, true, 1, 1, true});
    const auto [profile, millimetres] =
        GENERATE(std::pair("dev", 1.0), std::pair("release", 1.0), std::pair("release", 0.1), std::pair("dev", 10.0));
    CAPTURE(shape.name, profile, millimetres);
    RandomRig rig(shape, static_cast<unsigned>(millimetres * 10) + static_cast<unsigned>(profile[0]));
    const BuiltPack built(Files{{"rig.glb", rig.file()}},
                          {"--profile", profile, "--units", fmt::format("{}m", shape.unit), "--tolerance",
                           fmt::format("{}mm", millimetres)});
    const animpack_motion motion = must(built.pack.motion(built.asset("rig/move")));
    CHECK(motion.tolerance == Approx(millimetres / 1000 / shape.unit));
    CHECK(motion.error <= motion.tolerance);
    const double worst = worst_error(rig, built, 0.1 / shape.unit);
    CHECK(worst <= motion.error);
    // It has used its room, and not just kept every bit.
    CHECK(worst > motion.tolerance / 5);
}

TEST_CASE("A large rig whose tracks share no times keeps the bound too, and is still compressed") {
    RandomRig rig({"crowd", 500, {"LINEAR"}, 2, false}, 11);
    const BuiltPack built(Files{{"rig.glb", rig.file()}}, {"--tolerance", "20cm"});
    const BuiltPack exact(Files{{"rig.glb", rig.file()}}, {"--tolerance", "0"});
    const animpack_motion motion = must(built.pack.motion(built.asset("rig/move")));
    CHECK(worst_error(rig, built, 0.1) <= motion.error);
    CHECK(motion.error <= motion.tolerance);
    CHECK(built.workspace.read("out.animpack").size() < exact.workspace.read("out.animpack").size());
}

TEST_CASE("Tolerance 0 keeps what floats can") {
    RandomRig rig({"mixed", 14, every_interpolation, 40, false}, 7);
    const BuiltPack built(Files{{"rig.glb", rig.file()}}, {"--tolerance", "0"});
    CHECK(worst_error(rig, built, 0.1) < 5e-6);
}

TEST_CASE("Without a skeleton each track has a bound of its own") {
    RandomRig rig({"mixed", 40, every_interpolation, 20, true}, 3);
    const BuiltPack built(Files{{"rig.glb", rig.file()}},
                          {"--skeleton", "none", "--profile", GENERATE("dev", "release")});
    const animpack_motion motion = must(built.pack.motion(built.asset("rig/move")));
    REQUIRE(motion.skeleton == ANIMPACK_NONE);
    std::vector<animpack_transform> tracks(motion.track_count);
    std::array<double, 3> worst{};
    for (int count = 0; count < 500; ++count) {
        const float seconds = 0.5F + rig.around(0.5F);
        animpack_sample_tracks(&motion, seconds, tracks.data());
        for (std::size_t track = 0; track < tracks.size(); ++track) {
            const Joint& joint = rig.joints[std::stoul(animpack_string(motion.strings, motion.tracks[track].name))];
            const Value rotation(std::bit_cast<glm::vec4>(tracks[track].rotation));
            const Value wanted = joint.rotation ? glm::normalize(joint.rotation->at(seconds)) : Value(0, 0, 0, 1);
            worst[0] = std::max(worst[0], 2 * std::min(glm::length(rotation - wanted), glm::length(rotation + wanted)));
            const auto miss = [&](const std::optional<Keys>& keys, glm::vec3 got, double otherwise) {
                return glm::length(glm::dvec3(got) - (keys ? glm::dvec3(keys->at(seconds)) : glm::dvec3(otherwise)));
            };
            worst[1] =
                std::max(worst[1], miss(joint.translation, std::bit_cast<glm::vec3>(tracks[track].translation), 0));
            worst[2] = std::max(worst[2], miss(joint.scale, std::bit_cast<glm::vec3>(tracks[track].scale), 1));
        }
    }
    CHECK(std::ranges::max(worst) <= 0.00025);
    CHECK(std::ranges::min(worst) > 0.00005);
}

TEST_CASE("Without a skeleton, a root that may carry a faraway hip is held tighter") {
    Gltf gltf;
    gltf.add_node("root");
    gltf.add_node("hip", 0);
    gltf.add_channel("scene", 0, "rotation", {0, 1}, {0, 0, 0, 1, 0, 0, std::sin(0.1F), std::cos(0.1F)});
    gltf.add_channel("scene", 1, "translation", {0}, {80, 0, 0});
    const BuiltPack built(Files{{"rig.glb", gltf.glb()}}, {"--skeleton", "none"});
    const animpack_motion motion = must(built.pack.motion(built.asset("rig/scene")));
    std::array<animpack_transform, 2> tracks{};
    animpack_sample_tracks(&motion, 1, tracks.data());
    CHECK(80 * 2 * std::asin(double{tracks[0].rotation[2]}) == Approx(80 * 0.2).epsilon(0).margin(0.0005));
}

TEST_CASE("A turn of just half a circle goes the source's way round") {
    Gltf gltf;
    gltf.add_node("wheel");
    gltf.add_channel("spin", 0, "rotation", {0, 1, 2, 3}, {0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, -1, 0});
    const BuiltPack built(Files{{"rig.glb", gltf.glb()}}, {"--profile", "release"});
    const animpack_motion motion = must(built.pack.motion(built.asset("rig/spin")));
    for (const float seconds : {0.3F, 1.5F, 2.9F}) {
        animpack_transform wheel;
        animpack_sample_pose(&motion, seconds, &wheel);
        const float half_angle = seconds * glm::half_pi<float>();
        check_near(wheel.rotation, {0, 0, std::sin(half_angle), std::cos(half_angle)}, 5e-3F);
    }
}

TEST_CASE("Every processor's sampler, and a stored pack, give the same bits") {
    const Files files{
        {"rig.glb", RandomRig({"mixed", 21, {"LINEAR", "LINEAR", "STEP", "CUBICSPLINE"}, 60, false}, 5).file()}};
    const std::string tolerance = GENERATE("0", "5mm");
    const BuiltPack built(files, {"--tolerance", tolerance});
    const BuiltPack stored(files, {"--tolerance", tolerance, "--store"});
    const animpack_motion motion = must(built.pack.motion(built.asset("rig/move")));
    const animpack_motion in_place = must(stored.pack.motion(stored.asset("rig/move")));
    for (int step = 0; step <= 200; ++step) {
        const float seconds = static_cast<float>(step) / 197;
        std::vector<std::vector<animpack_transform>> poses(3, std::vector<animpack_transform>(motion.bone_count));
        animpack_sample_pose(&motion, seconds, poses[0].data());
        animpack_sample_pose(&in_place, seconds, poses[1].data());
        pack::portable_sampler.pose(pack::keys_of(motion), motion.bone_count, seconds, poses[2].data());
        REQUIRE(std::ranges::equal(std::as_bytes(std::span(poses[0])), std::as_bytes(std::span(poses[1]))));
        REQUIRE(std::ranges::equal(std::as_bytes(std::span(poses[0])), std::as_bytes(std::span(poses[2]))));
    }
}

} // namespace
} // namespace animc::test
