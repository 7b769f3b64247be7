#pragma once

#include "pipeline/report/throws.hpp"

namespace animc::report {

/// Writes what an asset leads to, if anything.
void write_links(const PackFile& pack, animpack_asset asset, const ThrowCharts& throws, Json& json);

} // namespace animc::report
