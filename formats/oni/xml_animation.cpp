#include "formats/oni/xml_animation.hpp"

#include <numbers>

namespace animc::oni {
namespace {

using std::uint16_t;
using std::uint32_t;
using std::uint8_t;

constexpr float degree = std::numbers::pi_v<float> / 180;

FrameRange range(const Element& first, const Element& last) {
    return {first.integer<uint16_t>(), last.integer<uint16_t>(), first.at()};
}

FrameRange instant(const Element& element) {
    const auto frame = element.integer<uint16_t>();
    return {frame, frame, element.at()};
}

Vector2 pair_of(const std::array<Element, 2>& fields) {
    return {fields[0].number(), fields[1].number()};
}

/// Reads each child of a list with `read`.
template <typename Read> auto list_of(const Element& list, Read read) {
    std::vector<decltype(read(list))> items;
    list.each_child([&](const Element& item) { items.push_back(read(item)); });
    return items;
}

Shortcut shortcut(const Element& element) {
    const auto [state, length, replaces] = element.fields({"FromState", "Length", "ReplaceAtomic"});
    const std::string answer = replaces.text();
    if (answer != "yes" && answer != "no" && !answer.empty()) {
        replaces.report(Fault::irregular, "OniSplit reads all but `yes` as `no`, and so does animc");
    }
    return {state.named<uint16_t>(states), length.integer<uint16_t>(), answer == "yes"};
}

Particle particle(const Element& element) {
    const auto [start, end, bone, name] = element.fields({"Start", "End", "Bone", "Name"});
    return {range(start, end), bone.named<uint16_t>(bones), name.text()};
}

Blur blur(const Element& element) {
    const auto [parts, start, end, lifetime, alpha, interval] =
        element.fields({"Bones", "Start", "End", "Lifetime", "Alpha", "Interval"});
    return {range(start, end), parts.named<uint32_t>(bone_sets), lifetime.integer<uint8_t>(), alpha.integer<uint8_t>(),
            interval.integer<uint8_t>()};
}

Moment footstep(const Element& element) {
    if (const auto frame = parse_number<uint16_t>(element.attribute("Frame"))) {
        return {{*frame, *frame, element.at()},
                static_cast<uint16_t>(footsteps.parse(element.attribute("Type"), element.at())),
                ""};
    }
    const auto [frame, type] = element.fields({"Frame", "Type"});
    return {instant(frame), type.named<uint16_t>(footsteps), ""};
}

Moment sound(const Element& element) {
    const auto [name, start] = element.fields({"Name", "Start"});
    return {instant(start), 0, name.text()};
}

Moment damage(const Element& element) {
    const auto [points, frame] = element.fields({"Points", "Frame"});
    return {instant(frame), points.integer<uint16_t>(), ""};
}

Extent extent(const Element& element) {
    const auto [angle, length, min_y, max_y] = element.fields({"Angle", "Length", "MinY", "MaxY"});
    return {angle.number() * degree, length.number(), min_y.number(), max_y.number()};
}

Attack attack(const Element& element) {
    const auto [start, end, parts, flags, knockback, points, hit_type, hit_length, stun, stagger, extents] =
        element.fields({"Start", "End", "Bones", "Flags", "Knockback", "HitPoints", "HitType", "HitLength",
                        "StunLength", "StaggerLength", "Extents*"});
    return {.frames = range(start, end),
            .bones = parts.named<uint32_t>(bone_sets),
            .flags = flags.named<uint32_t>(attack_flags),
            .knockback = knockback.number(),
            .damage = points.integer<uint16_t>(),
            .hit_type = hit_type.named<uint16_t>(move_types),
            .hit_stun = hit_length.integer<uint16_t>(),
            .block_stun = stun.integer<uint16_t>(),
            .stagger = stagger.integer<uint16_t>(),
            .extents = list_of(extents, extent)};
}

std::optional<Throw> throw_source(const Element& element) {
    if (element.is_empty()) {
        return std::nullopt;
    }
    const auto [adjustment, distance, target] = element.fields({"TargetAdjustment", "Distance", "TargetType"});
    const auto [position, angle] = adjustment.fields({"Position", "Angle"});
    return Throw{position.numbers<3>(),
                 {angle.number(), angle.at()},
                 {distance.number(), distance.at()},
                 {target.named<uint16_t>(move_types), target.at()}};
}

Key key(const Element& element) {
    Quaternion rotation{0, 0, 0, 1};
    float frames = 1;
    if (element.name() == "EKey") {
        const auto [count, x, y, z] = element.numbers<4>();
        frames = count;
        rotation = from_euler({x * degree, y * degree, z * degree});
    } else if (element.name() == "QKey") {
        const auto [count, x, y, z, w] = element.numbers<5>();
        frames = count;
        rotation = {x, y, z, -w};
    } else {
        element.report(Fault::malformed, "expected <EKey> or <QKey>");
    }
    if (frames < 0 || frames > 255 || frames != std::floor(frames)) {
        element.report(Fault::malformed, "a key must last a whole number of frames up to 255, not {}", frames);
        frames = 1;
    }
    return {static_cast<uint16_t>(frames), rotation};
}

Import import_of(const Element& element) {
    const auto [path, start, end] = element.fields({"Path?", "Start?", "End?"});
    const std::string written = path ? path.text() : std::string(trim(element.attribute("Path")));
    if (written.empty()) {
        element.report(Fault::malformed, "<{}> lacks a Path", element.name());
    } else if (!ends_ignoring_case(written, ".dae")) {
        element.report(Fault::unsupported, "<{}> takes a COLLADA file, whose name ends in .dae", element.name());
    }
    return {{written, (path ? path : element).at()},
            {start.integer<uint32_t>(), start.at()},
            {end.integer<uint32_t>(), end.at()}};
}

void read_lookup(const Element& element, Animation& to) {
    const auto [type, aiming, from_state, to_state, variant, level, shortcuts] =
        element.fields({"Type", "AimingType", "FromState", "ToState", "Varient", "FirstLevel", "Shortcuts*"});
    to.type = {type.named<uint16_t>(move_types), type.at()};
    to.aiming_type = aiming.named<uint16_t>(move_types);
    to.from_state = from_state.named<uint16_t>(states);
    to.to_state = to_state.named<uint16_t>(states);
    to.variant = {variant.named<uint16_t>(variants), variant.at()};
    to.first_level = level.integer<uint16_t>();
    to.shortcuts = list_of(shortcuts, shortcut);
}

void read_windows(const Element& atomic, const Element& invulnerable, Animation& to) {
    const auto [first, last] = atomic.fields({"Start", "End"});
    to.atomic = range(first, last);
    const auto [start, length] = invulnerable.fields({"Start", "End"});
    to.invulnerable_start = {start.integer<uint8_t>(), start.at()};
    to.invulnerable_length = length.integer<uint8_t>();
}

void read_blending(const Element& overlay, const Element& pause, const Element& interpolation, Animation& to) {
    const auto [used, replaced] = overlay.fields({"UsedBones", "ReplacedBones"});
    to.used_bones = used.named<uint32_t>(bone_sets);
    to.replaced_bones = replaced.named<uint32_t>(bone_sets);
    const auto [hard, soft] = pause.fields({"Hard", "Soft"});
    to.hard_pause = hard.integer<uint16_t>();
    to.soft_pause = soft.integer<uint16_t>();
    const auto [end, longest] = interpolation.fields({"End", "Max"});
    to.end_blend = end.integer<uint16_t>();
    to.max_blend = longest.integer<uint16_t>();
}

void read_rotations(const Element& rotations, Animation& to) {
    std::size_t first_bone_frames = 0;
    rotations.each_child([&](const Element& bone) {
        bone.each_child([&](const Element& element) {
            to.keys.push_back(key(element));
            first_bone_frames += to.bone_ends.empty() ? to.keys.back().frames : 0U;
        });
        to.bone_ends.push_back({to.keys.size(), bone.at()});
    });
    to.frame_count = to.velocities.empty() ? first_bone_frames : to.velocities.size();
}

} // namespace

Animation read_animation(std::string name, const Element& element,
                         const std::function<Link(const Element&)>& read_link) {
    const auto [imported, lookup, flags, atomic, invulnerable, overlay, direct, pause, interpolation, final_rotation,
                direction, vocalization, action_frame, impact, particles, blurs, steps, sounds, heights, velocities,
                rotations, position_offset, positions, thrown, self_damage, attacks, ring] =
        element.fields(
            {"Import?",           "Lookup",      "Flags",         "Atomic",          "Invulnerable", "Overlay",
             "DirectAnimations*", "Pause",       "Interpolation", "FinalRotation",   "Direction",    "Vocalization",
             "ActionFrame",       "Impact?",     "Particles*",    "MotionBlur*",     "Footsteps*",   "Sounds*",
             "Heights?",          "Velocities?", "Rotations?",    "PositionOffset?", "Positions?",   "ThrowSource?",
             "SelfDamage*",       "Attacks?",    "AttackRing?"});
    if (imported) {
        for (const Element& motion : {heights, velocities, rotations, position_offset, positions}) {
            if (motion) {
                motion.report(Fault::malformed, "<{}> cannot stand beside <{}>, which takes its place", motion.name(),
                              imported.name());
            }
        }
    } else if (!rotations) {
        element.report(Fault::malformed, "<{}> lacks <Rotations>", element.name());
    }
    Animation to;
    to.name = std::move(name);
    to.at = element.at();
    to.imported = imported ? std::optional(import_of(imported)) : std::nullopt;
    read_lookup(lookup, to);
    read_windows(atomic, invulnerable, to);
    read_blending(overlay, pause, interpolation, to);
    to.flags = flags.named<uint32_t>(animation_flags) & ~animation_flags["RuntimeLoaded"];
    const std::vector<Link> links = list_of(direct, read_link);
    if (links.size() > to.direct.size()) {
        direct.report(Fault::malformed, "<DirectAnimations> has {} links, and Oni has room for 2", links.size());
    }
    std::copy_n(links.begin(), std::min(links.size(), to.direct.size()), to.direct.begin());
    to.final_rotation = final_rotation.number() * degree;
    to.direction = direction.named<uint16_t>(directions);
    to.vocalization = vocalization.integer<uint16_t>();
    to.action_frame = {action_frame.integer<uint16_t>(), action_frame.at()};
    to.impact = impact.text();
    to.particles = list_of(particles, particle);
    to.blurs = list_of(blurs, blur);
    to.footsteps = list_of(steps, footstep);
    to.sounds = list_of(sounds, sound);
    to.self_damage = list_of(self_damage, damage);
    to.attacks = list_of(attacks, attack);
    to.attack_ring = list_of(ring, std::mem_fn(&Element::number));
    if (!to.attack_ring.empty() && to.attack_ring.size() != attack_ring_size) {
        ring.report(Fault::malformed, "<{}> needs {} lengths, one for every 10 degrees, and has {}", ring.name(),
                    attack_ring_size, to.attack_ring.size());
    }
    to.throw_source = throw_source(thrown);
    to.heights = {list_of(heights, std::mem_fn(&Element::number)), heights ? heights.at() : to.at};
    to.velocities = list_of(velocities, std::mem_fn(&Element::numbers<2>));
    to.position_offset = pair_of(position_offset.fields({"X", "Z"}));
    const auto body_extent = [](const Element& position) { return pair_of(position.fields({"Height", "YOffset"})); };
    to.body_extents = {list_of(positions, body_extent), positions.at()};
    read_rotations(rotations, to);
    return to;
}

} // namespace animc::oni
