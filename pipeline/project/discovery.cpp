#include "pipeline/project/discovery.hpp"

#include "formats/common/glob.hpp"
#include "pipeline/failure.hpp"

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
            search(path, "");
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
            search(base, literal.lexically_relative(project_.home()).generic_string());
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
    using Identity = std::pair<std::uint64_t, std::uint64_t>;

    void search(const Path& folder, const std::string& pattern) {
        start_ = folder;
        ways_in_.clear();
        walk(project_.from_root(folder), pattern, false);
    }

    void walk(const std::string& folder, const std::string& pattern, bool is_linked) {
        // A link to a folder above would never end.
        const system::Signature signature = system::status(project_.absolute(folder)).signature;
        const auto [place, is_new] = ancestors_.emplace(signature.device, signature.inode);
        if (!is_new) {
            return;
        }
        // Links that fork and meet again double the ways at each step.
        constexpr std::size_t most_ways_in = 64;
        if (++ways_in_[*place] > most_ways_in) {
            throw Failure(ExitStatus::bad_input, "links lead to `{}` in more than the limit of {} ways",
                          project_.shown(project_.from_root(real_path(project_.absolute(folder)))), most_ways_in);
        }
        for (const auto& [name, type, may_be_link] : stamper_.list(folder, result_.folders)) {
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
                const bool is_outside = (is_linked || may_be_link) && leads_outside(path);
                result_.sources.push_back({std::move(path), Origin::found, is_outside});
            } else if (type == FileType::folder && !is_build_tree(path)) {
                walk(path, pattern, is_linked || may_be_link);
            }
        }
        ancestors_.erase(place);
    }

    /// In a tree of links, such as Bazel's, each leads to the same path in another tree.
    [[nodiscard]] bool leads_outside(const std::string& path) const {
        const Path target = real_path(project_.absolute(path));
        return !target.native().ends_with('/' + path) && !is_within(target, real_path(start_)) &&
               !project_.holds(target);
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
    Path start_;
    std::set<Identity> ancestors_;
    std::map<Identity, std::size_t> ways_in_;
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
