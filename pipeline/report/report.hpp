// The page of `animc report`. It holds the runtime's answers, worked out here, so its script only draws them.
// page/types.js describes the data.
#pragma once

#include "pipeline/inspect/pack_file.hpp"
#include "pipeline/system/workers.hpp"

namespace animc::report {

struct Request {
    std::string_view title;
    std::uint64_t file_size = 0;
    std::vector<animpack_asset> skeletons; // for motions that have none; if empty, any of the pack's
};

/// The file, in pieces. They are the same on any number of threads.
std::vector<std::string> write_page(const PackFile& pack, const Request& request, const Workers& workers);

} // namespace animc::report
