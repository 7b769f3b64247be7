// Bytes by key, kept in two files: a base, and what has changed since, so that a small edit writes little.
#pragma once

#include "pipeline/cache/sealed_file.hpp"

#include <memory_resource>
#include <unordered_map>

namespace animc {

inline constexpr std::string_view damaged_cache = "the cache was damaged";

class Store {
public:
    using Entry = std::pair<std::string_view, std::string_view>;
    using Entries = std::pmr::unordered_map<std::string_view, std::string_view>;

    Store(std::string path, std::uint64_t seal) : path_(std::move(path)), seal_(seal) {}

    /// Reads its own files, or those of another store. Returns why they cannot be used, if they cannot.
    std::string_view load(const std::string& path);
    [[nodiscard]] const Entries& entries() const { return entries_; }

    /// Throws std::system_error if it cannot.
    void save(std::span<const Entry> entries) const;

private:
    std::string_view load_layer(const std::string& path, std::optional<SealedFile>& file);
    void save_layer(const std::string& path, std::span<const Entry> entries) const;
    [[nodiscard]] bool base_holds(const Entry& entry) const;

    std::string path_;
    std::uint64_t seal_;
    std::optional<SealedFile> base_, changes_;
    bool base_is_own_ = false;
    std::pmr::monotonic_buffer_resource memory_;
    Entries entries_{&memory_};
};

} // namespace animc
