// Compiles without starting animc, for tests of very many inputs or of tables that `dump` does not print.
#pragma once

#include "compiler/model/unit.hpp"

namespace animc::test {

/// A source that refers to no other file.
Unit compiled(const std::string& path, std::string_view bytes);

/// Checks that each proper prefix gives an error, or only assets of the whole file. Returns the size of the shortest
/// that gives no error, which is the file's own if all do.
std::size_t shortest_sound_prefix(const std::string& path, std::string_view bytes);

} // namespace animc::test
