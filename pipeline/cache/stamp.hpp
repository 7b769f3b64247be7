// What a build saw of one file or folder, so that a later build can tell cheaply whether it would see the same.
#pragma once

#include "pipeline/system/workers.hpp"

namespace animc {

struct Fingerprint {
    system::Signature signature; // zero if the file was too fresh for its times to show a further edit
    std::uint64_t hash = 0;      // of a file's bytes, or a folder's names
    std::uint64_t type = 0;      // a system::FileType

    bool operator==(const Fingerprint&) const = default;
};

struct Stamp {
    std::string path; // from the root
    Fingerprint seen;

    [[nodiscard]] system::FileType type() const { return static_cast<system::FileType>(seen.type); }
};

std::uint64_t hash_of(std::string_view bytes);
std::uint64_t hash_of_joined(std::span<const std::string_view> pieces);

/// Takes and checks stamps below one root.
class Stamper {
public:
    /// Without hashes, its stamps only name the inputs.
    enum class Hashes : bool { skipped, taken };

    explicit Stamper(std::string root, Hashes hashes = Hashes::taken);

    /// Each adds a stamp, even if it then throws std::system_error.
    system::FileBytes read(const std::string& path, std::vector<Stamp>& stamps) const;
    std::vector<system::Entry> list(const std::string& path, std::vector<Stamp>& stamps) const;
    /// Adds a stamp only if nothing is there.
    bool exists(const std::string& path, std::vector<Stamp>& stamps) const;

    enum class State : std::uint8_t { same, refreshed, changed };

    /// Looks at the content only where the signature differs, and refreshes `seen` if that is all that does.
    State check(const char* path, Fingerprint& seen) const;

private:
    [[nodiscard]] std::string absolute(const std::string& path) const;
    [[nodiscard]] system::Signature if_settled(const system::Signature& signature) const;

    std::string root_;
    Hashes hashes_;
    system::Folder folder_;
    std::int64_t start_ns_ = system::now_ns();
};

} // namespace animc
