#include "tests/support/in_process.hpp"

#include "compiler/compile.hpp"
#include "tests/support/catch.hpp"

namespace animc::test {
namespace {

class ExactCopies : public FileReader {
public:
    explicit ExactCopies(const OtherFiles& others) : others_(others) {}

    /// An allocation of the exact size lets a sanitiser see any read past the end.
    File copy(const std::string& path, std::string_view bytes) {
        return {path, {copies_.emplace_back(bytes.begin(), bytes.end()).data(), bytes.size()}};
    }

    std::variant<File, Unreadable> read(const std::string& path) override {
        if (const auto found = others_.find(path); found != others_.end()) {
            return copy(path, found->second);
        }
        return Unreadable{Rule::missing_file, path};
    }

private:
    const OtherFiles& others_;
    std::vector<std::vector<char>> copies_;
};

bool has_error(const Unit& unit) {
    return std::ranges::any_of(unit.diagnostics,
                               [](const Diagnostic& found) { return info(found.rule).level == Level::error; });
}

bool same_asset(const Asset& a, const Asset& b) {
    return a.name == b.name && std::ranges::equal(a.content.bytes(), b.content.bytes());
}

} // namespace

Unit compiled(const std::string& path, std::string_view bytes, const OtherFiles& others) {
    ExactCopies files(others);
    return compile(files.copy(path, bytes), Origin::named, {}, files);
}

std::size_t shortest_sound_prefix(const std::string& path, std::string_view bytes, const OtherFiles& others) {
    INFO(path);
    return shortest_sound_prefix(bytes, [&](std::string_view part) { return compiled(path, part, others); });
}

std::size_t shortest_sound_prefix(std::string_view bytes, const std::function<Unit(std::string_view)>& compile_with) {
    const Unit whole = compile_with(bytes);
    REQUIRE_FALSE(has_error(whole));
    std::size_t shortest = bytes.size();
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        const Unit part = compile_with(bytes.substr(0, size));
        if (!has_error(part)) {
            shortest = std::min(shortest, size);
            INFO("cut to " << size << " bytes");
            REQUIRE_FALSE(part.assets.empty());
            REQUIRE((std::ranges::mismatch(part.assets, whole.assets, same_asset).in1 == part.assets.end()));
        }
    }
    return shortest;
}

} // namespace animc::test
