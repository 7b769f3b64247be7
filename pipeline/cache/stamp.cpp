#include "pipeline/cache/stamp.hpp"

#define XXH_STATIC_LINKING_ONLY // for a state on the stack
#include <xxhash.h>

#include <filesystem>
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

Stamper::Stamper(std::string root, Hashes hashes) : root_(std::move(root)), hashes_(hashes), folder_(root_) {}

std::string Stamper::absolute(const std::string& path) const {
    if (path.starts_with("..")) {
        return (std::filesystem::path(root_) / path).lexically_normal();
    }
    return path.starts_with('/') ? path : root_ + '/' + path;
}

// File times come from a coarse clock, so a second edit within one of its ticks would leave the signature as it is.
system::Signature Stamper::if_settled(const system::Signature& signature) const {
    const bool has_fine_times = signature.changed_ns % 1'000'000 != 0;
    const std::int64_t tick_ns = has_fine_times ? 20'000'000 : 2'000'000'000;
    return signature.changed_ns < start_ns_ - tick_ns ? signature : system::Signature{};
}

system::FileBytes Stamper::read(const std::string& path, std::vector<Stamp>& stamps) const {
    try {
        system::FileBytes bytes = system::read_file(absolute(path));
        const std::uint64_t hash = hashes_ == Hashes::taken ? hash_of(bytes.view()) : 0;
        stamps.push_back({path, {if_settled(bytes.signature), hash, code_of(FileType::regular)}});
        return bytes;
    } catch (const std::system_error&) {
        const bool is_missing = system::status(absolute(path)).type == FileType::missing;
        stamps.push_back({path, {.type = code_of(is_missing ? FileType::missing : FileType::other)}});
        throw;
    }
}

std::vector<system::Entry> Stamper::list(const std::string& path, std::vector<Stamp>& stamps) const {
    const system::Status status = system::status(absolute(path));
    stamps.push_back({path, {.type = code_of(status.type == FileType::missing ? FileType::missing : FileType::other)}});
    std::vector<system::Entry> entries = system::list_folder(absolute(path));
    std::string names;
    for (const system::Entry& entry : entries) {
        if (!entry.name.ends_with(".animpack")) {
            names.append(entry.name).append({'/', static_cast<char>(entry.type)});
        }
    }
    stamps.back().seen = {if_settled(status.signature), hash_of(names), code_of(FileType::folder)};
    return entries;
}

bool Stamper::exists(const std::string& path, std::vector<Stamp>& stamps) const {
    const bool is_missing = system::status(absolute(path)).type == FileType::missing;
    if (is_missing) {
        stamps.push_back({path, {.type = code_of(FileType::missing)}});
    }
    return !is_missing;
}

Stamper::State Stamper::check(const char* path, Fingerprint& seen) const {
    const system::Status status =
        path[0] == '.' && path[1] == '.' ? system::status(absolute(path)) : folder_.status(path);
    if (status.signature == seen.signature && code_of(status.type) == seen.type) {
        return State::same;
    }
    std::vector<Stamp> now;
    try {
        status.type == FileType::folder ? static_cast<void>(list(path, now)) : static_cast<void>(read(path, now));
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
