// What a build saw of one file or folder, so that a later build can tell cheaply whether it would see the same.
#pragma once

#include "pipeline/system/workers.hpp"

#include <unordered_map>

namespace animc {

class Project;

struct Fingerprint {
    system::Signature signature; // zero if the file was too fresh for its times to show a further edit
    std::uint64_t hash = 0;      // of a file's bytes, or a folder's names
    std::uint64_t type = 0;      // a system::FileType

    bool operator==(const Fingerprint&) const = default;
};

struct Stamp {
    std::string path; // from the root
    Fingerprint seen;
};

std::uint64_t hash_of(std::string_view bytes);
std::uint64_t hash_of_joined(std::span<const std::string_view> pieces);

/// Takes and checks stamps of a project's files. It may remember a folder, so one serves one build.
class Stamper {
public:
    /// Without hashes, its stamps only name the inputs.
    enum class Hashes : bool { skipped, taken };

    explicit Stamper(const Project& project, Hashes hashes = Hashes::taken);

    /// Each adds a stamp, even if it then throws std::system_error.
    system::FileBytes read(const std::string& path, std::vector<Stamp>& stamps) const;
    std::vector<system::Entry> list(const std::string& path, std::vector<Stamp>& stamps) const;
    /// How an entry of a folder is spelled, given its name in any letter case. Empty if there is none.
    std::string_view spelling_of(std::string_view name, const std::string& folder, std::vector<Stamp>& stamps) const;
    /// Adds a stamp only if nothing is there.
    bool exists(const std::string& path, std::vector<Stamp>& stamps) const;

    enum class State : std::uint8_t { same, refreshed, changed };

    /// Looks at the content only where the signature differs, and refreshes `seen` if that is all that does.
    State check(const char* path, Fingerprint& seen) const;

private:
    struct Listing {
        std::vector<Stamp> stamps;
        std::unordered_map<std::string, std::string> names; // by their lower case
    };

    /// Every source in a large folder may ask for it.
    const Listing& listed_once(const std::string& folder) const;
    [[nodiscard]] system::Signature if_settled(const system::Signature& signature) const;

    const Project& project_;
    Hashes hashes_;
    system::Folder folder_;
    std::int64_t start_ns_ = system::now_ns();
    mutable std::mutex mutex_;
    mutable std::unordered_map<std::string, Listing> listings_;
};

} // namespace animc
