#include "pipeline/project/discovery.hpp"

#include "formats/common/glob.hpp"

#include <set>

namespace animc {
namespace {

using system::FileType;

class Search {
public:
    Search(const Project& project, const PackSpec& pack, const Stamper& stamper)
        : project_(project), pack_(pack), stamper_(stamper) {}

    void add_path(const Path& path) {
        if (system::status(path).type == FileType::folder) {
            walk(project_.from_root(path), "");
        } else {
            result_.sources.push_back({project_.from_root(path), Origin::named});
        }
    }

    void add_pattern(const Located<std::string>& pattern) {
        const Path literal = normal_path(project_.home() / pattern.value);
        const Path base = normal_path(project_.home() / glob_base(pattern.value));
        if (system::status(literal).type != FileType::missing) {
            add_path(literal);
        } else if (system::status(base).type == FileType::folder) {
            walk(project_.from_root(base), literal.lexically_relative(project_.home()).generic_string());
        } else {
            result_.folders.push_back({project_.from_root(base), {}});
            Reporter(result_.diagnostics, project_.from_root(*project_.manifest_path()))(
                Rule::missing_file, pattern.at, "`{}` does not exist", glob_base(pattern.value));
        }
    }

    Discovery finish() {
        std::vector<Source>& sources = result_.sources;
        const auto in_order = [](const Source& a, const Source& b) {
            return std::tie(a.path, b.origin) < std::tie(b.path, a.origin);
        };
        if (!std::ranges::is_sorted(sources, in_order)) {
            std::ranges::sort(sources, in_order);
        }
        const auto same_file = [](const Source& a, const Source& b) { return a.path == b.path; };
        sources.erase(std::unique(sources.begin(), sources.end(), same_file), sources.end());
        return std::move(result_);
    }

private:
    void walk(const std::string& folder, const std::string& pattern) {
        // A link to a folder above would never end.
        const system::Signature signature = system::status(project_.absolute(folder)).signature;
        const auto [place, is_new] = ancestors_.emplace(signature.device, signature.inode);
        if (!is_new) {
            return;
        }
        for (const auto& [name, type] : stamper_.list(folder, result_.folders)) {
            if (type != FileType::folder && (type != FileType::regular || format_of(name) == nullptr)) {
                continue;
            }
            std::string path = folder == "." ? name : fmt::format("{}/{}", folder, name);
            if (path.starts_with("..")) {
                path = project_.from_root(project_.absolute(path)); // A walk from above the root can lead back in.
            }
            if (!pack_.exclude.empty() && any_covers(pack_.exclude, project_.from_home(path))) {
                continue;
            }
            if (type == FileType::regular && (pattern.empty() || glob_covers(pattern, project_.from_home(path)))) {
                result_.sources.push_back({std::move(path), Origin::found});
            } else if (type == FileType::folder && !is_build_tree(path)) {
                walk(path, pattern);
            }
        }
        ancestors_.erase(place);
    }

    /// A build tree changes on every build, and may hold copies of the sources.
    bool is_build_tree(const std::string& folder) {
        const std::string mark = folder + "/CMakeCache.txt";
        const bool is_marked = system::status(project_.absolute(mark)).type == FileType::regular;
        if (is_marked) {
            stamper_.read(mark, result_.folders); // The answer changes if it goes.
        }
        return is_marked;
    }

    const Project& project_;
    const PackSpec& pack_;
    const Stamper& stamper_;
    std::set<std::pair<std::uint64_t, std::uint64_t>> ancestors_;
    Discovery result_;
};

} // namespace

Discovery discover(const Project& project, const PackSpec& pack, const Stamper& stamper) {
    Search search(project, pack, stamper);
    for (const Path& path : project.named()) {
        search.add_path(path);
    }
    if (project.named().empty()) {
        for (const Located<std::string>& pattern : pack.sources) {
            search.add_pattern(pattern);
        }
    }
    return search.finish();
}

} // namespace animc
