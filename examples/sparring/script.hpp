// A recorded fight. Each line is a number of steps, then each player's keys: any of < > p k, or - for none.
#pragma once

#include "fight.hpp"

#include <cstdio>
#include <fstream>
#include <string>
#include <vector>

namespace sparring {

/// A direction is held for the whole line, and a button is pressed on its first step.
inline Input input_of(std::string_view keys, bool is_first_step) {
    const auto has = [keys](char key) { return keys.find(key) != std::string_view::npos; };
    return {int{has('>')} - int{has('<')}, is_first_step && has('p'), is_first_step && has('k')};
}

/// The inputs of each step. Says why on stderr if there are none to give.
inline std::optional<std::vector<Inputs>> read_script(const char* path) {
    std::ifstream file(path);
    std::vector<Inputs> script;
    while (!(file >> std::ws).eof()) {
        int steps = 0;
        std::string one;
        std::string two;
        if (!(file >> steps >> one >> two)) {
            std::fprintf(stderr, "%s: expected a file with lines such as `10 >p -`\n", path);
            return std::nullopt;
        }
        for (int step = 0; step < steps; ++step) {
            script.push_back({input_of(one, step == 0), input_of(two, step == 0)});
        }
    }
    return script;
}

} // namespace sparring
