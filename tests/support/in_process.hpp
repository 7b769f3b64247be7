// Compiles without starting animc, for tests of very many inputs or of tables that `dump` does not print.
#pragma once

#include "compiler/model/unit.hpp"

#include <functional>
#include <map>

namespace animc::test {

using OtherFiles = std::map<std::string, std::string_view>;

Unit compiled(const std::string& path, std::string_view bytes, const OtherFiles& others = {});

/// Checks that each proper prefix gives an error, or only assets of the whole file. Returns the size of the shortest
/// that gives no error, which is the file's own if all do.
std::size_t shortest_sound_prefix(std::string_view bytes, const std::function<Unit(std::string_view)>& compile_with);
std::size_t shortest_sound_prefix(const std::string& path, std::string_view bytes, const OtherFiles& others = {});

} // namespace animc::test
