// Uses a pack as a trusting engine would, so that a sanitiser sees whatever the runtime lets through.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace animc::test {

/// How many of the pack's first assets are played.
enum class Reach : std::uint8_t { names = 0, few_assets = 3, many_assets = 24 };

struct Calls {
    bool is_sound = false;          // by animpack_verify
    std::vector<std::string> names; // of its first few assets
};

/// Makes every call of the C API, and follows every pointer and index that the header says is checked.
Calls make_every_call(std::string_view pack, Reach reach);

} // namespace animc::test
