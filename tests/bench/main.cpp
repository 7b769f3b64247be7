#include "tests/bench/table.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <map>

namespace animc::bench {
namespace {

enum class Table : bool { ratios, its_own };

struct Group {
    std::string_view name;
    Table table;
    void (*bench)(const Setup&);
};

constexpr auto groups = std::to_array<Group>({
    {"omf", Table::ratios, bench_omf},
    {"oni", Table::ratios, bench_oni},
    {"reading", Table::ratios, bench_reading},
    {"families", Table::ratios, bench_families},
    {"skeletal", Table::ratios, bench_skeletal},
    {"scale", Table::ratios, bench_scale},
    {"hosts", Table::ratios, bench_hosts},
    {"commands", Table::its_own, bench_commands},
    {"calls", Table::its_own, bench_calls},
});

std::string usage() {
    std::string text = "usage: ./dev bench [--corpus DIR] [--openomf LIBRARY] [--onisplit EXE] [--ozz DIR] [--acl DIR] "
                       "[--librw DIR] [GROUP...]\ngroups:";
    for (const Group& group : groups) {
        text += fmt::format(" {}", group.name);
    }
    return text;
}

/// A group that fails says so in the table, and the others still run.
bool run_group(const Group& group, const Setup& setup) {
    if (group.table == Table::ratios) {
        begin_table({"Work", "animc", "Beside", "", "Ratio", "Target"}, "lrlrrl");
    }
    fs::create_directories(setup.scratch);
    fs::current_path(setup.scratch);
    bool succeeded = true;
    try {
        group.bench(setup);
    } catch (const std::exception& error) {
        skip(fmt::format("The rest of `{}`", group.name), error.what());
        succeeded = false;
    }
    fs::remove_all(setup.scratch);
    return succeeded;
}

} // namespace
} // namespace animc::bench

int main(int argc, char** argv) try {
    using namespace animc::bench;
    Setup setup{.scratch = fs::temp_directory_path() / fmt::format("animc-bench-{}", getpid())};
    const std::map<std::string_view, fs::path*> options{
        {"--corpus", &setup.corpus}, {"--openomf", &setup.openomf}, {"--onisplit", &setup.onisplit}};
    std::vector<std::string_view> chosen;
    for (int index = 1; index < argc; ++index) {
        const std::string_view word = argv[index];
        if (options.contains(word) && index + 1 < argc) {
            *options.at(word) = fs::canonical(argv[++index]);
        } else if (std::ranges::count(groups, word, &Group::name) > 0) {
            chosen.push_back(word);
        } else {
            throw std::invalid_argument(usage());
        }
    }
    int status = 0;
    for (const Group& group : groups) {
        if ((chosen.empty() || std::ranges::count(chosen, group.name) > 0) && !run_group(group, setup)) {
            status = 1;
        }
    }
    return status;
} catch (const std::exception& error) {
    fmt::print(stderr, "animc_bench: {}\n", error.what());
    return 2;
}
