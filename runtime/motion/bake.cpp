#include "runtime/motion/bake.hpp"

#include "runtime/format/layout.hpp"
#include "runtime/motion/bit_reader.hpp"
#include "runtime/motion/slerp.hpp"

#include <limits>
#include <new>

namespace animc::pack {
namespace {

GroupShape read_shape(BitReader& in) {
    return {static_cast<Blend>(in.bits(field_bits::blend)), in.bits(1), in.number(low_bits::count),
            in.number(low_bits::count), in.number(low_bits::count)};
}

/// One curve's place in the rows of its group.
class Column {
public:
    Column(Group& group, Property property, std::size_t lane)
        : times_(times_of(group).data()), row_size_(group.layout.row_size), property_(property),
          blend_(group.shape.blend), is_wide_(group.shape.wide != 0) {
        const std::size_t number = lane / batch_size * batch_size * 4 + lane % batch_size;
        first_ = reinterpret_cast<std::byte*>(&group) + group.layout.rows +
                 (property == Property::rotation ? number * (is_wide_ ? sizeof(float) : sizeof(std::int16_t))
                                                 : group.layout.vectors_in_row + lane * vector_size);
    }

    void put(std::size_t row, Float4 value) const {
        std::byte* to = first_ + row * row_size_;
        if (property_ != Property::rotation) {
            std::memcpy(to, &value, vector_size);
        } else if (is_wide_) {
            spread(std::bit_cast<std::array<float, 4>>(value), reinterpret_cast<float*>(to));
        } else {
            spread(std::bit_cast<std::array<std::int32_t, 4>>(simde_mm_cvtps_epi32(value * narrow_one)),
                   reinterpret_cast<std::int16_t*>(to));
        }
    }

    void hold(std::size_t first, std::size_t end, Float4 value) const {
        for (; first < end; ++first) {
            put(first, value);
        }
    }

    /// Fills the rows after one key's, up to and with those of the key that `next` reads, which it returns.
    template <typename Next> [[nodiscard]] Float4 reach(std::size_t from, Float4 a, std::size_t to, Next next) const {
        if (blend_ == Blend::bezier) {
            const std::array points{a, next(), next(), next()};
            split_bezier(from, to, points);
            return points.back();
        }
        const Float4 b = next();
        for (std::size_t row = from + 1; row < to; ++row) {
            put(row, between_keys(a, b, weight_at(row, from, to), property_, blend_));
        }
        put(to, b);
        return b;
    }

private:
    [[nodiscard]] float weight_at(std::size_t time, std::size_t from, std::size_t to) const {
        return (times_[time] - times_[from]) / (times_[to] - times_[from]);
    }

    /// The part from s to t has the control points that de Casteljau's steps give for (s, s, t) and (s, t, t).
    void split_bezier(std::size_t from, std::size_t to, const std::array<Float4, 4>& points) const {
        const auto blossom = [&points](float first, float second, float third) {
            const auto mix = [](Float4 a, Float4 b, float weight) { return a * (1 - weight) + b * weight; };
            const Float4 middle = mix(points[1], points[2], first);
            return mix(mix(mix(points[0], points[1], first), middle, second),
                       mix(middle, mix(points[2], points[3], first), second), third);
        };
        float s = 0;
        for (std::size_t time = from + 1; time <= to; ++time) {
            const float t = time == to ? 1 : std::max(0.0F, weight_at(time, from, to));
            put(3 * time - 2, blossom(s, s, t));
            put(3 * time - 1, blossom(s, t, t));
            put(3 * time, blossom(t, t, t));
            s = t;
        }
    }

    template <typename From, typename To> static void spread(const std::array<From, 4>& numbers, To* to) {
        for (std::size_t axis = 0; axis < numbers.size(); ++axis) {
            to[axis * batch_size] = static_cast<To>(numbers[axis]);
        }
    }

    std::byte* first_;
    const float* times_;
    std::size_t row_size_;
    Property property_;
    Blend blend_;
    bool is_wide_;
};

class Baker {
public:
    Baker(const BitReader& in, std::span<const animpack_track> tracks) : in_(in), tracks_(tracks) {}

