#include "tests/pipeline/report/browser.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace animc::test {
namespace {

using nlohmann::json;

pid_t spawn_chromium(const std::string& profile, int commands, int answers) {
    // Its sandbox does not start as root, or in most containers.
    Words words{"chromium",
                "--headless",
                "--remote-debugging-pipe",
                "--no-sandbox",
                "--disable-gpu",
                "--disable-background-networking",
                "--disable-component-update",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--user-data-dir=" + profile,
                "about:blank"};
    std::vector<char*> arguments;
    for (std::string& word : words) {
        arguments.push_back(word.data());
    }
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, commands, 3);
    posix_spawn_file_actions_adddup2(&actions, answers, 4);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t process = 0;
    const int error = posix_spawnp(&process, "chromium", &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        FAIL("cannot start chromium: " << std::strerror(error));
    }
    return process;
}

/// JavaScript that tries an expression until `condition` holds of its `value`, and gives the last value.
std::string retried(const std::string& expression, const std::string& condition) {
    return fmt::format(R"((async () => {{
        for (const deadline = Date.now() + 30000; ; await new Promise((resolve) => setTimeout(resolve, 20))) {{
            let value;
            try {{ value = {}; }} catch (error) {{ value = String(error); }}
            if (({}) || Date.now() > deadline) return value;
        }}
    }})())",
                       expression, condition);
}

} // namespace

Browser::Browser(const Workspace& workspace) : workspace_(workspace) {
    std::array<int, 2> commands{};
    std::array<int, 2> answers{};
    REQUIRE(pipe2(commands.data(), O_CLOEXEC) == 0);
    REQUIRE(pipe2(answers.data(), O_CLOEXEC) == 0);
    process_ = spawn_chromium(workspace.path("profile"), commands[0], answers[1]);
    close(commands[0]);
    close(answers[1]);
    commands_ = fdopen(commands[1], "w");
    answers_ = fdopen(answers[0], "r");

    const json target = call("Target.createTarget", {{"url", "about:blank"}}).at("targetId");
    session_ = call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}}).at("sessionId");
    for (const char* method : {"Runtime.enable", "Log.enable", "Network.enable"}) {
        call(method);
    }
    call("Emulation.setDeviceMetricsOverride",
         {{"width", 1400}, {"height", 900}, {"deviceScaleFactor", 1}, {"mobile", false}});
    call("Emulation.setEmulatedMedia", json::parse(R"({"features": [
        {"name": "prefers-reduced-motion", "value": "reduce"}, {"name": "prefers-color-scheme", "value": "dark"}]})"));
}

// Chromium ends when its pipe is closed.
Browser::~Browser() {
    std::fclose(commands_);
    std::fclose(answers_);
    waitpid(process_, nullptr, 0);
}

json Browser::receive() {
    std::string message;
    for (int byte = 0; (byte = std::fgetc(answers_)) > 0;) {
        message += static_cast<char>(byte);
    }
    if (message.empty()) {
        FAIL("chromium has ended");
    }
    return json::parse(message);
}

json Browser::call(const std::string& method, const json& parameters) {
    json command{{"id", ++last_id_}, {"method", method}, {"params", parameters}};
    if (!session_.empty()) {
        command["sessionId"] = session_;
    }
    const std::string text = command.dump();
    std::fwrite(text.c_str(), 1, text.size() + 1, commands_);
    std::fflush(commands_);
    for (;;) {
        const json message = receive();
        if (message.value("id", 0) == last_id_) {
            if (!message.contains("result") || message["result"].contains("exceptionDetails")) {
                FAIL(text << " gave " << message);
            }
            return message["result"];
        }
        const std::string event = message.value("method", "");
        const bool fetches = event == "Network.requestWillBeSent" && message["params"]["type"] != "Document" &&
                             !message["params"]["request"].value("url", "").starts_with("data:");
        if (fetches || event == "Runtime.exceptionThrown" || event == "Runtime.consoleAPICalled" ||
            event == "Log.entryAdded") {
            complaints_.push_back(message["params"].dump());
        }
    }
}

void Browser::open(const std::string& file, const std::string& fragment) {
    call("Page.navigate", {{"url", fmt::format("file://{}#{}", workspace_.path(file).native(), fragment)}});
    expect("$$('#view > div').length", 1);
}

void Browser::press(const std::string& key, bool shift) {
    constexpr int shift_modifier = 8;
    const std::string text = key == "Enter" ? "\r" : key.size() == 1 ? key : "";
    const int modifiers = shift ? shift_modifier : 0;
    call("Input.dispatchKeyEvent", {{"type", "keyDown"}, {"key", key}, {"text", text}, {"modifiers", modifiers}});
    call("Input.dispatchKeyEvent", {{"type", "keyUp"}, {"key", key}});
}

void Browser::type(const std::string& text) {
    for (const char key : text) {
        press({key});
    }
}

void Browser::mouse(const std::string& type, double x, double y) {
    call("Input.dispatchMouseEvent", {{"type", type},
                                      {"x", x},
                                      {"y", y},
                                      {"button", "left"},
                                      {"buttons", type == "mouseReleased" ? 0 : 1},
                                      {"clickCount", 1}});
}

std::pair<double, double> Browser::point_in(const std::string& selector, double across) {
    const std::string element = fmt::format("$({})", json(selector).dump());
    const json box = evaluate(retried(
        fmt::format("({0}.scrollIntoView({{block: 'nearest'}}), {0}.getBoundingClientRect().toJSON())", element),
        "value.width > 0"));
    INFO(selector);
    REQUIRE(box.is_object());
    return {box.value("x", 0.0) + across * box.value("width", 0.0), box.value("y", 0.0) + box.value("height", 0.0) / 2};
}

void Browser::click(const std::string& selector, double across) {
    const auto [x, y] = point_in(selector, across);
    mouse("mousePressed", x, y);
    mouse("mouseReleased", x, y);
}

void Browser::drag(const std::string& selector, int right) {
    const auto [x, y] = point_in(selector, 0.5);
    mouse("mousePressed", x, y);
    mouse("mouseMoved", x + right, y);
    mouse("mouseReleased", x + right, y);
}

json Browser::evaluate(const std::string& expression) {
    const std::string script = fmt::format(
        "(($, $$) => {})((css) => document.querySelector(css), (css) => [...document.querySelectorAll(css)])",
        expression);
    const json answer =
        call("Runtime.evaluate", {{"expression", script}, {"awaitPromise", true}, {"returnByValue", true}});
    return answer.at("result").value("value", json());
}

void Browser::expect(const std::string& expression, const json& value) {
    INFO(expression);
    CHECK(evaluate(retried(expression, fmt::format("JSON.stringify(value) === JSON.stringify({})", value.dump()))) ==
          value);
}

void Browser::expect_texts(const std::string& selector, const Words& texts) {
    expect(fmt::format("$$({}).map((element) => element.textContent)", json(selector).dump()), texts);
}

} // namespace animc::test
