#include "compiler/skeletal/throws.hpp"

#include <animpack.h>

#include <cmath>
#include <numbers>

namespace animc {

void validate_throw(Located<float> distance, Located<float> angle, bool editable, const Reporter& report) {
    const auto rewrite = [editable](Span at, float value) {
        return editable ? std::optional(Edit{at, fmt::format("{}", value)}) : std::nullopt;
    };
    if (distance.value < 0) {
        report(Rule::throw_negative_distance, distance.at, "the distance {} reaches as far as {}", distance.value,
               -distance.value);
    }
    if (std::abs(distance.value) > ANIMPACK_THROW_RANGE) {
        report(Rule::throw_beyond_range, distance.at, "the distance is {}, but no throw reaches beyond {}",
               std::abs(distance.value), ANIMPACK_THROW_RANGE);
    }
    constexpr double pi = std::numbers::pi;
    if (std::abs(angle.value) > 2 * pi + 0.02) {
        const auto radians = static_cast<float>(angle.value * pi / 180);
        Diagnostic& diagnostic = report(Rule::throw_angle_in_degrees, angle.at,
                                        "the angle {} looks like degrees, but is read as radians", angle.value);
        diagnostic.help = fmt::format("{} degrees is {}", angle.value, radians);
        diagnostic.gameplay_fix = rewrite(angle.at, radians);
    }
}

} // namespace animc
