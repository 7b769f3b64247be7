#include "pipeline/cache/sealed_file.hpp"

#include "pipeline/cache/archive.hpp"

namespace animc {

std::uint64_t seal_for(std::string_view purpose) {
    return hash_of(archive::to_bytes(std::string_view(ANIMC_VERSION), system::build_id(), purpose));
}

void write_sealed(const std::string& path, std::uint64_t seal, std::vector<std::string_view> pieces,
                  system::Durability durability) {
    const std::string header = archive::to_bytes(seal, seal ^ hash_of_joined(pieces));
    pieces.insert(pieces.begin(), header);
    system::replace_file(path, pieces, durability);
}

std::optional<SealedFile> read_sealed(const std::string& path) {
    SealedFile file{system::read_file(path, SIZE_MAX)};
    std::uint64_t checksum = 0;
    if (!archive::from_bytes(file.bytes.view(), file.seal, checksum)) {
        return std::nullopt;
    }
    file.content = file.bytes.view().substr(sizeof file.seal + sizeof checksum);
    return checksum == (file.seal ^ hash_of(file.content)) ? std::optional(std::move(file)) : std::nullopt;
}

} // namespace animc
