#pragma once

#include "pipeline/inspect/pack_file.hpp"
#include "pipeline/output/json.hpp"

namespace animc::report {

/// Writes what a designer may want to know of an asset and no chart shows, as pairs of a label and a text.
void write_facts(const PackFile& pack, animpack_asset asset, Json& json);

} // namespace animc::report
