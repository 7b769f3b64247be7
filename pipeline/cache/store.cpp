#include "pipeline/cache/store.hpp"

#include "pipeline/cache/archive.hpp"

#include <filesystem>

namespace animc {
namespace {

constexpr std::string_view changes_suffix = "-changes";

/// A file has this and then the values, which so go to it from where they lie.
using Index = std::vector<std::pair<std::string_view, std::size_t>>; // each key, and its value's size

std::size_t size_of(std::span<const Store::Entry> entries) {
    std::size_t size = 0;
    for (const auto& [key, value] : entries) {
        size += key.size() + value.size() + 2 * sizeof size;
    }
    return size;
}

} // namespace

std::string_view Store::load(const std::string& path) {
    try {
        if (const std::string_view why_not = load_layer(path, base_); !why_not.empty()) {
            return why_not;
        }
        base_is_own_ = path == path_;
        if (const std::string changes = path + std::string(changes_suffix);
            system::status(changes).type == system::FileType::regular) {
            load_layer(changes, changes_);
        }
        return "";
    } catch (const std::system_error&) {
        return "the cache cannot be read";
    }
}

std::string_view Store::load_layer(const std::string& path, std::optional<SealedFile>& file) {
    file = read_sealed(path);
    if (!file || file->seal != seal_) {
        return file ? "the settings or animc itself changed" : damaged_cache;
    }
    try {
        ByteReader in(file->content, "stored data");
        Index index;
        archive::read(in, index);
        entries_.reserve(index.size());
        for (const auto& [key, size] : index) {
            entries_[key] = in.take(size);
        }
        return "";
    } catch (const FormatError&) {
        return damaged_cache;
    }
}

bool Store::base_holds(const Entry& entry) const {
    const auto lies_in_base = [this](std::string_view value) {
        const std::less<> before;
        return !before(value.data(), base_->content.data()) &&
               before(value.data(), std::to_address(base_->content.end()));
    };
    if (lies_in_base(entry.second)) {
        return true;
    }
    const auto found = entries_.find(entry.first);
    return found != entries_.end() && lies_in_base(found->second) && found->second == entry.second;
}

void Store::save(std::span<const Entry> entries) const {
    const std::string changes_path = path_ + std::string(changes_suffix);
    if (base_is_own_) {
        std::vector<Entry> changes;
        std::ranges::copy_if(entries, std::back_inserter(changes),
                             [this](const Entry& entry) { return !base_holds(entry); });
        if (size_of(changes) < base_->content.size() / 8 && size_of(entries) > base_->content.size() / 2) {
            system::remove_litter(path_);
            save_layer(changes_path, changes);
            return;
        }
    }
    std::error_code ignored;
    std::filesystem::remove(changes_path, ignored);
    system::remove_litter(changes_path);
    save_layer(path_, entries);
}

void Store::save_layer(const std::string& path, std::span<const Entry> entries) const {
    Index index;
    std::vector<std::string_view> pieces(1);
    index.reserve(entries.size());
    pieces.reserve(entries.size() + 1);
    for (const auto& [key, value] : entries) {
        index.emplace_back(key, value.size());
        pieces.push_back(value);
    }
    const std::string archived_index = archive::to_bytes(index);
    pieces[0] = archived_index;
    write_sealed(path, seal_, std::move(pieces), system::Durability::disposable);
}

} // namespace animc
