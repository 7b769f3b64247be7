#include "pipeline/build/compile_sources.hpp"

#include "compiler/skeletal/skeleton_sources.hpp"
#include "formats/common/lists.hpp"
#include "formats/common/text.hpp"
#include "pipeline/build/project_files.hpp"
#include "pipeline/cache/archive.hpp"
#include "pipeline/cache/soundness.hpp"

#include <set>
#include <unordered_set>
#include <utility>

namespace animc {
namespace {

class SourceCompiler {
public:
    SourceCompiler(const Project& project, const Settings& settings, const Stamper& stamper, const Cache* cache,
                   const Surroundings& surroundings)
        : project_(project), settings_(settings), stamper_(stamper), cache_(cache), surroundings_(surroundings) {}

    Unit operator()(const Source& source, Provenance& provenance) const {
        provenance.path = source.path;
        if (source.is_outside) {
            return refuse_if_source(source, provenance);
        }
        Unit unit;
        if (cache_ == nullptr) {
            provenance.reason = "the cache is off";
            return compile_afresh(source, provenance.stamps);
        }
        if (reuse(source, provenance, unit)) {
            return unit;
        }
        CachedUnit fresh{.was_named = source.origin == Origin::named,
                         .partners = surroundings_.skeletons->partners_of(source.path)};
        fresh.unit = compile_afresh(source, fresh.stamps);
        // Whether a file lies outside the project depends on more than stamps can tell.
        if (std::ranges::count(fresh.unit.diagnostics, Rule::outside_project, &Diagnostic::rule) == 0) {
            provenance.archived = archive::to_bytes(fresh);
        }
        provenance.stamps = std::move(fresh.stamps);
        return std::move(fresh.unit);
    }

private:
    /// Links to other files with our extensions, such as compile_commands.json, are common and do no harm.
    Unit refuse_if_source(const Source& source, Provenance& provenance) const {
        Unit unit{.path = source.path, .is_source = compile_afresh(source, provenance.stamps).is_source};
        if (unit.is_source) {
            Reporter(unit.diagnostics, unit.path)(
                Rule::outside_project, {},
                "a link leads from here to a source outside the project; a manifest's `allow` can let it in");
        }
        return unit;
    }

    bool reuse(const Source& source, Provenance& provenance, Unit& unit) const {
        const std::string_view* archived = cache_->find(source.path);
        if (archived == nullptr) {
            provenance.reason = cache_->why_empty().empty() ? "it is new" : cache_->why_empty();
            return false;
        }
        CachedUnit cached;
        if (!archive::from_bytes(*archived, cached) || cached.stamps.empty() || cached.stamps[0].path != source.path ||
            cached.unit.path != source.path || !is_sound(cached.unit)) {
            provenance.reason = damaged_cache;
            return false;
        }
        if (cached.partners != surroundings_.skeletons->partners_of(source.path)) {
            provenance.reason = "its skeleton is now another";
            return false;
        }
        bool refreshed = false;
        for (Stamp& stamp : cached.stamps) {
            const Stamper::State state = stamper_.check(stamp.path.c_str(), stamp.seen);
            if (state == Stamper::State::changed) {
                provenance.reason =
                    stamp.path == source.path ? "it changed" : fmt::format("`{}` changed", project_.shown(stamp.path));
                return false;
            }
            refreshed = refreshed || state == Stamper::State::refreshed;
        }
        if (!cached.unit.is_source && cached.was_named != (source.origin == Origin::named)) {
            provenance.reason = "it is now asked for in another way";
            return false;
        }
        if (refreshed) {
            provenance.archived = archive::to_bytes(cached);
        } else {
            provenance.unchanged = *archived;
        }
        provenance.stamps = std::move(cached.stamps);
        unit = std::move(cached.unit);
        return true;
    }

