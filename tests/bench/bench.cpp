#include "tests/bench/bench.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <fstream>
#include <sstream>
#include <thread>

namespace animc::bench {
namespace {

/// `stream` becomes the program's input and output. Its errors are discarded.
pid_t spawn(const Words& command, int stream) {
    std::vector<char*> words(command.size() + 1);
    std::ranges::transform(command, words.begin(),
                           [](const std::string& word) { return const_cast<char*>(word.c_str()); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, stream, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, stream, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    const int error = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw std::system_error(error, std::generic_category(), "cannot start " + command[0]);
    }
    return child;
}

} // namespace

double seconds_of(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::vector<double> medians(int rounds, const std::vector<Trial>& trials) {
    std::vector<std::vector<double>> times(trials.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t trial = 0; trial < trials.size(); ++trial) {
            times[trial].push_back(trials[trial]());
        }
    }
    std::vector<double> middles;
    for (std::vector<double>& values : times) {
        std::ranges::sort(values);
        middles.push_back(values[values.size() / 2]);
    }
    return middles;
}

Pair compare(int rounds, const Trial& ours, const Trial& theirs) {
    const std::vector<double> both = medians(rounds, {ours, theirs});
    return {both[0], both[1]};
}

double run(const Words& command, int status) {
    static const int nowhere = open("/dev/null", O_RDWR | O_CLOEXEC);
    int ending = 0;
    const double seconds = seconds_of([&] { waitpid(spawn(command, nowhere), &ending, 0); });
    if (!WIFEXITED(ending) || WEXITSTATUS(ending) != status) {
        throw std::runtime_error(fmt::format("this failed: {:.300}", fmt::format("{}", fmt::join(command, " "))));
    }
    return seconds;
}

Words animc(Words arguments) {
    arguments.insert(arguments.begin(), ANIMC_PROGRAM);
    return arguments;
}

Words operator+(Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

bool is_installed(const std::string& program) {
    return std::system(fmt::format("command -v {} >/dev/null", program).c_str()) == 0;
}

double peak_bytes(const Setup& setup, const Words& command, int status) {
    const fs::path report = setup.scratch / "memory";
    run(Words{"time", "--quiet", "--format=%M", "--output", report} + command, status);
    return std::stod(read(report)) * 1024;
}

Dialogue::Dialogue(const Words& command) {
    std::array<int, 2> ends{};
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
    socket_ = ends[0];
    child_ = spawn(command, ends[1]);
    close(ends[1]);
}

Dialogue::~Dialogue() {
    kill(child_, SIGKILL);
    waitpid(child_, nullptr, 0);
    close(socket_);
}

void Dialogue::say_line() const {
    send(socket_, "\n", 1, MSG_NOSIGNAL);
}

std::string Dialogue::hear_line() const {
    std::string line;
    for (char letter = 0; letter != '\n'; line += letter) {
        if (recv(socket_, &letter, 1, 0) != 1) {
            throw std::runtime_error("a program ended before it answered");
        }
    }
    return line;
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

std::vector<fs::path> files_in(const fs::path& folder, const Words& extensions) {
    std::vector<fs::path> files;
    for (const fs::path& file : fs::directory_iterator(folder)) {
        if (std::ranges::count(extensions, file.extension().string()) > 0 && file.stem().extension() != ".expected") {
            files.push_back(file);
        }
    }
    std::ranges::sort(files);
    return files;
}

void let_files_settle() {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
}

void require_ok(animpack_status status) {
    if (status != ANIMPACK_OK) {
        throw std::runtime_error(animpack_status_message(status));
    }
}

Pack open_pack(const fs::path& path, const animpack_allocator* allocator) {
    animpack* pack = nullptr;
    require_ok(animpack_open_file(path.c_str(), allocator, &pack));
    return {pack, animpack_close};
}

std::vector<animpack_asset> assets_of_kind(const animpack* pack, animpack_kind kind) {
    std::vector<animpack_asset> assets;
    for (animpack_asset asset = 0; asset < animpack_asset_count(pack); ++asset) {
        animpack_info info;
        require_ok(animpack_describe(pack, asset, &info));
        if (info.kind == kind) {
            assets.push_back(asset);
        }
    }
    return assets;
}

} // namespace animc::bench
