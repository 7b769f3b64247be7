#include "formats/oni/instances.hpp"

#include "formats/common/uri.hpp"

namespace animc::oni {

std::string instance_name(std::string_view tag, std::string_view stem) {
    return std::string(stem.starts_with(tag) ? "" : tag) + percent_decoded(stem);
}

Quaternion from_euler(const Vector3& radians) {
    const float sx = std::sin(radians[0] / 2);
    const float cx = std::cos(radians[0] / 2);
    const float sy = std::sin(radians[1] / 2);
    const float cy = std::cos(radians[1] / 2);
    const float sz = std::sin(radians[2] / 2);
    const float cz = std::cos(radians[2] / 2);
    return {sx * cy * cz + cx * sy * sz, cx * sy * cz - sx * cy * sz, cx * cy * sz + sx * sy * cz,
            cx * cy * cz - sx * sy * sz};
}

void add_body_set(const std::string& name, std::vector<Body> levels, std::vector<Instance>& instances) {
    const auto same_links = [](const Body::Part& a, const Body::Part& b) {
        return a.child == b.child && a.sibling == b.sibling;
    };
    for (std::size_t level = levels.size(); level-- > 0;) {
        Body& body = levels[level];
        const bool is_finest = level + 1 == levels.size();
        body.name = is_finest ? name : fmt::format("{}/detail-{}", name, level);
        if (is_finest || body.translations != levels.back().translations ||
            !std::ranges::equal(body.parts, levels.back().parts, same_links)) {
            instances.emplace_back(body);
        }
    }
}

} // namespace animc::oni
