// A file with a checksum, and a seal that says what wrote it and for what.
#pragma once

#include "pipeline/system/system.hpp"

namespace animc {

struct SealedFile {
    system::FileBytes bytes;
    std::uint64_t seal = 0;
    std::string_view content;
};

/// Differs for each purpose, and for each build of animc, since any change to it may change what the bytes mean.
std::uint64_t seal_for(std::string_view purpose);

void write_sealed(const std::string& path, std::uint64_t seal, std::vector<std::string_view> pieces,
                  system::Durability durability);
inline void write_sealed(const std::string& path, std::uint64_t seal, std::string_view content,
                         system::Durability durability) {
    write_sealed(path, seal, std::vector{content}, durability);
}

/// Nothing if it is damaged. Throws std::system_error if it cannot be read.
std::optional<SealedFile> read_sealed(const std::string& path);

} // namespace animc
