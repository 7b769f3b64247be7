#include "pipeline/build/build.hpp"

#include "compiler/link/link.hpp"
#include "pipeline/build/outputs.hpp"
#include "pipeline/cache/archive.hpp"
#include "pipeline/diagnostics/baseline.hpp"
#include "pipeline/failure.hpp"
#include "pipeline/output/terminal.hpp"
#include "pipeline/project/unmatched_globs.hpp"

#include <fmt/format.h>

#include <cmath>

namespace animc {
namespace {

bool verifies(std::string_view bytes) {
    animpack* pack = nullptr;
    const bool is_sound = animpack_open_memory(bytes.data(), bytes.size(), nullptr, &pack) == ANIMPACK_OK &&
                          animpack_verify(pack) == ANIMPACK_OK;
    animpack_close(pack);
    return is_sound;
}

class Build {
public:
    Build(const Project& project, const BuildRequest& request, Monitor& monitor)
        : project_(project), request_(request), monitor_(monitor), stamper_(project) {}

    BuildResult from_sources() {
        if (request_.cache_folder) {
            cache_.emplace(*request_.cache_folder, normal_path(request_.output).native(), settings_key(),
                           request_key());
            if (monitor_.stage("check inputs", [this] { return is_current(); })) {
                return finish();
            }
            monitor_.stage("load cache", [this] { cache_->load_units(); });
        }
        CompiledSources& sources = sources_ = compile_sources(project_, request_.pack, request_.settings, stamper_,
                                                              cache_ ? &*cache_ : nullptr, monitor_);
        result_.outcome = inputs_of(sources);
        for (const Provenance& source : sources.provenance) {
            if (request_.explains && !source.reason.empty()) {
                print_error(
                    printable(fmt::format("animc: compiled `{}`: {}", project_.shown(source.path), source.reason)) +
                    '\n');
            }
        }
        UnmatchedGlobs globs(project_);
        globs.match(sources.units, sources.diagnostics);
        globs.report(sources.diagnostics);
        prepare();
        if (cache_) {
            monitor_.workers().both([this] { link_and_write(); },
                                    [this] { monitor_.stage("save units", [this] { save_units(); }); });
            // Last, as a build that finds it does nothing more.
            if (result_.succeeded) {
                cache_->save_outcome(result_.outcome);
            }
            cache_->tidy();
        } else {
            link_and_write();
        }
        return finish();
    }

    BuildResult from_object(Object object) {
        sources_.units = std::move(object.units);
        sources_.diagnostics = std::move(object.diagnostics);
        is_from_objects_ = true;
        prepare();
        link_and_write();
        return finish();
    }

private:
    [[nodiscard]] std::string settings_key() const {
        std::vector<std::string> boundary;
        for (const Path& folder : project_.boundary()) {
            boundary.push_back(project_.from_root(folder));
        }
        return archive::to_bytes(request_.settings, boundary);
    }

    /// All else that shapes the pack or the report. The manifest is there as it was parsed, not as it is now.
    [[nodiscard]] std::string request_key() const {
        std::string key = archive::to_bytes(project_.root().native(), std::filesystem::current_path().native(),
                                            project_.manifest_hash(), request_.pack.name, request_.emit.profile,
                                            request_.emit.store, request_.baseline, request_.depfile.empty(),
                                            request_.style.color, request_.style.folds, request_.denies_warnings);
        for (const Path& source : project_.named()) {
            archive::write(key, source.native());
        }
        return key;
    }

    bool is_current() {
        std::optional<Outcome> last = cache_->load_outcome();
        const Stamper::State state = last ? last->check_inputs(stamper_, monitor_.workers()) : Stamper::State::changed;
        const std::optional<system::FileBytes> pack =
            state == Stamper::State::changed ? std::nullopt
                                             : read_if_same(request_.output, last->pack_size, last->pack_hash);
        if (!pack) {
            return false;
        }
        if (state == Stamper::State::refreshed) {
            cache_->save_outcome(*last);
        }
        result_ = {true, true, std::move(*last)};
        system::remove_litter(request_.output);
        refuse_to_overwrite_inputs(project_, request_, result_.outcome);
        write_side_outputs(project_, request_, result_.outcome, pack->view());
        return true;
    }

    /// Adds the diagnostics to the report, and says whether the build can go on.
    bool accept(Diagnostics diagnostics, std::string_view baseline) {
        Findings findings = to_findings(std::move(diagnostics), project_, monitor_.workers());
        std::erase_if(findings, [](const Finding& finding) { return finding.level == Level::note; });
        if (!baseline.empty()) {
            drop_known(baseline, project_, findings);
        }
        result_.outcome.report += render_text(findings, request_.style);
        result_.outcome.warning_count += count_at(findings, Level::warning);
        error_count_ += count_at(findings, Level::error);
        return error_count_ == 0 && !(request_.denies_warnings && result_.outcome.warning_count > 0);
    }

    /// All that can find the request wrong, before anything is written.
    void prepare() {
        Outcome& outcome = result_.outcome;
        if (project_.manifest_path()) {
            outcome.add_input(manifest_stamp(project_));
        }
        if (!request_.baseline.empty()) {
            std::vector<Stamp> stamps;
            baseline_ = stamper_.read(project_.from_root(normal_path(request_.baseline)), stamps);
            outcome.add_input(stamps.front());
        }
        refuse_to_overwrite_inputs(project_, request_, outcome);
        check_depfile_names(project_, request_, outcome, sources_.diagnostics);
        outcome.source_count = count_sources(sources_.units, sources_.diagnostics);
    }

