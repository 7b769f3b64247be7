#include "compiler/codec/encode.hpp"

#include "compiler/codec/key_writer.hpp"
#include "compiler/codec/motion_error.hpp"

#include <numeric>

namespace animc::codec {
namespace {

constexpr int most_repairs = 12;

class Encoder {
public:
    Encoder(std::span<const Curve> curves, const Rig& rig, const Bound& bound, const Leverage& leverage)
        : curves_(curves), rig_(rig), bound_(bound), leverage_(leverage), budgets_(curves.size()),
          coded_(curves.size()), has_beziers_(std::ranges::count(curves, Blend::bezier, &Curve::blend) > 0) {}

    Encoded run(int passes) {
        set_budgets(std::vector<float>(curves_.size()));
        Encoded exact{write_keys(coded_)};
        const float limit = bound_.tolerance - leverage_.rounding();
        std::optional<Encoded> best;
        if (limit > bound_.tolerance / 8 && !curves_.empty()) {
            const Playable source(exact.keys, rig_);
            const std::vector<float> times = smooth_times(source, has_beziers_);
            keep_ = passes > 0 ? Keep::needed_keys : Keep::every_key;
            // Each time is read on every bone, which is out of all proportion if few bones have a key then.
            const std::size_t readings = times.size() * (rig_.bones.size() + rig_.tracks.size());
            best = readings > 128 * key_count() + 20'000
                       ? within_worst_case(limit)
                       : measured(source, times, limit, readings > 32 * key_count() + 200'000 ? 0 : passes);
        }
        Encoded result = std::move(best).value_or(std::move(exact));
        if (bound_.tolerance > 0) {
            result.error =
                limit < 0 ? leverage_.rounding() : std::min(result.error + leverage_.rounding(), bound_.tolerance);
        }
        return result;
    }

private:
    std::optional<Encoded> measured(const Playable& source, std::span<const float> times, float limit, int passes) {
        const float aim = limit - unresolved_share * bound_.tolerance;
        set_budgets(first_budgets(curves_, rig_, leverage_, aim));
        std::optional<Encoded> best;
        for (int pass = 0; pass <= passes + most_repairs; ++pass) {
            Encoded tried{write_keys(coded_)};
            const Playable coded(tried.keys, rig_);
            PoseError meter(source, coded, rig_, leverage_, bound_.shell);
            const std::vector<Reading> readings = meter.read(times, PoseError::Turns::measured);
            if (!best || tried.keys.size() < best->keys.size()) {
                tried.error =
                    bound_error(meter, times, readings, {worst_case(), bound_.tolerance, has_beziers_}, limit);
                if (tried.error <= limit) {
                    best = std::move(tried);
                }
            }
            const std::vector<float> worst = meter.worst_by_track();
            const bool is_done = best && pass >= passes && (passes == 0 || std::ranges::max(worst) <= aim);
            if (is_done || !adjust(worst, aim, pass < passes, best.has_value())) {
                break;
            }
        }
        return best;
    }

    /// Takes more bits than measuring does, but no time.
    std::optional<Encoded> within_worst_case(float limit) {
        // Two arcs of up to half a turn are this much further apart in the middle than at their ends.
        constexpr float arcs_part = 1.42F;
        std::vector<float> budgets = first_budgets(curves_, rig_, leverage_, limit);
        for (std::size_t index = 0; index < curves_.size(); ++index) {
            // Normalising a Bezier can magnify its error without limit.
            budgets[index] *=
                curves_[index].property == Property::rotation && curves_[index].blend == Blend::bezier ? 0.0F : 1.0F;
        }
        for (int pass = 0; pass <= most_repairs; ++pass) {
            set_budgets(budgets);
            const float error = worst_case() * arcs_part;
            if (error <= limit) {
                return Encoded{write_keys(coded_), error};
            }
            for (float& budget : budgets) {
                budget *= 0.9F * limit / error;
            }
        }
        return std::nullopt;
    }

    void set_budgets(std::span<const float> budgets) {
        for (std::size_t index = 0; index < curves_.size(); ++index) {
            set_budget(index, budgets[index]);
        }
    }

    void set_budget(std::size_t index, float budget) {
        budgets_[index] = budget;
        coded_[index] = quantise(curves_[index], value_at_rest(curves_[index], rig_), budget, keep_);
    }

    [[nodiscard]] std::size_t key_count() const {
        return std::transform_reduce(curves_.begin(), curves_.end(), std::size_t{0}, std::plus(),
                                     [](const Curve& curve) { return curve.values.size(); });
    }

    /// The error at a key if all the curves of a chain were at their worst, and in one direction.
    [[nodiscard]] float worst_case() const {
        std::vector<float> sums(rig_.bones.size());
        float worst = 0;
        for (std::size_t index = 0; index < curves_.size(); ++index) {
            const Curve& curve = curves_[index];
            const CodedCurve& coded = coded_[index];
            const bool is_narrow = curve.property == Property::rotation && !coded.needs_wide;
            const float own = coded.points.empty() ? farthest_from(value_at_rest(curve, rig_), curve)
                                                   : budgets_[index] + (is_narrow ? narrow_error : 0);
            worst = std::max(worst, own * leverage_.lever(curve, rig_));
            if (const std::uint32_t bone = rig_.bone_of(curve); bone != ANIMPACK_NONE) {
                sums[bone] += own * leverage_.lever(curve, rig_);
            }
        }
        for (std::size_t bone = 0; bone < sums.size(); ++bone) {
            const Parent parent = rig_.parent_of(bone);
            sums[bone] += parent ? sums[*parent] : 0;
            worst = std::max(worst, sums[bone]);
        }
        return worst;
    }

    /// Tightens the curves that had a part in too large an error, and may loosen the others. False if none changed.
    bool adjust(std::span<const float> worst, float aim, bool loosens, bool has_result) {
        // If nothing was read beyond the aim and yet the bound was not shown, all must be tighter.
        const bool all_fail = !has_result && std::ranges::max(worst) <= aim;
        bool changed = false;
        for (std::size_t index = 0; index < curves_.size(); ++index) {
            const Curve& curve = curves_[index];
            const float room = all_fail ? 0.5F : aim / std::max(worst[curve.track], aim / 2);
            if (room < 1) {
                set_budget(index, budgets_[index] * std::max(room * (loosens ? 0.98F : 0.93F), 1.0F / 16));
                changed = true;
            } else if (loosens && room > 1.08F && coded_[index].points.size() > 1) {
                set_budget(index, budgets_[index] * (1 + (room - 1) * 0.7F));
                changed = true;
            }
        }
        return changed;
    }

    std::span<const Curve> curves_;
    const Rig& rig_;
    Bound bound_;
    const Leverage& leverage_;
    std::vector<float> budgets_;
    std::vector<CodedCurve> coded_;
    bool has_beziers_;
    Keep keep_ = Keep::every_key;
};

} // namespace

Encoded encode(std::span<const Curve> curves, const Rig& rig, const Bound& bound, const Leverage& leverage,
               int passes) {
    return Encoder(curves, rig, bound, leverage).run(passes);
}

} // namespace animc::codec