    bool fill(Group& group) {
        read_times(group);
        const GroupShape& shape = group.shape;
        const std::uint32_t lanes = group.layout.target_count - shape.vector_count;
        if (!read_curves(group, true, shape.rotation_count, group.posed_rotations) ||
            !read_curves(group, false, shape.vector_count, group.posed_vectors)) {
            return false;
        }
        for (std::uint32_t lane = group.posed_rotations; lane < lanes; ++lane) {
            targets(group, Targets::bones)[lane] = lane > 0 ? targets(group, Targets::bones)[lane - 1] : 0;
            if (lane >= shape.rotation_count) {
                targets(group, Targets::tracks)[lane] = targets(group, Targets::tracks)[lane - 1];
                Column(group, Property::rotation, lane).hold(0, row_count_of(shape), identity_of(Property::rotation));
            }
        }
        return true;
    }

private:
    static std::uint32_t* targets(Group& group, Targets kind) {
        return const_cast<std::uint32_t*>(targets_of(group, kind).data());
    }

    void read_times(Group& group) {
        auto* times = const_cast<float*>(times_of(group).data());
        const std::uint32_t count = group.shape.time_count;
        const std::uint32_t rate = count > 1 ? in_.number(low_bits::rate) : 0;
        for (std::uint32_t index = 0, tick = 0, stride = 0; count > 1 && index < count; ++index) {
            stride += in_.difference(0);
            tick += stride;
            times[index] = std::bit_cast<float>(tick_time_bits(tick, rate) + in_.difference(0));
        }
        times[count] = std::numeric_limits<float>::infinity();
        // A little short, so that rounding cannot make the sampler's guess too late.
        const float length = times[count - 1] - times[0];
        group.times_per_second = length > 0 ? (static_cast<float>(count - 1) - 0.125F) / length : 0;
    }

    bool read_curves(Group& group, bool are_rotations, std::uint32_t count, std::uint32_t& posed) {
        const std::uint32_t first_target = are_rotations ? 0 : group.layout.target_count - count;
        for (std::uint32_t index = 0, track = UINT32_MAX; index < count; ++index) {
            track += 1 + in_.difference(0);
            const Property property = are_rotations ? Property::rotation
                                      : in_.flag()  ? Property::scale
                                                    : Property::translation;
            if (track >= tracks_.size()) {
                return false;
            }
            const std::uint32_t bone = tracks_[track].bone;
            const std::uint32_t lane = bone != ANIMPACK_NONE ? posed++ : count - 1 - (index - posed);
            targets(group, Targets::tracks)[first_target + lane] = target_of(track, property);
            targets(group, Targets::bones)[first_target + lane] = bone != ANIMPACK_NONE ? target_of(bone, property) : 0;
            if (!read_keys(group.shape, property, Column(group, property, lane)) || in_.has_overrun()) {
                return false;
            }
        }
        return true;
    }

    Float4 read_floats(Property property) {
        Float4 value{};
        for (unsigned axis = 0; axis < (property == Property::rotation ? 4U : 3U); ++axis) {
            value[axis] = std::bit_cast<float>(in_.bits(32));
        }
        return value;
    }

    /// Puts each key that `next` reads in its row, and fills the rows around them.
    template <typename Next>
    bool place_keys(const GroupShape& shape, std::size_t key_count, Float4 value, const Column& column, Next next) {
        const std::size_t per_time = rows_per_time(shape.blend);
        const bool skips = key_count < shape.time_count && key_count > 1;
        std::size_t time = skips ? in_.number(0) : 0;
        const bool has_gaps = skips && in_.flag();
        if (time >= shape.time_count) {
            return false;
        }
        column.hold(0, time * per_time + 1, value);
        GapModel gaps;
        for (std::size_t key = 1; key < key_count; ++key) {
            const std::uint32_t skipped = has_gaps ? in_.number(gaps.low_bits()) : 0;
            gaps.learn(skipped);
            if (skipped >= shape.time_count - time - 1) {
                return false;
            }
            value = column.reach(time, value, time + skipped + 1, [&] { return next(skipped + 1); });
            time += skipped + 1;
        }
        column.hold(time * per_time + 1, row_count_of(shape), value);
        return true;
    }