    void link_and_write() {
        Outcome& outcome = result_.outcome;
        Diagnostics& diagnostics = sources_.diagnostics;
        const std::vector<const Asset*> assets =
            monitor_.stage("link", [&] { return link(sources_.units, request_.settings, diagnostics); });
        if (!monitor_.stage("report", [&] { return accept(std::move(diagnostics), baseline_.view()); })) {
            return;
        }
        const KnownBlocks none;
        const ForEach for_each = [this](std::size_t count, const auto& task) {
            monitor_.for_each("pack", count, task);
        };
        pack_ = monitor_.stage(
            "emit", [&] { return emit_pack(assets, request_.emit, cache_ ? cache_->blocks() : none, for_each); });
        if (request_.explains) {
            print_error(fmt::format("animc: compressed {} of {}\n", pack_.encoded_count,
                                    counted(pack_.blocks.size(), "block")));
        }
        // What their rows mean is beyond the checks on reading objects, so the runtime judges it.
        if (is_from_objects_ && !verifies(pack_.bytes)) {
            throw Failure(ExitStatus::bad_input, "an object is damaged; compile the sources again");
        }
        outcome.asset_count = assets.size();
        outcome.pack_size = pack_.bytes.size();
        result_.succeeded = accept(check_budget(), "");
        const auto write = [&] {
            if (result_.succeeded) {
                monitor_.stage("write", [&] {
                    write_side_outputs(project_, request_, outcome, pack_.bytes);
                    write_pack(request_, pack_.bytes);
                });
            }
        };
        monitor_.workers().both(write, [this] { monitor_.stage("save blocks", [this] { save_blocks(); }); });
    }

    [[nodiscard]] Diagnostics check_budget() const {
        Diagnostics diagnostics;
        if (const auto& budget = request_.pack.budget; budget && pack_.bytes.size() > budget->value) {
            Reporter(diagnostics, project_.from_root(*project_.manifest_path()))(
                Rule::over_budget, budget->at, "the pack is {} bytes, which is {} over its budget", pack_.bytes.size(),
                pack_.bytes.size() - budget->value);
        }
        return diagnostics;
    }

    void save_units() const {
        std::vector<Store::Entry> entries;
        for (const Provenance& source : sources_.provenance) {
            if (const std::string_view archived = source.archived.empty() ? source.unchanged : source.archived;
                !archived.empty()) {
                entries.emplace_back(source.path, archived);
            }
        }
        cache_->save_units(entries);
    }

    void save_blocks() {
        if (cache_) {
            cache_->save_blocks(pack_.blocks);
            result_.outcome.pack_hash = hash_of(pack_.bytes);
        }
    }

    BuildResult finish() {
        const Outcome& outcome = result_.outcome;
        const std::string counts = tally(error_count_, outcome.warning_count);
        print_error(outcome.report);
        if (!result_.succeeded) {
            print_error(fmt::format("animc: {}; {} was not written\n", counts, printable(request_.output)));
            return std::move(result_);
        }
        date_pack(project_, request_, result_);
        const std::chrono::duration<double, std::milli> time = monitor_.elapsed();
        print(fmt::format(
            "{}: {} from {}, {}{}, {}\n", printable(request_.output), counted(outcome.asset_count, "asset"),
            counted(outcome.source_count, "source"), human_size(outcome.pack_size), counts.empty() ? "" : ", " + counts,
            result_.was_current ? "up to date" : fmt::format("built in {:.0f} ms", std::ceil(time.count()))));
        return std::move(result_);
    }

    const Project& project_;
    const BuildRequest& request_;
    Monitor& monitor_;
    Stamper stamper_;
    std::optional<Cache> cache_;
    CompiledSources sources_;
    system::FileBytes baseline_;
    EmittedPack pack_;
    BuildResult result_;
    std::size_t error_count_ = 0;
    bool is_from_objects_ = false;
};

BuildResult run_build(const Project& project, const BuildRequest& request, Monitor& monitor, const auto& start) {
    auto build = std::make_unique<Build>(project, request, monitor);
    BuildResult result = start(*build);
    if (request.afterwards == Afterwards::exit) {
        system::leave_to_exit(std::move(build));
    }
    return result;
}

} // namespace

BuildResult build_pack(const Project& project, const BuildRequest& request, Monitor& monitor) {
    return run_build(project, request, monitor, [](Build& build) { return build.from_sources(); });
}

BuildResult link_pack(const Project& project, const BuildRequest& request, Object object, Monitor& monitor) {
    return run_build(project, request, monitor, [&](Build& build) { return build.from_object(std::move(object)); });
}

Stamp manifest_stamp(const Project& project) {
    return {project.from_root(*project.manifest_path()),
            {{}, project.manifest_hash(), static_cast<std::uint64_t>(system::FileType::regular)}};
}

std::string tally(std::size_t errors, std::size_t warnings, std::size_t notes) {
    std::string text;
    for (const auto& [count, noun] :
         {std::pair(errors, "error"), std::pair(warnings, "warning"), std::pair(notes, "note")}) {
        text += count == 0 ? "" : (text.empty() ? "" : ", ") + counted(count, noun);
    }
    return text;
}

std::size_t count_sources(std::span<const Unit> units, const Diagnostics& diagnostics) {
    const auto count = static_cast<std::size_t>(std::ranges::count_if(units, &Unit::is_source));
    if (count == 0 && diagnostics.empty()) {
        std::vector<std::string_view> extensions(source_formats().size());
        std::ranges::transform(source_formats(), extensions.begin(), &SourceFormat::extension);
        throw usage_error("found no animation sources; their names end in {}", fmt::join(extensions, ", "));
    }
    return count;
}

} // namespace animc
