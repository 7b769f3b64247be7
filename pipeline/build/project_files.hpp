#pragma once

#include "compiler/compilation.hpp"
#include "pipeline/cache/stamp.hpp"
#include "pipeline/project/project.hpp"

namespace animc {

/// Reads the files that one source refers to, keeps them within the project, and stamps all that it looks at.
class ProjectFiles final : public FileReader {
public:
    ProjectFiles(const Project& project, const Stamper& stamper, std::string_view source, std::vector<Stamp>& stamps)
        : project_(project), stamper_(stamper), source_(source), stamps_(stamps) {}

    std::variant<File, Unreadable> read(const std::string& path) override;
    bool may_exist(const std::string& path) override { return stamper_.exists(path, stamps_); }

private:
    [[nodiscard]] std::string as_spelled_on_disk(const std::string& path);
    [[nodiscard]] bool is_allowed(const std::string& path) const;

    const Project& project_;
    const Stamper& stamper_;
    std::string_view source_;
    std::vector<Stamp>& stamps_;
    std::vector<system::FileBytes> open_;
};

} // namespace animc
