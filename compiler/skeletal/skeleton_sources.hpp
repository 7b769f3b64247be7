// Skeletons that a motion takes from another source. Its keys are coded for that skeleton, so it is read like any other
// file that a source refers to.
#pragma once

#include "compiler/compilation.hpp"

#include <memory>
#include <mutex>

namespace animc {

/// A guess reads each of them, and its motions are compiled again whenever one changes.
inline constexpr std::size_t most_partners = 16;

/// What the sources of one build share. Any thread may use it while they compile.
class SkeletonLibrary {
public:
    /// To be called for every source before any is compiled. Returns whether it may be a partner.
    bool note(std::string_view source);

    /// The sources that may hold the skeleton for a source of motions, in name order: those of its family with its
    /// stem, else in its folder, else in the build. The list stops one past `most_partners`.
    [[nodiscard]] const std::vector<std::string>& partners_of(std::string_view source) const;

    /// Compiles a source's skeletons, once for as long as its files stay the same.
    std::shared_ptr<const std::vector<Asset>> skeletons_in(const File& file, FileReader& files);

private:
    struct Compiled {
        std::vector<std::pair<std::string, std::uint64_t>> hashes; // of each file that it read
        std::shared_ptr<const std::vector<Asset>> skeletons;
    };

    std::unordered_map<std::string, std::vector<std::string>> partners_; // by family and place
    std::mutex mutex_;
    std::unordered_map<std::string, Compiled> compiled_;
};

/// One compilation's way to the library.
class SkeletonFinder {
public:
    struct Found {
        std::string path; // as it is spelled on disk
        std::optional<Unreadable> failure;
        std::vector<const Asset*> skeletons;
        std::shared_ptr<const std::vector<Asset>> owner;
        bool is_imported = false, is_reported = false;
    };

    SkeletonFinder(SkeletonLibrary& library, std::string_view source, FileReader& files)
        : library_(library), source_(source), files_(files) {}

    Found& in(const std::string& path);
    [[nodiscard]] const std::vector<std::string>& partners() const { return library_.partners_of(source_); }

    bool has_reported_doubt = false;

private:
    SkeletonLibrary& library_;
    std::string_view source_;
    FileReader& files_;
    std::map<std::string, Found> found_;
};

} // namespace animc
