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
    Search(const Project& project, std::span<const std::string> exclude, const Stamper& stamper, const Workers& workers)
        : project_(project), exclude_(exclude), stamper_(stamper), workers_(workers) {}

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
            const std::string glob = literal.lexically_relative(project_.home()).generic_string();
            // One pack may exclude all that a glob at the top of the manifest finds.
            if (!search(base, glob) && !Search(project_, {}, stamper_, workers_).search(base, glob)) {
                report_missing(pattern.at, fmt::format("`{}` matches no source", pattern.value));
            }
        } else {
            result_.folders.push_back({project_.from_root(base), {}});
            report_missing(pattern.at, fmt::format("`{}` does not exist", glob_base(pattern.value)));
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
        Diagnostics diagnostics;
    };

    void report_missing(Span at, const std::string& message) {
        Reporter(result_.diagnostics, project_.from_root(*project_.manifest_path()))(Rule::missing_file, at, "{}",
                                                                                     message);
    }

    /// Real folders are searched in parallel, and then links one by one, so that the limit on them is met in one place.
    /// Says whether anything matches.
    bool search(const Path& folder, const std::string& pattern) {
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
        const bool has_match = !finds.sources.empty();
        move_to_end(finds.sources, result_.sources);
        move_to_end(finds.folders, result_.folders);
        move_to_end(finds.diagnostics, result_.diagnostics);
        return has_match;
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
            if (type == FileType::other || (type == FileType::regular && format_of(name) == nullptr)) {
                continue;
            }
            std::string path = way.folder == "." ? name : way.folder + '/' + name;
            if (path.starts_with("..")) {
                path = project_.from_root(project_.absolute(path)); // A walk from above the root can lead back in.
            }
            if (!exclude_.empty() && any_covers(exclude_, project_.from_home(path))) {
                continue;
            }
            const bool matches = pattern.empty() || glob_covers(pattern, project_.from_home(path));
            const bool is_linked = way.is_linked || may_be_link;
            if (type == FileType::folder) {
                (may_be_link ? finds.links : subfolders).push_back({std::move(path), way.ancestors, is_linked});
            } else if (type == FileType::missing) {
                note_broken_link(path, matches && may_be_link, finds);
            } else if (matches) {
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
            move_to_end(part.diagnostics, finds.diagnostics);
        }
    }

    /// Its target can appear with no change to this folder, as when git-annex fetches it or a build makes it.
    void note_broken_link(const std::string& path, bool is_wanted, Finds& finds) const {
        finds.folders.push_back({path, {}});
        if (const SourceFormat* format = format_of(path);
            is_wanted && format != nullptr &&
            (format->ownership == Ownership::ours || format->storage == Storage::binary)) {
            Reporter(finds.diagnostics, path)(Rule::skipped_file, {},
                                              "the file is left out: it is a link that leads nowhere");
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
    std::span<const std::string> exclude_;
    const Stamper& stamper_;
    const Workers& workers_;
    Path start_;
    Discovery result_;
};

} // namespace

Discovery discover(const Project& project, const PackSpec& pack, const Stamper& stamper, const Workers& workers) {
    Search search(project, pack.exclude, stamper, workers);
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
