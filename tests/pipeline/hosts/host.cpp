#include "tests/pipeline/hosts/host.hpp"

namespace animc::test {

std::string Host::run(const std::string& command) const {
    const Run result = shell("exec 2>&1; " + command);
    INFO(command << '\n' << result.out);
    REQUIRE(result.status == 0);
    return result.out;
}

std::string Host::fail(const std::string& command) const {
    const Run result = shell("exec 2>&1; " + command);
    INFO(command << '\n' << result.out);
    REQUIRE(result.status != 0);
    return result.out;
}

void Host::require_tools(const Words& tools) const {
    for (const std::string& tool : tools) {
        if (shell("command -v " + tool).status != 0) {
            FAIL("this test needs `" << tool << "` on the PATH");
        }
    }
}

void Host::change(const std::string& command) const {
    run("touch ../before ../after; until [ ../after -nt ../before ]; do touch ../after; done; " + command);
}

Words Host::asset_names(const std::string& pack) const {
    const nlohmann::json dump = json({"dump", pack});
    Words names;
    for (const nlohmann::json& asset : dump.at("assets")) {
        names.push_back(asset.at("name").get<std::string>());
    }
    return names;
}

void Host::install(const std::string& prefix) const {
    run("cmake --install " + shell_word(ANIMC_BINARY_DIR) + " --prefix \"$PWD/first\" && mv first " +
        shell_word(prefix));
}

void Host::publish(const std::string& folder, const Words& entries) const {
    for (const std::string& entry : entries) {
        copy_in(entry, std::filesystem::path(folder) / entry);
    }
    run(plain_git + "cd " + shell_word(folder) + " && git init -qb main && git add -A && git commit -qm first");
}

std::string source_word(const std::string& file) {
    return shell_word(std::string(ANIMC_SOURCE_DIR "/") + file);
}

} // namespace animc::test
