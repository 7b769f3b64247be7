#include "tests/support/in_process.hpp"

#include "compiler/compile.hpp"
#include "tests/support/catch.hpp"

namespace animc::test {
namespace {

class NoFiles : public FileReader {
public:
    std::variant<File, Unreadable> read(const std::string& path) override {
        return Unreadable{Rule::missing_file, path};
    }
};

bool has_error(const Unit& unit) {
    return std::ranges::any_of(unit.diagnostics,
                               [](const Diagnostic& found) { return info(found.rule).level == Level::error; });
}

bool same_asset(const Asset& a, const Asset& b) {
    return a.name == b.name && std::ranges::equal(a.content.bytes(), b.content.bytes());
}

} // namespace

Unit compiled(const std::string& path, std::string_view bytes) {
    // An allocation of the exact size lets a sanitiser see any read past the end.
    const std::vector<char> copy(bytes.begin(), bytes.end());
    NoFiles files;
    return compile({path, {copy.data(), copy.size()}}, Origin::named, {}, files);
}

std::size_t shortest_sound_prefix(const std::string& path, std::string_view bytes) {
    const Unit whole = compiled(path, bytes);
    REQUIRE_FALSE(has_error(whole));
    std::size_t shortest = bytes.size();
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        const Unit part = compiled(path, bytes.substr(0, size));
        if (!has_error(part)) {
            shortest = std::min(shortest, size);
            INFO(path << " cut to " << size << " bytes");
            REQUIRE_FALSE(part.assets.empty());
            REQUIRE((std::ranges::mismatch(part.assets, whole.assets, same_asset).in1 == part.assets.end()));
        }
    }
    return shortest;
}

} // namespace animc::test
