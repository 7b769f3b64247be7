#pragma once

#include "pipeline/inspect/pack_file.hpp"

namespace animc::report {

/// Each asset's share of the file. Those in one block divide it by their decoded sizes, and equal assets divide their
/// one copy evenly.
std::vector<std::uint32_t> stored_sizes(const PackFile& pack);

} // namespace animc::report
