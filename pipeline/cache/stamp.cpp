#include "pipeline/cache/stamp.hpp"

#include "formats/common/text.hpp"
#include "pipeline/project/project.hpp"

#define XXH_STATIC_LINKING_ONLY // for a state on the stack
#include <xxhash.h>

#include <system_error>
#include <utility>

namespace animc {
namespace {

using system::FileType;

constexpr std::uint64_t code_of(FileType type) {
    return static_cast<std::uint64_t>(type);
}

} // namespace

std::uint64_t hash_of(std::string_view bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

std::uint64_t hash_of_joined(std::span<const std::string_view> pieces) {
    XXH3_state_t state;
    XXH3_64bits_reset(&state);
    for (const std::string_view piece : pieces) {
        XXH3_64bits_update(&state, piece.data(), piece.size());
    }
    return XXH3_64bits_digest(&state);
}

Stamper::Stamper(const Project& project, Hashes hashes) : project_(project), hashes_(hashes), folder_(project.root()) {}

// File times come from a coarse clock, so a second edit within one of its ticks would leave the signature as it is.
system::Signature Stamper::if_settled(const system::Signature& signature) const {
    const bool has_fine_times = signature.changed_ns % 1'000'000 != 0;
    const std::int64_t tick_ns = has_fine_times ? 20'000'000 : 2'000'000'000;
    return signature.changed_ns < start_ns_ - tick_ns ? signature : system::Signature{};
}

system::FileBytes Stamper::read(const std::string& path, std::vector<Stamp>& stamps) const {
    try {
        system::FileBytes bytes = project_.read(path);
        const std::uint64_t hash = hashes_ == Hashes::taken ? hash_of(bytes.view()) : 0;
        stamps.push_back({path, {if_settled(bytes.signature), hash, code_of(FileType::regular)}});
        return bytes;
    } catch (const std::system_error&) {
        const bool is_missing = system::status(project_.absolute(path)).type == FileType::missing;
        stamps.push_back({path, {.type = code_of(is_missing ? FileType::missing : FileType::other)}});
        throw;
    }
}

std::vector<system::Entry> Stamper::list(const std::string& path, std::vector<Stamp>& stamps) const {
    const system::Status status = system::status(project_.absolute(path));
    stamps.push_back({path, {.type = code_of(status.type == FileType::missing ? FileType::missing : FileType::other)}});
    std::vector<system::Entry> entries = system::list_folder(project_.absolute(path));
    std::string names;
    for (const system::Entry& entry : entries) {
        if (!entry.name.ends_with(".animpack")) {
            names.append(entry.name).append({'/', static_cast<char>(entry.type)});
        }
    }
    stamps.back().seen = {if_settled(status.signature), hash_of(names), code_of(FileType::folder)};
    return entries;
}

const Stamper::Listing& Stamper::listed_once(const std::string& folder) const {
    const std::scoped_lock lock(mutex_);
    const auto [place, is_new] = listings_.try_emplace(folder);
    Listing& listing = place->second;
    try {
        for (const system::Entry& entry : is_new ? list(folder, listing.stamps) : std::vector<system::Entry>()) {
            listing.names.try_emplace(lowered(entry.name), entry.name);
        }
    } catch (const std::system_error&) {
        // The stamp says what was wrong.
    }
    return listing;
}

std::string_view Stamper::spelling_of(std::string_view name, const std::string& folder,
                                      std::vector<Stamp>& stamps) const {
    const Listing& listing = listed_once(folder);
    stamps.push_back(listing.stamps.front());
    const auto found = listing.names.find(lowered(name));
    return found == listing.names.end() ? std::string_view() : found->second;
}

bool Stamper::exists(const std::string& path, std::vector<Stamp>& stamps) const {
    const bool is_missing = system::status(project_.absolute(path)).type == FileType::missing;
    if (is_missing) {
        stamps.push_back({path, {.type = code_of(FileType::missing)}});
    }
    return !is_missing;
}

Stamper::State Stamper::check(const char* path, Fingerprint& seen) const {
    const system::Status status =
        path[0] == '.' && path[1] == '.' ? system::status(project_.absolute(path)) : folder_.status(path);
    if (status.signature == seen.signature && code_of(status.type) == seen.type) {
        return State::same;
    }
    std::vector<Stamp> now;
    try {
        if (status.type == FileType::folder) {
            now = listed_once(path).stamps;
        } else {
            read(path, now);
        }
    } catch (const std::system_error&) {
        // The stamp says what was wrong.
    }
    const Fingerprint& current = now.front().seen;
    if (current.type != seen.type || current.hash != seen.hash) {
        return State::changed;
    }
    return std::exchange(seen, current) == current ? State::same : State::refreshed;
}

} // namespace animc
