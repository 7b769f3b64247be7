#include "pipeline/project/unmatched_globs.hpp"

#include "formats/common/glob.hpp"

namespace animc {
namespace {

void drop_matches(std::vector<Located<std::string>>& globs, std::string_view path) {
    std::erase_if(globs, [path](const Located<std::string>& glob) { return any_covers({&glob.value, 1}, path); });
}

} // namespace

void UnmatchedGlobs::match(std::span<const Unit> units, const Diagnostics& diagnostics) {
    const auto is_fatal = [](const Diagnostic& diagnostic) { return info(diagnostic.rule).fixed; };
    if (!project_.named().empty() || std::ranges::any_of(diagnostics, is_fatal)) {
        return;
    }
    ++whole_pack_count_;
    for (auto unit = units.begin(); unit != units.end() && !(left_.sources.empty() && left_.names.empty()); ++unit) {
        bool has_motion = false;
        for (const Asset& asset : unit->assets) {
            if (asset.kind == ANIMPACK_MOTION) {
                drop_matches(left_.names, asset.name);
                has_motion = true;
            }
        }
        if (has_motion) {
            drop_matches(left_.sources, project_.from_home(unit->path));
        }
    }
}

void UnmatchedGlobs::report(Diagnostics& diagnostics) const {
    if (whole_pack_count_ < project_.manifest.packs.size()) {
        return;
    }
    const Reporter report(diagnostics, project_.from_root(*project_.manifest_path()));
    for (const auto& [glob, at] : left_.sources) {
        report(Rule::unknown_reference, at, "`{}` matches no source of motions", glob);
    }
    for (const auto& [glob, at] : left_.names) {
        report(Rule::unknown_reference, at, "`{}` matches no motion", glob);
    }
}

} // namespace animc
