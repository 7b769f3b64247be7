#pragma once

#include "tests/support/workspace.hpp"

#include <sys/types.h>

#include <cstdio>

namespace animc::test {

/// A headless Chromium, driven through the DevTools protocol over a pair of pipes. Clicks and keys are real input.
class Browser {
public:
    /// Its profile lies in the workspace, which must outlive it. It asks for reduced motion, so pages start paused.
    explicit Browser(const Workspace& workspace);
    Browser(const Browser&) = delete;
    Browser& operator=(const Browser&) = delete;
    ~Browser();

    void open(const std::string& file, const std::string& fragment = "");
    /// A key by its name in KeyboardEvent.key.
    void press(const std::string& key, bool shift = false);
    void type(const std::string& text);
    /// Clicks at a share of the width of the first match, once there is one.
    void click(const std::string& selector, double across = 0.5);
    void drag(const std::string& selector, int right);

    /// The value of a JavaScript expression, in which `$` and `$$` select one element and all.
    nlohmann::json evaluate(const std::string& expression);
    /// Checks that an expression comes to have this value, as a page fills in over time.
    void expect(const std::string& expression, const nlohmann::json& value);
    /// The same for the texts of all matches.
    void expect_texts(const std::string& selector, const Words& texts);

    /// Exceptions, console output, and requests for anything but the page.
    [[nodiscard]] const Words& complaints() const { return complaints_; }

private:
    nlohmann::json call(const std::string& method, const nlohmann::json& parameters = nlohmann::json::object());
    nlohmann::json receive();
    void mouse(const std::string& type, double x, double y);
    std::pair<double, double> point_in(const std::string& selector, double across);

    const Workspace& workspace_;
    pid_t process_ = 0;
    std::FILE* commands_ = nullptr;
    std::FILE* answers_ = nullptr;
    std::string session_;
    int last_id_ = 0;
    Words complaints_;
};

} // namespace animc::test
