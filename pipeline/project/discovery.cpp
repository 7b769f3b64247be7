#include "pipeline/project/discovery.hpp"

#include "formats/common/glob.hpp"
#include "formats/common/lists.hpp"
#include "pipeline/failure.hpp"

#include <map>

namespace animc {
namespace {

using system::FileType;

class Search {
public:
    Search(const Project& project, const PackSpec& pack, const Stamper& stamper, const Workers& workers)
        : project_(project), pack_(pack), stamper_(stamper), workers_(workers) {}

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
            const std::size_t earlier = result_.sources.size();
            search(base, literal.lexically_relative(project_.home()).generic_string());
            if (result_.sources.size() == earlier) {
                Reporter(result_.diagnostics, project_.from_root(*project_.manifest_path()))(
                    Rule::skipped_file, pattern.at, "`{}` matches no source", pattern.value);
            }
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

    /// A folder, and how the search came to it.
    struct Way {
        std::string folder;
        std::vector<Identity> ancestors;
        bool is_linked = false;
    };

    struct Finds {
        std::vector<Source> sources;
        std::vector<Stamp> folders;
        std::vector<Way> links; // to folders, and not yet followed
    };

    /// Real folders are searched in parallel, and then links one by one, so that the limit on them is met in one place.
    void search(const Path& folder, const std::string& pattern) {
        start_ = folder;
        Finds finds;
        walk({project_.from_root(folder)}, pattern, finds);
        std::map<Identity, std::size_t> links_to;
        while (!finds.links.empty()) {
            const Way link = std::move(finds.links.back());
            finds.links.pop_back();
            // Links that fork and meet again double the ways at each step.
            constexpr std::size_t most_ways_in = 64;
            if (const Identity target = identity_of(link.folder);
                std::ranges::count(link.ancestors, target) == 0 && ++links_to[target] > most_ways_in) {
                throw Failure(ExitStatus::bad_input, "links lead to `{}` in more than the limit of {} ways",
                              project_.shown(project_.from_root(real_path(project_.absolute(link.folder)))),
                              most_ways_in);
            }
            walk(link, pattern, finds);
        }
        move_to_end(finds.sources, result_.sources);
        move_to_end(finds.folders, result_.folders);
    }

    [[nodiscard]] Identity identity_of(const std::string& folder) const {
        const system::Signature signature = system::status(project_.absolute(folder)).signature;
        return {signature.device, signature.inode};
    }

    void walk(Way way, const std::string& pattern, Finds& finds) const {
        // A link to a folder above would never end.
        const Identity identity = identity_of(way.folder);
        if (std::ranges::count(way.ancestors, identity) > 0 ||
            (!way.ancestors.empty() && is_build_tree(way.folder, finds.folders))) {
            return;
        }
        way.ancestors.push_back(identity);
        std::vector<Way> subfolders;
        for (const auto& [name, type, may_be_link] : stamper_.list(way.folder, finds.folders)) {
            if (type != FileType::folder && (type != FileType::regular || format_of(name) == nullptr)) {
                continue;
            }
            std::string path = way.folder == "." ? name : way.folder + '/' + name;
            if (path.starts_with("..")) {
                path = project_.from_root(project_.absolute(path)); // A walk from above the root can lead back in.
            }
            if (!pack_.exclude.empty() && any_covers(pack_.exclude, project_.from_home(path))) {
                continue;
            }
            const bool is_linked = way.is_linked || may_be_link;
            if (type == FileType::folder) {
                (may_be_link ? finds.links : subfolders).push_back({std::move(path), way.ancestors, is_linked});
            } else if (pattern.empty() || glob_covers(pattern, project_.from_home(path))) {
                const bool is_outside = is_linked && leads_outside(path);
                finds.sources.push_back({std::move(path), Origin::found, is_outside});
            }
        }
        std::vector<Finds> below(subfolders.size());
        workers_.for_each(below.size(),
                          [&](std::size_t index) { walk(std::move(subfolders[index]), pattern, below[index]); });
        for (Finds& part : below) {
            move_to_end(part.sources, finds.sources);
            move_to_end(part.folders, finds.folders);
            move_to_end(part.links, finds.links);
        }
    }

    /// In a tree of links, such as Bazel's, each leads to the same path in another tree.
    [[nodiscard]] bool leads_outside(const std::string& path) const {
        const Path target = real_path(project_.absolute(path));
        return !target.native().ends_with('/' + path) && !is_within(target, real_path(start_)) &&
               !project_.holds(target);
    }

    /// A build tree changes on every build, and may hold copies of the sources.
    bool is_build_tree(const std::string& folder, std::vector<Stamp>& stamps) const {
        const std::string mark = folder + "/CMakeCache.txt";
        const bool is_marked = system::status(project_.absolute(mark)).type == FileType::regular;
        if (is_marked) {
            stamper_.read(mark, stamps); // The answer changes if it goes.
        }
        return is_marked;
    }

    const Project& project_;
    const PackSpec& pack_;
    const Stamper& stamper_;
    const Workers& workers_;
    Path start_;
    Discovery result_;
};

} // namespace

Discovery discover(const Project& project, const PackSpec& pack, const Stamper& stamper, const Workers& workers) {
    Search search(project, pack, stamper, workers);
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
