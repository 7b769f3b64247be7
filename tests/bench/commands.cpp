// Every command as a whole process, on a small input, a whole game and each odd shape.
#include "tests/bench/made.hpp"
#include "tests/bench/shapes.hpp"
#include "tests/bench/table.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace animc::bench {
namespace {

struct Cost {
    std::string work;
    double seconds = 0, peak_bytes = 0;
    std::string instead; // why there are no figures
};

enum class Effort : bool { once, steady };

/// Runs each command on the folder `sources`.
class Tour {
public:
    Tour(const Setup& setup, Effort effort) : setup_(setup), effort_(effort) {
        edit();
        fs::remove_all("out");
        run(animc({"build", "sources", "-o", "out/old.animpack", "--no-cache"}));
        edit();
        let_files_settle();
        const Words build{"build", "sources", "-o", pack};
        measure("`build`, cold", build, 0, [] { fs::remove_all("out/.animc-cache"); });
        measure("`build`, nothing changed", build);
        measure("`check`", {"check", "sources"});
        measure("`check --format sarif`", {"check", "sources", "--format", "sarif"});
        measure("`check --fix`", {"check", "copy", "--fix"}, 0, [] {
            fs::remove_all("copy");
            fs::copy("sources", "copy", fs::copy_options::recursive);
        });
        measure("`compile`", {"compile", "sources", "-o", "out/object"});
        measure("`link`", {"link", "out/object", "-o", "out/linked.animpack"});
        measure("`list`", {"list", pack});
        measure("`dump`", {"dump", pack});
        measure("`verify`", {"verify", pack});
        measure_on("`sample`", {ANIMPACK_MOTION, ANIMPACK_CLIP}, {"sample", "--time", "0.1", pack});
        measure_on("`throw`", {ANIMPACK_MOVESET}, {"throw", "--type", "ThrowForwardPunch", "--distance", "4", pack});
        measure("`frames`", {"frames", pack});
        measure("`diff`, one file edited", {"diff", "out/old.animpack", pack}, 1);
        measure("`report`", {"report", pack, "-o", "out/report.html"});
        measure("`extract`", {"extract", pack, "-o", "out/extracted"}, 0, [] { fs::remove_all("out/extracted"); });
        measure_watch();
        fs::remove_all("sources");
    }

    std::vector<Cost> costs;

private:
    static constexpr const char* pack = "out/game.animpack";

    /// Every input has this one small source beside it.
    void edit() { write("sources/zz-edited.omf", random_source(random_)); }

    void measure(
        const std::string& work, const Words& arguments, int status = 0, const std::function<void()>& prepare = [] {}) {
        Cost& cost = costs.emplace_back(Cost{work});
        try {
            prepare();
            cost.seconds = seconds_of([&] { cost.peak_bytes = peak_bytes(setup_, animc(arguments), status); });
            // GNU time adds a millisecond, which a short run feels.
            if (cost.seconds < 0.05) {
                const Trial trial = [&] {
                    prepare();
                    return run(animc(arguments), status);
                };
                cost.seconds = medians(effort_ == Effort::steady ? 5 : 1, {trial})[0];
            }
        } catch (const std::runtime_error&) {
            cost.instead = "failed";
        }
    }

    /// On the largest asset of the first of these kinds that the pack has.
    void measure_on(const std::string& work, const std::vector<animpack_kind>& kinds, const Words& arguments) {
        const Pack opened = open_pack(pack);
        const auto info_of = [&opened](animpack_asset asset) {
            animpack_info info;
            require_ok(animpack_describe(opened.get(), asset, &info));
            return info;
        };
        for (const animpack_kind kind : kinds) {
            if (const std::vector<animpack_asset> assets = assets_of_kind(opened.get(), kind); !assets.empty()) {
                const auto size_of = [&](animpack_asset asset) { return info_of(asset).size; };
                measure(work, arguments + Words{info_of(std::ranges::max(assets, {}, size_of)).name});
                return;
            }
        }
        costs.push_back({.work = work, .instead = "-"});
    }

    void measure_watch() {
        const Dialogue watch(animc({"watch", "sources", "-o", pack}));
        keep(std::ssize(watch.hear_line()));
        const Trial save = [&] {
            let_files_settle();
            return seconds_of([&] {
                edit();
                keep(std::ssize(watch.hear_line()));
            });
        };
        costs.push_back({"`watch`, from a save to the pack", medians(effort_ == Effort::steady ? 3 : 1, {save})[0]});
    }

    const Setup& setup_;
    Effort effort_;
    std::mt19937 random_;
};

std::string cell_of(const Cost& cost) {
    return !cost.instead.empty() ? cost.instead
                                 : amount(cost.seconds, Unit::seconds) +
                                       (cost.peak_bytes == 0 ? "" : fmt::format(", {:.0f} MB", cost.peak_bytes / 1e6));
}

/// Short runs are left out, as their ratios are noise.
std::string worst_growth(const std::vector<Cost>& quarter, const std::vector<Cost>& whole) {
    std::pair<double, std::string> worst;
    for (std::size_t command = 0; command < whole.size(); ++command) {
        if (whole[command].seconds > 0.02 && quarter[command].seconds > 0) {
            worst = std::max(worst, {whole[command].seconds / quarter[command].seconds, whole[command].work});
        }
    }
    return worst.first == 0 ? "-" : fmt::format("{:.1f}x, {}", worst.first, worst.second);
}

} // namespace

void bench_commands(const Setup& setup) {
    Words heading{"Command"};
    Words growth{"Worst growth from a quarter of the size"};
    std::vector<std::vector<Cost>> columns;
    if (!setup.corpus.empty()) {
        fs::create_directory("sources");
        fs::copy(setup.corpus / "omf/FIGHTR1.AF", "sources");
        columns.push_back(Tour(setup, Effort::steady).costs);
        gather_game(setup, "sources");
        columns.push_back(Tour(setup, Effort::steady).costs);
        heading = heading + Words{"One fighter", "A whole game"};
        growth.resize(heading.size());
    }
    for (const Shape& shape : odd_shapes()) {
        shape.write("sources", shape.size / 4);
        const std::vector<Cost> quarter = Tour(setup, Effort::once).costs;
        shape.write("sources", shape.size);
        columns.push_back(Tour(setup, Effort::steady).costs);
        heading.emplace_back(shape.name);
        growth.push_back(worst_growth(quarter, columns.back()));
    }
    begin_table(heading, "l" + std::string(columns.size(), 'r'));
    for (std::size_t command = 0; command < columns[0].size(); ++command) {
        Words cells{columns[0][command].work};
        for (const std::vector<Cost>& column : columns) {
            cells.push_back(cell_of(column[command]));
        }
        row(cells);
    }
    row(growth);
    if (setup.corpus.empty()) {
        skip("One fighter, and a whole game", "needs --corpus");
    }
}

} // namespace animc::bench
