// One libFuzzer program for all targets. libFuzzer leaves options with two dashes to it:
//   --list                                  print the targets
//   --target=NAME                           fuzz this one
//   --seeds=FOLDER --fixtures=FOLDER        write each target's seeds into a folder of its name
#include "pipeline/cache/stamp.hpp"
#include "tests/fuzz/fuzz.hpp"

#include <sys/time.h>

#include <csignal>
#include <cstdlib>

namespace animc::fuzz {
namespace {

std::vector<Target> all_targets() {
    std::vector<Target> targets = source_targets();
    targets.insert(targets.end(), {png_target(), manifest_target(), object_target(), cache_target()});
    std::ranges::copy(pack_targets(), std::back_inserter(targets));
    return targets;
}

std::optional<std::string> option(std::span<char*> arguments, std::string_view start) {
    for (const std::string_view argument : arguments) {
        if (argument.starts_with(start)) {
            return std::string(argument.substr(start.size()));
        }
    }
    return std::nullopt;
}

void write_seeds(const std::filesystem::path& fixtures, const std::filesystem::path& folder) {
    constexpr std::size_t largest_seed = 32 << 10;
    const std::vector<Target> targets = all_targets();
    for (const auto& fixture : std::filesystem::recursive_directory_iterator(fixtures)) {
        if (fixture.is_symlink() || !fixture.is_regular_file() || fixture.file_size() > largest_seed) {
            continue;
        }
        for (const Target& target : targets) {
            for (const std::string& seed : target.seeds_from(fixture.path())) {
                if (seed.size() <= largest_seed) {
                    system::replace_file(folder / target.name / fmt::format("{:016x}", hash_of(seed)), seed);
                }
            }
        }
    }
}

/// libFuzzer's own limit is by the clock, and so would depend on what else the machine does.
void limit_processor_time() {
    const itimerval limit{.it_value = {.tv_sec = 5}};
    setitimer(ITIMER_VIRTUAL, &limit, nullptr);
}

Target chosen;

} // namespace

ScratchFolder::ScratchFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "animc-fuzz-XXXXXX";
    require(mkdtemp(pattern.data()) != nullptr, "there is a temporary folder");
    path = pattern;
}

void require(bool condition, std::string_view promise) {
    if (!condition) {
        throw std::logic_error(std::string(promise));
    }
}

std::string contents(const std::filesystem::path& file) {
    return std::string(system::read_file(file).view());
}

extern "C" int LLVMFuzzerInitialize(const int* count, char*** words) {
    const std::span arguments(*words, static_cast<std::size_t>(*count));
    if (const std::optional<std::string> seeds = option(arguments, "--seeds=")) {
        write_seeds(option(arguments, "--fixtures=").value(), *seeds);
        std::exit(0);
    }
    const bool lists = option(arguments, "--list").has_value();
    for (const Target& target : all_targets()) {
        if (lists) {
            fmt::print("{}\n", target.name);
        } else if (target.name == option(arguments, "--target=")) {
            chosen = target;
            std::signal(SIGVTALRM, [](int) { std::abort(); });
            return 0;
        }
    }
    system::write(system::Stream::error, lists ? "" : "Give --target=NAME with a name that --list prints.\n");
    std::exit(lists ? 0 : 2);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    limit_processor_time();
    chosen.run({data, size});
    return 0;
}

} // namespace animc::fuzz
