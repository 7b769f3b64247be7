#pragma once

#include "tests/support/catch.hpp"

#include <nlohmann/json.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace animc::test {

using Words = std::vector<std::string>;

struct Run {
    int status = 0; // 128 and above for a signal
    std::string out, err;
};

/// A temporary folder in which the real programs run on real files. Paths are relative to it.
class Workspace {
public:
    Workspace();
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    ~Workspace();

    [[nodiscard]] std::filesystem::path path(const std::string& file = "") const { return folder_ / "work" / file; }

    /// Makes the folders above it too.
    void write(const std::string& file, std::string_view bytes) const;
    [[nodiscard]] std::string read(const std::string& file) const;
    /// Copies a file or folder of the repository.
    void copy_in(const std::string& from, const std::string& to) const;

    /// Runs a shell command, with the animc under test first on the PATH.
    [[nodiscard]] Run shell(const std::string& command) const;
    [[nodiscard]] Run animc(const Words& arguments) const;

    // These require animc to succeed.
    [[nodiscard]] nlohmann::json json(const Words& arguments) const;
    /// Builds out.animpack from these sources and options.
    void build(const Words& arguments) const;
    /// Builds, and returns the assets that `dump` prints, by name.
    [[nodiscard]] nlohmann::json assets(const Words& arguments) const;

    /// Every finding of `check`, as "place: severity: message [rule]", where the place is file:line:column or
    /// file@offset.
    [[nodiscard]] Words findings(const Words& arguments) const;

private:
    std::filesystem::path folder_;
};

/// One word for the shell.
std::string shell_word(std::string_view text);

} // namespace animc::test
