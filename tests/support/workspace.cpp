#include "tests/support/workspace.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace animc::test {
namespace {

namespace fs = std::filesystem;

Words joined(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

} // namespace

Workspace::Workspace() {
    std::string pattern = fs::temp_directory_path() / "animc-test-XXXXXX";
    REQUIRE(mkdtemp(pattern.data()) != nullptr);
    folder_ = fs::canonical(pattern);
    fs::create_directory(path());
}

Workspace::~Workspace() {
    if (std::error_code ignored; std::getenv("ANIMC_KEEP_WORKSPACES") == nullptr) {
        fs::remove_all(folder_, ignored);
    }
}

void Workspace::write(const std::string& file, std::string_view bytes) const {
    fs::create_directories(path(file).parent_path());
    std::ofstream(path(file), std::ios::binary) << bytes;
}

std::string Workspace::read(const std::string& file) const {
    const std::ifstream in(path(file), std::ios::binary);
    if (!in) {
        FAIL("cannot read " << file);
    }
    std::ostringstream bytes;
    bytes << in.rdbuf();
    return bytes.str();
}

void Workspace::copy_in(const std::string& from, const std::string& to) const {
    fs::create_directories(path(to).parent_path());
    fs::copy(fs::path(ANIMC_SOURCE_DIR) / from, path(to), fs::copy_options::recursive);
}

Run Workspace::shell(const std::string& command) const {
    const std::string script =
        fmt::format("cd {} && unset MAKEFLAGS && PATH={}:$PATH && ({}\n) </dev/null >../out 2>../err",
                    shell_word(path().native()), shell_word(fs::path(ANIMC_PROGRAM).parent_path().native()), command);
    const int status = std::system(script.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read("../out"), read("../err")};
}

Run Workspace::animc(const Words& arguments) const {
    std::string command = "animc";
    for (const std::string& argument : arguments) {
        command += ' ' + shell_word(argument);
    }
    return shell(command);
}

nlohmann::json Workspace::json(const Words& arguments) const {
    const Run run = animc(arguments);
    INFO(run.err);
    REQUIRE(run.status == 0);
    return nlohmann::json::parse(run.out);
}

void Workspace::build(const Words& arguments) const {
    const Run run = animc(joined({"build", "-o", "out.animpack", "--no-cache"}, arguments));
    INFO(run.err);
    REQUIRE(run.status == 0);
}

nlohmann::json Workspace::assets(const Words& arguments) const {
    build(arguments);
    const nlohmann::json dump = json({"dump", "out.animpack"});
    nlohmann::json by_name = nlohmann::json::object();
    for (const nlohmann::json& asset : dump.at("assets")) {
        by_name[asset.at("name").get<std::string>()] = asset;
    }
    return by_name;
}

Words Workspace::findings(const Words& arguments) const {
    const Run run = animc(joined({"check", "--format", "json"}, arguments));
    INFO(run.err);
    REQUIRE(run.status <= 1);
    const nlohmann::json report = nlohmann::json::parse(run.out);
    Words lines;
    for (const nlohmann::json& found : report.at("diagnostics")) {
        const auto text = [&found](const char* key) {
            return found.at(key).is_string() ? found.at(key).get<std::string>() : found.at(key).dump();
        };
        const std::string place =
            found.contains("line") ? fmt::format(":{}:{}", text("line"), text("column")) : "@" + text("offset");
        lines.push_back(
            fmt::format("{}{}: {}: {} [{}]", text("file"), place, text("severity"), text("message"), text("rule")));
    }
    return lines;
}

std::string shell_word(std::string_view text) {
    std::string word = "'";
    for (const char c : text) {
        word += c == '\'' ? "'\\''" : std::string(1, c);
    }
    return word + "'";
}

} // namespace animc::test