    Unit compile_afresh(const Source& source, std::vector<Stamp>& stamps) const {
        system::FileBytes bytes;
        try {
            bytes = stamper_.read(source.path, stamps);
        } catch (const std::system_error& error) {
            if (error.code() != std::errc::file_too_large) {
                throw;
            }
            Unit unit{.path = source.path};
            Reporter(unit.diagnostics, unit.path)(Rule::over_limit, {}, "the file is larger than the limit of {} bytes",
                                                  system::largest_source);
            return unit;
        }
        ProjectFiles files(project_, stamper_, source.path, stamps);
        return compile({source.path, bytes.view()}, source.origin, settings_, files, surroundings_);
    }

    const Project& project_;
    const Settings& settings_;
    const Stamper& stamper_;
    const Cache* cache_;
    const Surroundings& surroundings_;
};

int round_of(const Source& source) {
    const SourceFormat* format = format_of(source.path);
    return format != nullptr ? format->round : 0;
}

/// What the units import that is not yet among them.
std::vector<Source> new_imports(std::span<const Unit> units) {
    std::set<std::string_view> wanted;
    for (const Unit& unit : units) {
        wanted.insert(unit.imports.begin(), unit.imports.end());
    }
    for (auto unit = units.begin(); unit != units.end() && !wanted.empty(); ++unit) {
        wanted.erase(unit->path);
    }
    std::vector<Source> sources;
    sources.reserve(wanted.size());
    for (const std::string_view path : wanted) {
        sources.push_back({std::string(path), Origin::named});
    }
    return sources;
}

} // namespace

CompiledSources compile_sources(const Project& project, const PackSpec& pack, const Settings& settings,
                                const Stamper& stamper, const Cache* cache, Monitor& monitor) {
    Discovery found = monitor.stage("discover", [&] { return discover(project, pack, stamper, monitor.workers()); });
    CompiledSources result{.folders = std::move(found.folders), .diagnostics = std::move(found.diagnostics)};
    SkeletonLibrary skeletons;
    for (const Source& source : found.sources) {
        if (skeletons.note(source.path)) {
            result.skeleton_sources.push_back(source.path);
        }
    }
    const Surroundings surroundings{&skeletons, std::bind_front(&Workers::for_each, &monitor.workers())};
    const SourceCompiler compiler(project, settings, stamper, cache, surroundings);
    const auto compile_all = [&](std::span<const Source> sources) {
        const std::size_t first = result.units.size();
        result.units.resize(first + sources.size());
        result.provenance.resize(result.units.size());
        monitor.for_each("compile", sources.size(), [&](std::size_t index) {
            const Source& source = sources[index];
            result.units[first + index] =
                monitor.stage(source.path, [&] { return compiler(source, result.provenance[first + index]); });
        });
    };

    std::span<Source> waiting = found.sources;
    for (int round = 0; !waiting.empty(); ++round) {
        const auto is_due = [round](const Source& source) { return round_of(source) == round; };
        const auto later = std::stable_partition(waiting.begin(), waiting.end(), is_due);
        compile_all({waiting.begin(), later});
        if (later == waiting.end()) {
            break;
        }
        std::unordered_set<std::string_view> parts;
        for (const Unit& unit : result.units) {
            parts.insert(unit.parts.begin(), unit.parts.end());
        }
        const auto is_part = [&parts](const Source& source) { return parts.contains(source.path); };
        waiting = {later, std::remove_if(later, waiting.end(), is_part)};
    }
    for (std::vector<Source> imports; !(imports = new_imports(result.units)).empty();) {
        compile_all(imports);
    }

    if (!std::ranges::is_sorted(result.units, {}, &Unit::path)) {
        std::ranges::sort(result.units, {}, &Unit::path);
    }
    for (Unit& unit : result.units) {
        move_to_end(unit.diagnostics, result.diagnostics);
    }
    return result;
}

Outcome inputs_of(const CompiledSources& sources) {
    Outcome outcome;
    outcome.inputs.reserve(sources.folders.size() + sources.provenance.size());
    for (const Stamp& stamp : sources.folders) {
        outcome.add_input(stamp);
    }
    for (const Provenance& source : sources.provenance) {
        for (const Stamp& stamp : source.stamps) {
            outcome.add_input(stamp);
        }
    }
    return outcome;
}

} // namespace animc
