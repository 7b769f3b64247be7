#include "pipeline/report/bytes.hpp"

#include <algorithm>
#include <unordered_map>

namespace animc::report {

std::vector<std::uint32_t> stored_sizes(const PackFile& pack) {
    const auto weight = [&pack](animpack_asset asset) { return std::max<double>(1, pack.describe(asset).size); };
    std::unordered_map<std::uint32_t, std::uint32_t> copies;
    std::unordered_map<std::uint32_t, double> block_weights;
    for (const animpack_asset asset : pack.select({})) {
        if (const animpack_storage storage = pack.get(animpack_get_storage, asset); copies[storage.content]++ == 0) {
            block_weights[storage.block] += weight(asset);
        }
    }
    std::vector<std::uint32_t> sizes;
    for (const animpack_asset asset : pack.select({})) {
        const animpack_storage storage = pack.get(animpack_get_storage, asset);
        const double share = std::min(1.0, weight(asset) / block_weights[storage.block]) / copies[storage.content];
        sizes.push_back(static_cast<std::uint32_t>(storage.block_size * share));
    }
    return sizes;
}

} // namespace animc::report
