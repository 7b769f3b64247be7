#pragma once

#include "tests/support/workspace.hpp"

#include <animpack.hpp>
#include <fmt/format.h>

#include <map>
#include <random>

namespace animc::test {

using Files = std::map<std::string, std::string>;
using Floats = std::vector<float>;

template <typename Value> Value must(runtime::Result<Value> result) {
    INFO(result.message());
    REQUIRE(result.status == ANIMPACK_OK);
    return std::move(*result);
}

/// A pack that animc built from these files, open in the runtime.
struct BuiltPack {
    explicit BuiltPack(const Files& files, Words options = {}) {
        for (const auto& [name, bytes] : files) {
            workspace.write(name, bytes);
        }
        options.emplace_back(files.contains("animc.yaml") ? "animc.yaml" : ".");
        workspace.build(options);
        pack = open();
    }

    [[nodiscard]] runtime::Pack open(const animpack_allocator* allocator = nullptr) const {
        return must(runtime::Pack::open_file(workspace.path("out.animpack").c_str(), allocator));
    }

    [[nodiscard]] animpack_asset asset(const std::string& name) const {
        INFO(name);
        REQUIRE(pack.find(name.c_str()) != ANIMPACK_NONE);
        return pack.find(name.c_str());
    }

    [[nodiscard]] std::string name(animpack_asset asset) const {
        return asset == ANIMPACK_NONE ? "none" : must(pack.describe(asset)).name;
    }

    [[nodiscard]] animpack_timeline timeline(const std::string& name) const { return must(pack.timeline(asset(name))); }

    Workspace workspace;
    runtime::Pack pack;
};

/// The same draws with every standard library.
class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    unsigned below(std::size_t limit) { return static_cast<unsigned>(engine_() % limit); }
    template <typename Item> Item among(std::initializer_list<Item> items) {
        return items.begin()[below(items.size())];
    }

private:
    std::mt19937 engine_;
};

inline void check_near(std::span<const float> actual, const Floats& expected, float margin = 1e-3F) {
    CHECK_THAT(Floats(actual.begin(), actual.end()), Catch::Matchers::Approx(expected).margin(margin));
}

} // namespace animc::test
