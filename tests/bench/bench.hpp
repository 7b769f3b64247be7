// What the benchmarks share: their options, timing, other programs and files.
#pragma once

#include <animpack.h>

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace animc::bench {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

struct Setup {
    fs::path scratch;
    fs::path corpus, openomf, onisplit; // empty if not given
};

/// A figure for animc, and one for the other side.
struct Pair {
    double ours = 0, theirs = 0;
};

/// Does some work and returns the seconds that count.
using Trial = std::function<double()>;

double seconds_of(const std::function<void()>& work);
/// Runs the trials by turns, so that a change in the machine's load meets them all, and gives the median of each.
std::vector<double> medians(int rounds, const std::vector<Trial>& trials);
Pair compare(int rounds, const Trial& ours, const Trial& theirs);

/// Runs a program with its output discarded, and returns its seconds. Throws unless it ends with `status`.
double run(const Words& command, int status = 0);
/// The command line for animc with these arguments.
Words animc(Words arguments);
Words operator+(Words words, const Words& more);
bool is_installed(const std::string& program);
/// A program's peak resident memory, by GNU time.
double peak_bytes(const Setup& setup, const Words& command, int status = 0);

/// A program that runs beside the benchmark, and talks in lines. It is ended with the object.
class Dialogue {
public:
    explicit Dialogue(const Words& command);
    Dialogue(const Dialogue&) = delete;
    Dialogue& operator=(const Dialogue&) = delete;
    ~Dialogue();

    void say_line() const;
    [[nodiscard]] std::string hear_line() const;

private:
    int child_ = 0, socket_ = -1;
};

std::string read(const fs::path& file);
void write(const fs::path& file, std::string_view bytes);
/// In name order, and without the `.expected` results that lie beside them.
std::vector<fs::path> files_in(const fs::path& folder, const Words& extensions);
/// Until files have settled, animc does not trust their times and reads them again.
void let_files_settle();

using Pack = std::unique_ptr<animpack, decltype(&animpack_close)>;
Pack open_pack(const fs::path& path, const animpack_allocator* allocator = nullptr);
std::vector<animpack_asset> assets_of_kind(const animpack* pack, animpack_kind kind);
void require_ok(animpack_status status);

/// Keeps a result from being optimised away.
inline void keep(long value) {
    asm volatile("" : : "r"(value) : "memory");
}

// The table of ratios.
void bench_omf(const Setup& setup);
void bench_oni(const Setup& setup);
void bench_reading(const Setup& setup);
void bench_families(const Setup& setup);
void bench_skeletal(const Setup& setup);
void bench_scale(const Setup& setup);
void bench_hosts(const Setup& setup);

// The tables of breadth.
void bench_commands(const Setup& setup);
void bench_calls(const Setup& setup);

} // namespace animc::bench
