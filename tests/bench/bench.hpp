// What the benchmarks share. Each row times both sides by turns in one run, and keeps the median of each.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace animc::bench {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

struct Setup {
    fs::path scratch;
    fs::path corpus, openomf, onisplit; // empty if not given
};

/// Seconds, for animc and for the other side.
struct Pair {
    double ours = 0, theirs = 0;
};

/// Does some work and returns the seconds that count.
using Trial = std::function<double()>;

double seconds_of(const std::function<void()>& work);
Pair compare(int rounds, const Trial& ours, const Trial& theirs);

/// Runs a program with its output discarded, and returns its seconds. Throws if it fails.
double run(const Words& command);
/// The command line for animc with these arguments.
Words animc(Words arguments);
/// A program's peak resident memory, by GNU time.
double peak_bytes(const Setup& setup, Words command);

std::string read(const fs::path& file);
void write(const fs::path& file, std::string_view bytes);

enum class Unit { seconds, bytes };

/// Prints a row. `most` is the highest ratio of ours to theirs that meets the target; 0 if there is none.
void row(std::string_view work, std::string_view beside, Pair result, double most, Unit unit = Unit::seconds);
void skip(std::string_view work, std::string_view needs);

/// Keeps a result from being optimised away.
inline void keep(long value) {
    asm volatile("" : : "r"(value));
}

void bench_omf(const Setup& setup);
void bench_oni(const Setup& setup);
void bench_scale(const Setup& setup);
void bench_families(const Setup& setup);

} // namespace animc::bench
