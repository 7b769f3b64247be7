#pragma once

#include "tests/support/catch.hpp"

#include <nlohmann/json.hpp>

#include <vector>

namespace animc::test {

/// Compares a JSON list of numbers, within what the default tolerance allows a track.
inline void check_near(const nlohmann::json& actual, const std::vector<double>& expected) {
    CHECK_THAT(actual.get<std::vector<double>>(), Catch::Matchers::Approx(expected).margin(5e-4));
}

} // namespace animc::test