    bool read_keys(const GroupShape& shape, Property property, const Column& column) {
        const bool skips = shape.time_count > 1 && in_.flag();
        const std::size_t key_count = skips ? in_.number(low_bits::count) : shape.time_count;
        step_code_ += in_.flag() ? in_.difference(low_bits::step) : 0;
        if (step_code_ == 0) {
            return place_keys(shape, key_count, read_floats(property), column,
                              [&](std::uint32_t) { return read_floats(property); });
        }
        const bool projected = is_projected(property, shape.blend);
        const unsigned dimensions = lattice_dimensions(property, shape.blend);
        Float4 point{};
        for (unsigned axis = 0; axis < dimensions; ++axis) {
            point[axis] = read_coordinate(low_bits::first_point);
        }
        const float step = step_of(step_code_);
        const Float4 first = Lattice(identity_of(property), step, projected).value_at(point, projected && in_.flag());
        const bool moves = key_count > 1;
        const std::uint32_t live_axes = moves ? in_.bits(dimensions) : 0;
        const bool has_signs = moves && projected && in_.flag();
        Predictor predictor(moves ? in_.bits(field_bits::first_width) : 0);
        const Lattice lattice(first, step, projected);
        return place_keys(shape, key_count, first, column, [&](std::uint32_t gap) {
            const Float4 guess = predictor.guess(gap);
            const auto miss = [&](unsigned axis) {
                return (live_axes >> axis & 1U) != 0 ? read_coordinate(predictor.low_bits(axis)) : 0;
            };
            const std::array misses{miss(0), miss(1), miss(2), miss(3)};
            const Float4 found = guess + Float4{misses[0], misses[1], misses[2], misses[3]};
            predictor.learn(found);
            return lattice.value_at(found, has_signs && in_.flag());
        });
    }

    float read_coordinate(unsigned low_bits) {
        return static_cast<float>(static_cast<std::int32_t>(in_.difference(low_bits)));
    }

    BitReader in_;
    std::span<const animpack_track> tracks_;
    std::uint32_t step_code_ = first_step_code;
};

} // namespace

Float4 between_keys(Float4 a, Float4 b, float weight, Property property, Blend blend) {
    // Two rows may have one time.
    if (blend == Blend::step || !(weight > 0)) {
        return a;
    }
    if (property != Property::rotation || blend != Blend::linear) {
        return a + (b - a) * weight;
    }
    const Interpolator<float> between(weight, 1, true);
    return std::bit_cast<Float4>(between(std::bit_cast<Quat<float>>(a), std::bit_cast<Quat<float>>(b)));
}

std::optional<std::size_t> baked_size(std::span<const std::uint8_t> coded) {
    if (coded.empty()) {
        return 0;
    }
    // The writer's groups are never so sparse that they grow more, so a few damaged bytes cannot ask for much.
    const std::size_t largest = std::min(max_block_size, (coded.size() + 64) * 16384);
    BitReader in(coded);
    std::size_t size = 0;
    while (in.flag()) {
        const std::optional<GroupLayout> layout = lay_out(read_shape(in));
        if (!layout || in.has_overrun() || layout->size > largest - size) {
            return std::nullopt;
        }
        size += layout->size;
    }
    return size;
}

bool bake(std::span<const std::uint8_t> coded, std::span<const animpack_track> tracks, std::span<std::byte> baked) {
    if (baked.empty()) {
        return true;
    }
    std::ranges::fill(baked, std::byte{});
    BitReader in(coded);
    for (std::byte* next = baked.data(); in.flag();) {
        const GroupShape shape = read_shape(in);
        next += (new (next) Group{shape, *lay_out(shape)})->layout.size;
    }
    Baker baker(in, tracks);
    bool is_sound = true;
    each_group(baked, [&](const Group& group) { is_sound = is_sound && baker.fill(const_cast<Group&>(group)); });
    return is_sound;
}

} // namespace animc::pack
