#pragma once

#include "compiler/emit/block.hpp"
#include "compiler/model/for_each.hpp"
#include "compiler/model/settings.hpp"
#include "compiler/model/unit.hpp"

namespace animc {

struct EmitOptions {
    Profile profile;
    bool store = false;
};

using KnownBlocks = std::map<Digest, EncodedBlock>;

struct EmittedPack {
    std::string bytes;
    std::size_t encoded_count = 0; // of the blocks, those that were not known
    std::vector<EncodedBlock> blocks;
};

/// The bytes depend on nothing but the assets, the options and the version of zstd. Blocks from an `earlier` pack only
/// save work.
EmittedPack emit_pack(std::span<const Asset* const> assets, const EmitOptions& options, const KnownBlocks& earlier,
                      const ForEach& for_each);

} // namespace animc
