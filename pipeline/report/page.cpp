#include "pipeline/report/page.hpp"

#include "pipeline/report/parts.hpp"

#include <fmt/format.h>

#include <array>

namespace animc::report {
namespace {

struct File {
    const char* name;
    const char* text;
};

constexpr auto files = std::to_array<File>({
#include "pipeline/report_page.inc"
});

template <typename Visit> void each_file(std::string_view extension, Visit visit) {
    for (const File& file : files) {
        if (std::string_view(file.name).ends_with(extension)) {
            visit(file);
        }
    }
}

} // namespace

std::string page_start() {
    constexpr std::string_view style = "<style>";
    std::string page;
    std::string styles;
    each_file(".html", [&](const File& file) { page += file.text; });
    each_file(".css", [&](const File& file) { styles += file.text; });
    return page.insert(page.find(style) + style.size(), styles);
}

// An import map lets the modules find one another inside the one file, with no bundler.
std::string page_script() {
    std::vector<std::string> imports;
    each_file(".js", [&](const File& file) {
        std::string url = "data:text/javascript;base64,";
        append_base64(fmt::format("{}//# sourceURL={}\n", file.text, file.name), url);
        imports.push_back(fmt::format(R"("page/{}": "{}")", file.name, url));
    });
    return fmt::format("<script type=\"importmap\">{{\"imports\": {{\n{}\n}}}}</script>\n"
                       "<script type=\"module\" async>import 'page/main.js';</script>\n",
                       fmt::join(imports, ",\n"));
}

} // namespace animc::report
