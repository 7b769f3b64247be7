// Sources that the benchmarks make or gather for themselves.
#pragma once

#include "tests/bench/bench.hpp"

#include <random>

namespace animc::bench {

inline constexpr int moves_in_a_source = 3;

/// A One Must Fall string without findings.
std::string random_move(std::mt19937& random, std::size_t frame_count);
/// A `.omf` file.
std::string random_source(std::mt19937& random, int moves = moves_in_a_source);
/// Writes `.omf` files, a hundred to a folder, and returns their paths.
Words write_sources(const fs::path& folder, int count);

/// Copies the files that animc accepts, from a folder of the corpus.
void gather(const fs::path& from, const Words& extensions, const fs::path& to, const Words& options = {});
/// Copies a cast of every family from the corpus.
void gather_game(const Setup& setup, const fs::path& to);

} // namespace animc::bench
