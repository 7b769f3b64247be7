#include "tests/bench/bench.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <map>
#include <sstream>

namespace animc::bench {
namespace {

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

std::string amount(double value, Unit unit) {
    if (unit == Unit::bytes) {
        return value < 1e6 ? fmt::format("{:.1f} KB", value / 1e3) : fmt::format("{:.2f} MB", value / 1e6);
    }
    for (const auto& [size, name] : {std::pair(1.0, "s"), std::pair(1e-3, "ms"), std::pair(1e-6, "us")}) {
        if (value >= size) {
            return fmt::format("{:.3g} {}", value / size, name);
        }
    }
    return fmt::format("{:.3g} ns", value * 1e9);
}

} // namespace

double seconds_of(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Pair compare(int rounds, const Trial& ours, const Trial& theirs) {
    std::vector<double> our_times;
    std::vector<double> their_times;
    for (int round = 0; round < rounds; ++round) {
        our_times.push_back(ours());
        their_times.push_back(theirs());
    }
    return {median(our_times), median(their_times)};
}

double run(const Words& command) {
    std::vector<char*> words(command.size() + 1);
    std::ranges::transform(command, words.begin(),
                           [](const std::string& word) { return const_cast<char*>(word.c_str()); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    int status = -1;
    const double seconds = seconds_of([&] {
        if (pid_t child = 0; posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ) == 0) {
            waitpid(child, &status, 0);
        }
    });
    posix_spawn_file_actions_destroy(&actions);
    if (status != 0) {
        throw std::runtime_error(fmt::format("this failed: {:.300}", fmt::format("{}", fmt::join(command, " "))));
    }
    return seconds;
}

Words animc(Words arguments) {
    arguments.insert(arguments.begin(), ANIMC_PROGRAM);
    return arguments;
}

double peak_bytes(const Setup& setup, Words command) {
    const fs::path report = setup.scratch / "memory";
    command.insert(command.begin(), {"time", "--format=%M", "--output", report});
    run(command);
    return std::stod(read(report)) * 1024;
}

std::string read(const fs::path& file) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    return bytes.str();
}

void write(const fs::path& file, std::string_view bytes) {
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
}

void row(std::string_view work, std::string_view beside, Pair result, double most, Unit unit) {
    const double ratio = result.ours / result.theirs;
    const std::string target = most == 0 ? "" : fmt::format("{:.3g}{}", most, ratio <= most ? "" : ", missed");
    fmt::print("| {} | {} | {} | {} | {:.3g} | {} |\n", work, amount(result.ours, unit), beside,
               amount(result.theirs, unit), ratio, target);
    std::fflush(stdout);
}

void skip(std::string_view work, std::string_view needs) {
    fmt::print("| {} | skipped: needs {} | | | | |\n", work, needs);
}

} // namespace animc::bench

int main(int argc, char** argv) try {
    using namespace animc::bench;
    const std::vector<std::pair<std::string_view, void (*)(const Setup&)>> groups{
        {"omf", bench_omf}, {"oni", bench_oni}, {"families", bench_families}, {"scale", bench_scale}};
    Setup setup{fs::temp_directory_path() / fmt::format("animc-bench-{}", getpid()), {}, {}, {}};
    const std::map<std::string_view, fs::path*> options{
        {"--corpus", &setup.corpus}, {"--openomf", &setup.openomf}, {"--onisplit", &setup.onisplit}};
    std::vector<std::string_view> chosen;
    for (int index = 1; index < argc; ++index) {
        const std::string_view word = argv[index];
        if (options.contains(word) && index + 1 < argc) {
            *options.at(word) = fs::canonical(argv[++index]);
        } else if (std::ranges::any_of(groups, [word](const auto& group) { return group.first == word; })) {
            chosen.push_back(word);
        } else {
            throw std::invalid_argument(
                "usage: animc_bench [--corpus DIR] [--openomf LIBRARY] [--onisplit EXE] [omf|oni|families|scale]...");
        }
    }
    fmt::print("| Work | animc | Beside | | Ratio | Target |\n|---|--:|---|--:|--:|---|\n");
    for (const auto& [name, bench] : groups) {
        if (chosen.empty() || std::ranges::find(chosen, name) != chosen.end()) {
            fs::create_directories(setup.scratch);
            bench(setup);
            fs::remove_all(setup.scratch);
        }
    }
} catch (const std::exception& error) {
    fmt::print(stderr, "animc_bench: {}\n", error.what());
    return 1;
}
