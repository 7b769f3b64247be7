#include "runtime/format/baked_keys.hpp"

#include "runtime/format/layout.hpp"

namespace animc::pack {
namespace {

constexpr std::uint64_t whole_batches(std::uint64_t rotations) {
    return (rotations + batch_size - 1) / batch_size * batch_size;
}

bool targets_are_sound(const Group& group, Targets kind, std::uint32_t rotations, std::uint32_t vectors,
                       std::uint32_t transform_count) {
    if (rotations > group.shape.rotation_count || vectors > group.shape.vector_count) {
        return false;
    }
    const auto is = [transform_count](Property property, std::uint32_t target) {
        const auto index = static_cast<std::uint32_t>(target / sizeof(animpack_transform));
        return index < transform_count && target == target_of(index, property);
    };
    const std::span<const std::uint32_t> targets = targets_of(group, kind);
    return std::ranges::all_of(targets.first(whole_batches(rotations)),
                               [&](std::uint32_t target) { return is(Property::rotation, target); }) &&
           std::ranges::all_of(targets.last(group.shape.vector_count).first(vectors), [&](std::uint32_t target) {
               return is(Property::translation, target) || is(Property::scale, target);
           });
}

} // namespace

std::optional<GroupLayout> lay_out(const GroupShape& shape) {
    const std::uint64_t lanes = whole_batches(shape.rotation_count);
    const std::uint64_t vectors_in_row = lanes * 4 * (shape.wide != 0 ? sizeof(float) : sizeof(std::int16_t));
    const std::uint64_t row_size = vectors_in_row + std::uint64_t{shape.vector_count} * vector_size;
    if (shape.blend > Blend::bezier || shape.wide > 1 || (shape.blend == Blend::bezier && shape.wide == 0) ||
        shape.time_count == 0 || row_size == 0 || row_size > max_block_size / row_count_of(shape)) {
        return std::nullopt;
    }
    const std::uint64_t target_count = lanes + shape.vector_count;
    const std::uint64_t times = sizeof(Group) + 2 * target_count * sizeof(std::uint32_t);
    const std::uint64_t rows = aligned(times + (shape.time_count + std::uint64_t{1}) * sizeof(float));
    // A vector is loaded as four floats.
    const std::uint64_t size = aligned(rows + row_count_of(shape) * row_size + sizeof(float));
    const auto narrow = [](std::uint64_t value) { return static_cast<std::uint32_t>(value); };
    return GroupLayout{narrow(target_count), narrow(times),          narrow(rows),
                       narrow(row_size),     narrow(vectors_in_row), narrow(size)};
}

bool keys_are_sound(std::span<const std::byte> keys, std::uint32_t track_count, std::uint32_t bone_count) {
    if (reinterpret_cast<std::uintptr_t>(keys.data()) % alignof(Group) != 0) {
        return false;
    }
    while (keys.size() >= sizeof(Group)) {
        const auto& group = reinterpret_cast<const Group&>(keys.front());
        const GroupShape& shape = group.shape;
        if (lay_out(shape) != group.layout || group.layout.size > keys.size() ||
            !targets_are_sound(group, Targets::tracks, shape.rotation_count, shape.vector_count, track_count) ||
            !targets_are_sound(group, Targets::bones, group.posed_rotations, group.posed_vectors, bone_count)) {
            return false;
        }
        keys = keys.subspan(group.layout.size);
    }
    return keys.empty();
}

} // namespace animc::pack
