// The manual's commands are run, and its links are followed.
//
// Each page is one shell session, in a git work tree that holds a copy of examples/, with animc installed. The line
// that opens a fenced block says what becomes of it:
//
//   ```sh              Each line is a command, which must succeed.
//   ```console         Each line after `$ ` is a command, which must print the lines below it.
//   ```c file=game.c   The block, in any language, is saved as that file.
//   ```bash            Not run. It is for what builds or installs animc itself, opens a window, or needs a tool that
//                      the tests lack, so none of its lines may start with `animc`.
//
// ANIMC_UPDATE_EXAMPLES=1 rewrites the output that the console blocks show.
#include "tests/pipeline/hosts/host.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <locale>
#include <optional>
#include <regex>
#include <set>
#include <sstream>

namespace animc::test {
namespace {

namespace fs = std::filesystem;

const fs::path repository = ANIMC_SOURCE_DIR;

/// Lines of a page, from 0, without `end`.
struct LineRange {
    std::size_t begin = 0, end = 0;
};

struct Block {
    std::string info; // what follows the opening fence
    LineRange body;
};

struct Page {
    fs::path path; // from the repository
    Words lines;
    Words prose; // the lines outside blocks
    std::vector<Block> blocks;

    [[nodiscard]] std::string text(LineRange range) const {
        std::string joined;
        for (std::size_t line = range.begin; line < range.end; ++line) {
            joined += lines[line] + '\n';
        }
        return joined;
    }
};

Page read_page(const fs::path& path) {
    Page page;
    page.path = path;
    std::ifstream in(repository / path);
    bool in_block = false;
    for (std::string line; std::getline(in, line); page.lines.push_back(line)) {
        const std::size_t number = page.lines.size();
        if (line.starts_with("```")) {
            if (in_block) {
                page.blocks.back().body.end = number;
            } else {
                page.blocks.push_back({line.substr(3), {number + 1, number + 1}});
            }
            in_block = !in_block;
        } else if (!in_block) {
            page.prose.push_back(line);
        }
    }
    CAPTURE(path);
    REQUIRE_FALSE(in_block);
    return page;
}

std::vector<Page> manual() {
    std::set<fs::path> paths{"README.md", "CHANGELOG.md"};
    for (const fs::directory_entry& entry : fs::directory_iterator(repository / "docs")) {
        if (entry.path().extension() == ".md") {
            paths.insert("docs" / entry.path().filename());
        }
    }
    std::vector<Page> pages(paths.size());
    std::transform(paths.begin(), paths.end(), pages.begin(), read_page);
    return pages;
}

struct Command {
    std::size_t line = 0;
    std::string text;
    std::optional<LineRange> shown; // its output, in a console block
};

std::vector<Command> commands_of(const Page& page) {
    const std::string file_mark = " file=";
    std::vector<Command> commands;
    for (const Block& block : page.blocks) {
        if (const std::size_t mark = block.info.find(file_mark); mark != std::string::npos) {
            const std::string save =
                fmt::format(R"sh(mkdir -p "$(dirname {0})" && printf %s {1} >{0})sh",
                            shell_word(block.info.substr(mark + file_mark.size())), shell_word(page.text(block.body)));
            commands.push_back({block.body.begin, save, std::nullopt});
        }
        for (std::size_t line = block.body.begin; line < block.body.end; ++line) {
            const std::string& text = page.lines[line];
            INFO(page.path.native() << ':' << line + 1 << ": " << text);
            if (block.info == "sh") {
                commands.push_back({line, text, std::nullopt});
            } else if (block.info == "console" && text.starts_with("$ ")) {
                commands.push_back({line, text.substr(2), LineRange{line + 1, line + 1}});
            } else if (block.info == "console") {
                REQUIRE(line > block.body.begin);
                commands.back().shown->end = line + 1;
            } else if (block.info == "bash") {
                CHECK_FALSE(text.starts_with("animc"));
            }
        }
    }
    return commands;
}

/// Runs the commands in one shell, so that a `cd` holds. Each one's `out` has both of its streams.
std::vector<Run> run_session(const std::vector<Command>& commands, const fs::path& prefix) {
    const char separator = '\x1e';
    const Host host;
    host.copy_in("examples", "examples");
    std::string script =
        plain_git + fmt::format("export PATH={0}/bin:$PATH CMAKE_PREFIX_PATH={0}:$CMAKE_PREFIX_PATH "
                                "PKG_CONFIG_PATH=$(echo {0}/lib*/pkgconfig):$PKG_CONFIG_PATH; git init -q\n",
                                shell_word(prefix.native()));
    for (const Command& command : commands) {
        script += fmt::format("{0}\nprintf '{1}%d{1}' $?\n", command.text, separator);
    }
    std::istringstream printed(host.run(script));
    std::vector<Run> runs;
    for (std::string out, status; std::getline(printed, out, separator) && std::getline(printed, status, separator);) {
        runs.push_back({std::stoi(status), out, ""});
    }
    REQUIRE(runs.size() == commands.size());
    return runs;
}

/// A summary's time changes from run to run, and its size with the version of zstd.
std::string without_measures(const std::string& output) {
    static const std::regex measure(R"((, |built in )[\d.]+ ([KM]?B|m?s)\b)");
    return std::regex_replace(output, measure, "$1...");
}

void check_commands(const Page& page, const fs::path& prefix) {
    const std::vector<Command> commands = commands_of(page);
    if (commands.empty()) {
        return;
    }
    const std::vector<Run> runs = run_session(commands, prefix);
    std::string renewed;
    std::size_t copied_lines = 0;
    for (std::size_t index = 0; index < commands.size(); ++index) {
        const Command& command = commands[index];
        const Run& run = runs[index];
        INFO(page.path.native() << ':' << command.line + 1 << ": " << command.text << '\n' << run.out);
        // Status 1 is how `diff` and `check` report what they print.
        const int worst_status = command.shown && !run.out.empty() ? 1 : 0;
        CHECK(run.status <= worst_status);
        if (!command.shown || run.status > worst_status) {
            continue;
        }
        const std::string shown = without_measures(page.text(*command.shown));
        if (std::getenv("ANIMC_UPDATE_EXAMPLES") == nullptr) {
            INFO("set ANIMC_UPDATE_EXAMPLES=1 to rewrite the output");
            CHECK(shown == without_measures(run.out));
        } else if (shown != without_measures(run.out)) {
            renewed += page.text({copied_lines, command.shown->begin}) + run.out;
            copied_lines = command.shown->end;
        }
    }
    if (!renewed.empty()) {
        std::ofstream(repository / page.path) << renewed << page.text({copied_lines, page.lines.size()});
    }
}

TEST_CASE("The manual's commands work, and print what it shows", "[docs][hosts]") {
    const Host tools;
    tools.install("prefix");
    for (const Page& page : manual()) {
        check_commands(page, tools.path("prefix"));
    }
}

/// The headings' anchors, as GitHub makes them.
std::set<std::string> anchors_of(const Page& page) {
    std::set<std::string> anchors;
    for (const std::string& line : page.prose) {
        if (!line.starts_with('#')) {
            continue;
        }
        std::string anchor;
        for (const char c : line.substr(line.find(' ') + 1)) {
            if (std::isalnum(c, std::locale::classic()) || c == '_' || c == '-' || c == ' ') {
                anchor += c == ' ' ? '-' : std::tolower(c, std::locale::classic());
            }
        }
        std::string unique = anchor;
        for (int repeat = 1; !anchors.insert(unique).second; ++repeat) {
            unique = fmt::format("{}-{}", anchor, repeat);
        }
    }
    return anchors;
}

struct Link {
    fs::path file; // from the repository
    std::string anchor;
};

std::vector<Link> relative_links_of(const Page& page) {
    static const std::regex code("`[^`]*`");
    static const std::regex link(R"(\]\(([^):#]*)(?:#([^)]*))?\))");
    std::vector<Link> links;
    for (const std::string& line : page.prose) {
        const std::string text = std::regex_replace(line, code, "");
        for (std::sregex_iterator found(text.begin(), text.end(), link), end; found != end; ++found) {
            const fs::path file = found->length(1) == 0 ? page.path : page.path.parent_path() / found->str(1);
            links.push_back({file.lexically_normal(), found->str(2)});
        }
    }
    return links;
}

TEST_CASE("The manual's links resolve, and the README leads to every page", "[docs]") {
    std::set<fs::path> not_in_readme;
    for (const Page& page : manual()) {
        not_in_readme.insert(page.path);
        for (const Link& link : relative_links_of(page)) {
            CAPTURE(page.path, link.file, link.anchor);
            CHECK(fs::exists(repository / link.file));
            CHECK((link.anchor.empty() || anchors_of(read_page(link.file)).contains(link.anchor)));
        }
    }
    for (const Link& link : relative_links_of(read_page("README.md"))) {
        not_in_readme.erase(link.file);
    }
    CHECK(not_in_readme == std::set<fs::path>{"README.md"});
}

} // namespace
} // namespace animc::test
