#include "compiler/codec/key_writer.hpp"

#include "compiler/codec/bit_writer.hpp"
#include "compiler/codec/groups.hpp"
#include "compiler/model/content.hpp"

namespace animc::codec {
namespace {

namespace low_bits = pack::low_bits;

template <typename Out> void write_times(Out& out, std::span<const float> times, std::uint32_t rate) {
    std::uint32_t last_tick = 0;
    std::uint32_t last_stride = 0;
    for (const float time : times) {
        const auto tick = static_cast<std::uint32_t>(simde_mm_cvtsd_si32(simde_mm_set_sd(double{time} * rate)));
        write_difference(out, tick - last_tick - last_stride, 0);
        write_difference(out, std::bit_cast<std::uint32_t>(time) - pack::tick_time_bits(tick, rate), 0);
        last_stride = tick - last_tick;
        last_tick = tick;
    }
}

/// The usual frame rate that suits the first times best.
std::uint32_t rate_of(std::span<const float> times) {
    times = times.first(std::min<std::size_t>(times.size(), 32));
    std::pair<std::size_t, std::uint32_t> best{SIZE_MAX, 0};
    for (const std::uint32_t rate : {60U, 24U, 120U, 100U, 1000U}) {
        BitCounter counter;
        write_times(counter, times, rate);
        best = std::min(best, {counter.size(), rate});
        if (best.first < 5 * times.size()) {
            break;
        }
    }
    return best.second;
}

template <typename Out> class CurveWriter {
public:
    explicit CurveWriter(Out& out) : out_(out) {}

    void write(const CodedCurve& curve, std::span<const float> times) {
        const Curve& source = *curve.source;
        const std::size_t key_count = curve.key_count();
        skips_rows_ = times.size() > 1 && write_flag(out_, key_count < times.size());
        if (skips_rows_) {
            write_number(out_, to_u32(key_count), low_bits::count);
        }
        if (write_flag(out_, curve.step_code != step_code_)) {
            write_difference(out_, curve.step_code - step_code_, low_bits::step);
            step_code_ = curve.step_code;
        }
        if (step_code_ == 0) {
            const auto write_floats = [&](Float4 value, std::uint32_t /*gap*/) {
                for (unsigned axis = 0; axis < (source.property == Property::rotation ? 4U : 3U); ++axis) {
                    out_.bits(std::bit_cast<std::uint32_t>(float{value[axis]}), 32);
                }
            };
            write_floats(curve.points[0], 0);
            write_later_keys(curve, times, write_floats);
        } else {
            write_points(curve, times);
        }
    }

private:
    void write_coordinate(float coordinate, unsigned low_bit_count) {
        write_difference(out_, static_cast<std::uint32_t>(static_cast<std::int32_t>(coordinate)), low_bit_count);
    }

    /// Writes the row of each key after the first, and has `write_key` write the rest.
    template <typename WriteKey>
    void write_later_keys(const CodedCurve& curve, std::span<const float> times, WriteKey write_key) {
        const std::size_t key_count = curve.key_count();
        const std::span<const float> own = curve.times();
        const float* row = times.data();
        bool has_gaps = false;
        if (skips_rows_ && key_count > 1) {
            row = &*std::ranges::find(times, own[0]);
            write_number(out_, static_cast<std::uint32_t>(row - times.data()), 0);
            has_gaps = write_flag(out_, !std::equal(own.begin(), own.end(), row));
        }
        const std::size_t per_key = pack::rows_per_time(curve.source->blend);
        pack::GapModel gaps;
        for (std::size_t key = 1; key < key_count; ++key) {
            std::uint32_t skipped = 0;
            if (has_gaps) {
                for (; *++row != own[key]; ++skipped) {
                }
                write_number(out_, skipped, gaps.low_bits());
                gaps.learn(skipped);
            }
            for (const Float4 point : std::span(curve.points).subspan(1 + (key - 1) * per_key, per_key)) {
                write_key(point, skipped + 1);
            }
        }
    }

    void write_points(const CodedCurve& curve, std::span<const float> times) {
        const bool projected = pack::is_projected(curve.source->property, curve.source->blend);
        const unsigned dimensions = pack::lattice_dimensions(curve.source->property, curve.source->blend);
        for (unsigned axis = 0; axis < dimensions; ++axis) {
            write_coordinate(curve.points[0][axis], low_bits::first_point);
        }
        if (projected) {
            write_flag(out_, curve.points[0][3] != 0);
        }
        if (curve.points.size() == 1) {
            return;
        }
        unsigned live_axes = 0;
        for (const Float4 point : std::span(curve.points).subspan(1)) {
            live_axes |= static_cast<unsigned>(simde_mm_movemask_ps(simde_mm_cmpneq_ps(point, Float4{})));
        }
        const bool has_signs = projected && live_axes >> dimensions != 0;
        // Every key takes a bit or more, which bounds what a stream can grow to.
        live_axes = std::max(live_axes & ((1U << dimensions) - 1), 1U);
        out_.bits(live_axes, dimensions);
        if (projected) {
            write_flag(out_, has_signs);
        }
        const Float4 coordinates{1, 1, 1, projected ? 0.0F : 1.0F};
        const float first_miss = pack::sum(pack::absolute(curve.points[1] * coordinates));
        const unsigned first_width =
            std::min(pack::low_bits_for(2 * first_miss / static_cast<float>(std::popcount(live_axes))),
                     (1U << pack::field_bits::first_width) - 1);
        out_.bits(first_width, pack::field_bits::first_width);
        pack::Predictor predictor(first_width);
        write_later_keys(curve, times, [&](Float4 point, std::uint32_t gap) {
            const Float4 miss = point - predictor.guess(gap);
            for (unsigned axis = 0; axis < dimensions; ++axis) {
                if ((live_axes >> axis & 1U) != 0) {
                    write_coordinate(miss[axis], predictor.low_bits(axis));
                }
            }
            predictor.learn(point * coordinates);
            if (has_signs) {
                write_flag(out_, point[3] != 0);
            }
        });
    }

    Out& out_;
    std::uint32_t step_code_ = pack::first_step_code;
    bool skips_rows_ = false;
};

void write_shape(BitWriter& out, const CurveGroup& group) {
    out.bits(static_cast<std::uint32_t>(group.blend), pack::field_bits::blend);
    write_flag(out, group.blend == Blend::bezier || std::ranges::any_of(group.rotations, &CodedCurve::needs_wide));
    for (const std::size_t count : {group.times.size(), group.rotations.size(), group.vectors.size()}) {
        write_number(out, to_u32(count), low_bits::count);
    }
}

} // namespace

std::vector<std::uint8_t> write_keys(std::span<const CodedCurve> curves) {
    const std::vector<CurveGroup> groups = group_curves(curves);
    if (groups.empty()) {
        return {};
    }
    BitWriter out;
    for (const CurveGroup& group : groups) {
        write_flag(out, true);
        write_shape(out, group);
    }
    write_flag(out, false);
    CurveWriter writer(out);
    for (const CurveGroup& group : groups) {
        if (group.times.size() > 1) {
            const std::uint32_t rate = rate_of(group.times);
            write_number(out, rate, low_bits::rate);
            write_times(out, group.times, rate);
        }
        for (const auto* list : {&group.rotations, &group.vectors}) {
            std::uint32_t track = UINT32_MAX;
            for (const CodedCurve* curve : *list) {
                write_difference(out, curve->source->track - track - 1, 0);
                track = curve->source->track;
                if (list == &group.vectors) {
                    write_flag(out, curve->source->property == Property::scale);
                }
                writer.write(*curve, group.times);
            }
        }
    }
    return std::move(out).finish();
}

std::size_t bit_count(const CodedCurve& curve, std::span<const float> times) {
    BitCounter counter;
    CurveWriter(counter).write(curve, times);
    return counter.size();
}

} // namespace animc::codec
