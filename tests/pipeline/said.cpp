#include "tests/pipeline/said.hpp"

#include <regex>

namespace animc::test {
namespace {

std::string replaced(const std::string& text, const char* pattern, const char* replacement) {
    return std::regex_replace(text, std::regex(pattern), replacement);
}

} // namespace

std::ostream& operator<<(std::ostream& stream, const Said& said) {
    return stream << "status " << said.status << "\n-- out\n" << said.out << "-- err\n" << said.err;
}

Said said(const Workspace& work, const std::string& command) {
    const Run run = work.shell(command);
    return {run.status, replaced(replaced(run.out, ", [0-9.]+ [KM]?B,", ","), "built in [0-9]+ ms", "built"), run.err};
}

Said refusal(const std::string& message) {
    return {2, "", "animc: error: " + message + "\n"};
}

Words asset_names(const Workspace& work, const std::string& pack) {
    const nlohmann::json list = work.json({"list", pack, "--format", "json"});
    Words names;
    for (const nlohmann::json& asset : list.at("assets")) {
        names.push_back(asset.at("name"));
    }
    return names;
}

std::vector<std::pair<std::string, std::string>> saved_forms(const std::string& ascii) {
    const std::string crlf = replaced(ascii, "\n", "\r\n");
    std::string little = "\xFF\xFE";
    std::string big = "\xFE\xFF";
    for (const char c : crlf) {
        little += {c, '\0'};
        big += {'\0', c};
    }
    return {{"as it is", ascii},
            {"CRLF", crlf},
            {"CR", replaced(ascii, "\n", "\r")},
            {"BOM", "\xEF\xBB\xBF" + ascii},
            {"UTF-16LE", little},
            {"UTF-16BE", big},
            {"no final newline", ascii.substr(0, ascii.size() - 1)},
            {"trailing blanks", replaced(ascii, "\n", " \t\n")},
            {"blank lines at the end", ascii + "\n  \n\n"}};
}

} // namespace animc::test
