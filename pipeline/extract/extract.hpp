#pragma once

#include "pipeline/inspect/pack_file.hpp"
#include "pipeline/system/workers.hpp"

namespace animc::extract {

/// Writes sources that compile to the pack's assets, and returns the number of files. The folder must be new or empty.
std::size_t write_sources(const PackFile& pack, const std::string& folder, const Workers& workers);

} // namespace animc::extract
