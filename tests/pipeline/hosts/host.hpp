#pragma once

#include "tests/support/workspace.hpp"

namespace animc::test {

/// A workspace in which other tools run animc.
class Host : public Workspace {
public:
    /// Requires the command to succeed, and returns all that it printed.
    std::string run(const std::string& command) const; // NOLINT(modernize-use-nodiscard)
    /// Requires the command to fail, and returns all that it printed.
    [[nodiscard]] std::string fail(const std::string& command) const;
    void require_tools(const Words& tools) const;

    /// Waits for the file clock to tick first, so that a build tool sees the change as newer than its last output.
    void change(const std::string& command) const;
    [[nodiscard]] Words asset_names(const std::string& pack) const;

    /// Installs the build under test, and then moves the tree to `prefix`.
    void install(const std::string& prefix) const;
    /// Makes `folder` a git repository that holds these files and folders of ours on its branch main.
    void publish(const std::string& folder, const Words& entries) const;
};

/// Catch2 2 and 3 name this matcher differently.
inline auto contains(const std::string& part) {
    return Catch::Matchers::Predicate<std::string>(
        [part](const std::string& text) { return text.find(part) != std::string::npos; }, "contains " + part);
}

/// A file of the repository, as one word for the shell.
std::string source_word(const std::string& file);

/// Keeps the user's own settings away from git, for the rest of a shell command.
inline const std::string plain_git = "export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_AUTHOR_NAME=test "
                                     "GIT_COMMITTER_NAME=test EMAIL=test@example.invalid; ";

} // namespace animc::test
