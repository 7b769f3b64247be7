#include "pipeline/inspect/labels.hpp"

#include <animpack.hpp>
#include <fmt/core.h>

#include <unordered_map>

namespace animc {
namespace {

template <typename Row> std::vector<std::string> labels_of(std::span<const Row> rows, animpack_strings strings) {
    std::vector<std::string> labels;
    std::unordered_map<std::string, std::size_t> uses{{"", 1}};
    for (const Row& row : rows) {
        const std::string name = animpack_string(strings, row.name);
        std::string& label = labels.emplace_back(name);
        if (std::size_t& count = uses[name]; ++count > 1) {
            for (label = fmt::format("{}({})", name, count); !uses.emplace(label, 1).second;) {
                label = fmt::format("{}({})", name, ++count);
            }
        }
    }
    return labels;
}

} // namespace

std::vector<std::string> bone_labels(const animpack_skeleton& skeleton) {
    return labels_of(runtime::bones(skeleton), skeleton.strings);
}

std::vector<std::string> track_labels(const animpack_motion& motion) {
    return labels_of(runtime::tracks(motion), motion.strings);
}

} // namespace animc
