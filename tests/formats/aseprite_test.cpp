#include "tests/support/expected.hpp"
#include "tests/support/sprite_files.hpp"

namespace animc::test {
namespace {

using Export = nlohmann::ordered_json;
using Numbers = std::vector<int>;

/// Which of the sheet's frames a clip holds.
Numbers frames_of(const nlohmann::json& clip) {
    Numbers frames;
    for (const nlohmann::json& frame : clip.at("frames")) {
        frames.push_back(frame.at("rect").at(0).get<int>() / 8);
    }
    return frames;
}

/// a.png, and a.json as a test changes it.
class Exported : public Workspace {
public:
    Exported() { sheet.write(*this, "a"); }

    [[nodiscard]] nlohmann::json assets_of(const std::string& text) const {
        write("a.json", text);
        return assets({"a.json"});
    }

    void check_mistake(const std::string& text, const std::string& place, const std::string& finding) const {
        write("a.json", text);
        CHECK(findings({"a.json"}) == Words{finding_at(*this, "a.json", place, finding)});
    }

    const Sheet sheet{{100, 20, 30, 400}, {{"all", 0, 3}, {"middle", 1, 2}}};
    Export data = sheet.json("a.png");
    const std::string clean = data.dump(1);
};

TEST_CASE("An Aseprite tag keeps its direction and repeat, and its frames in sheet order") {
    const Workspace workspace;
    const Sheet sheet{
        {100, 20, 30, 400},
        {{"a", 0, 3}, {"b", 1, 3, "reverse", 2}, {"c", 0, 3, "pingpong", 3}, {"d", 1, 1, "pingpong_reverse"}}};
    sheet.write(workspace, "hero");
    const nlohmann::json assets = workspace.assets({"."});
    for (const SheetTag& tag : sheet.tags) {
        const nlohmann::json& clip = assets.at("hero/" + tag.name);
        CHECK(clip.at("direction") == tag.direction);
        CHECK(clip.at("repeat") == tag.repeat);
        CHECK(clip.at("image") == "hero/image");
        CHECK(frames_of(clip).front() == tag.from);
        CHECK(frames_of(clip).back() == tag.to);
    }
    CHECK(assets.at("hero/b").at("frames").at(2).at("duration_ms") == 400);
}

TEST_CASE_METHOD(Exported, "An export gives the same clips however it is written") {
    const nlohmann::json expected = assets_of(clean);
    // Neither sorting these keys nor merging them leaves the frames as they are.
    std::string hash;
    std::size_t index = 0;
    for (const char* key : {"a 9", "a 10", "a 10", "a 1"}) {
        data["frames"][index].erase("filename");
        hash += (hash.empty() ? "\"" : ",\"") + std::string(key) + "\":" + data["frames"][index++].dump();
    }
    for (const std::string& text :
         {R"({"meta":)" + data["meta"].dump() + R"(,"frames":{)" + hash + "}}",
          "\xEF\xBB\xBF" + with_crlf(clean + "\n\n"), replaced(clean, "400", "400.0"),
          replaced(clean, "a.png", R"(C:\\Users\\Zoë\\My Art\\a.png)"), replaced(clean, "a.png", "/home/artist/a.png"),
          replaced(clean, "a.png", "build/out/a.png"), replaced(clean, "a.png", "A.PNG"),
          replaced(clean, "a.png", "renamed since.png"), replaced(clean, R"("image": "a.png",)", "")}) {
        INFO(text);
        CHECK(assets_of(text) == expected);
    }
}

TEST_CASE_METHOD(Exported, "A sheet without tags is one clip") {
    data["meta"].erase("frameTags");
    CHECK(frames_of(assets_of(data.dump()).at("a/clip")) == Numbers{0, 1, 2, 3});
}

TEST_CASE_METHOD(Exported, "A trimmed frame keeps its place on the canvas") {
    data["frames"][1].update(Export::parse(R"({"frame": {"x": 8, "y": 1, "w": 5, "h": 3}, "trimmed": true,
        "spriteSourceSize": {"x": 7, "y": 11, "w": 5, "h": 3}, "sourceSize": {"w": 24, "h": 20}})"));
    CHECK(assets_of(data.dump()).at("a/middle").at("frames").at(0) ==
          nlohmann::json::parse(
              R"({"duration_ms": 20, "rect": [8, 1, 5, 3], "trim": [7, 11, 5, 3], "canvas": [24, 20]})"));
}

TEST_CASE_METHOD(Exported, "A slice's key holds until the next, counted from each clip's start") {
    data["meta"]["slices"] = Export::parse(R"([{"name": "fist", "color": "#ff000080", "data": "heavy", "keys": [
        {"frame": 0, "bounds": {"x": 1, "y": 2, "w": 3, "h": 4}, "pivot": {"x": 1, "y": -1}},
        {"frame": 2, "bounds": {"x": 0, "y": 0, "w": 0, "h": 0}},
        {"frame": 3, "bounds": {"x": 0, "y": 0, "w": 8, "h": 8}, "center": {"x": 2, "y": 2, "w": 4, "h": 4}}]}])");
    const nlohmann::json assets = assets_of(data.dump());
    CHECK(assets.at("a/all").at("slices") == nlohmann::json::parse(R"([
        {"name": "fist", "color": "#ff000080", "user_data": "heavy", "frames": [0, 1], "bounds": [1, 2, 3, 4],
         "pivot": [1, -1]},
        {"name": "fist", "color": "#ff000080", "user_data": "heavy", "frames": [3, 3], "bounds": [0, 0, 8, 8],
         "center": [2, 2, 4, 4]}])"));
    REQUIRE(assets.at("a/middle").at("slices").size() == 1);
    CHECK(assets.at("a/middle").at("slices").at(0).at("frames") == Numbers{0, 0});
}

TEST_CASE_METHOD(Exported, "An export that is nested too deeply is refused") {
    check_mistake(replaced(clean, "{", "{\"x\":" + std::string(255, '[') + "{}" + std::string(255, ']') + ","), "^{}",
                  "error: the JSON is nested past the limit of 256 [over-limit]");
}

TEST_CASE_METHOD(Exported, "User data is kept, with the raw line breaks that Aseprite writes") {
    data["meta"]["frameTags"][1].update({{"data", "say \"ha\"|twice"}, {"color", "#102030ff"}});
    data["meta"]["layers"] =
        Export::parse(R"([{"name": "feet", "cels": [{"frame": 2, "data": "step"}, {"frame": 1}]}])");
    const std::string text = replaced(data.dump(1), "|", "\n");
    for (const std::string& saved : {text, with_crlf(text)}) {
        const nlohmann::json clip = assets_of(saved).at("a/middle");
        CHECK(clip.at("user_data") == "say \"ha\"\ntwice");
        CHECK(clip.at("color") == "#102030ff");
        CHECK(clip.at("events") ==
              nlohmann::json::parse(R"([{"type": "user_data", "frame": 1, "name": "step", "layer": "feet"}])"));
    }
    check_mistake(replaced(text, R"("frame": 2)", R"("frame": 2.5)"), "^2.5",
                  "error: expected a whole number of 32 bits [malformed]");
}

TEST_CASE("Frames that are named after their tags are found by name") {
    const Workspace workspace;
    const Sheet sheet = GENERATE(
        Sheet{{9, 9, 9, 9}, {{"a_run", 0, 1}, {"b_run", 0, 1}}, {"a_run:0", "a_run:1", "b_run:0", "b_run:1"}},
        Sheet{{9, 9, 9, 9}, {{"x", 1, 2}, {"y", 5, 6}}, {"a #x 0.ase", "a #x 1.ase", "a #y 0.ase", "a #y 1.ase"}},
        Sheet{{9, 9, 9, 9}, {{"x", 0, 1}, {"x", 0, 1}}, {"a #x 0.ase", "a #x 1.ase", "b #x 0.ase", "b #x 1.ase"}});
    sheet.write(workspace, "s");
    const nlohmann::json assets = workspace.assets({"."});
    const std::string second = sheet.tags[1].name + (sheet.tags[1].name == "x" ? "~2" : "");
    CHECK(frames_of(assets.at("s/" + sheet.tags[0].name)) == Numbers{0, 1});
    CHECK(frames_of(assets.at("s/" + second)) == Numbers{2, 3});
}

TEST_CASE_METHOD(Exported, "Where empty frames were left out, the others are found by their numbers") {
    const auto with_tags = [this](const std::vector<SheetTag>& tags) {
        return Sheet{sheet.durations, tags, {"a 0.ase", "a 2.ase", "a 3.ase", "a 4.ase"}}.json("a.png").dump(1);
    };
    CHECK(frames_of(assets_of(with_tags({{"idle", 0, 0}, {"run", 2, 4}})).at("a/run")) == Numbers{1, 2, 3});
    CHECK(frames_of(assets_of(with_tags({{"idle", 0, 0}, {"run", 2, 2}})).at("a/run")) == Numbers{1});
    // Some versions closed the gaps in the ranges.
    CHECK(frames_of(assets_of(with_tags({{"idle", 0, 0}, {"run", 1, 3}})).at("a/run")) == Numbers{1, 2, 3});
    check_mistake(with_tags({{"blink", 0, 2}}), "^\"blink\"",
                  "error: `blink` runs from frame 0 to 2, but the sheet lacks some of them [sheet-tag-range]");
}

TEST_CASE_METHOD(Exported, "Several sprites or layers that the tags cannot tell apart are an error") {
    for (const Words& names : {Words{"cat 0.ase", "cat 1.ase", "dog 0.ase", "dog 1.ase"},
                               {"runner (a) 0.ase", "runner (a) 1.ase", "runner (b) 0.ase", "runner (b) 1.ase"},
                               {"c (a) #run 0.ase", "c (a) #run 1.ase", "c (b) #run 0.ase", "c (b) #run 1.ase"}}) {
        check_mistake(Sheet{sheet.durations, {{"run", 0, 1}}, names}.json("a.png").dump(1), "^\"run\"",
                      "error: the sheet holds several sprites or layers, and its tags do not say which they belong to "
                      "[sheet-mixed]");
    }
    const Sheet one{sheet.durations, {{"run", 0, 1}}, {"c_run 0.ase", "c_run 1.ase", "c_ 2.ase", "c_ 3.ase"}};
    CHECK(frames_of(assets_of(one.json("a.png").dump()).at("a/run")) == Numbers{0, 1});
}

TEST_CASE_METHOD(Exported, "Mistakes in an export are named") {
    check_mistake(replaced(clean, "400", "0"), R"("duration": ^0)",
                  "error: the frame needs a duration of at least 1 ms [sheet-duration]");
    check_mistake(replaced(clean, R"("to": 3)", R"("to": 4)"), "^\"all\"",
                  "error: `all` runs from frame 0 to 4, but the sheet has 4 frames [sheet-tag-range]");
    check_mistake(replaced(clean, R"("x": 0)", R"("x": 25)"), "^\"filename",
                  "error: the frame of 8 x 8 at 25, 0 lies outside the atlas of 32 x 8 [sheet-frame-outside]");
    check_mistake(replaced(clean, R"("w": 32)", R"("w": 64)"), "^\"w\": 64",
                  "warning: the sheet is 64 x 8, but `a.png` is 32 x 8 [sheet-image-size]");
    check_mistake(replaced(clean, "\"forward", "\"ping-pong"), "^\"ping",
                  "error: `ping-pong` is not a direction; did you mean `pingpong`? [malformed]");
    check_mistake(replaced(clean, "\"middle\"", " \"all\""), ":  ^\"all",
                  "warning: `a/all` is already taken, so this one is `a/all~2` [repeated-name]");
}

TEST_CASE_METHOD(Exported, "An atlas that is not there is named, unless pixels are left out") {
    write("a.png", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n");
    check_mistake(clean, "^\"a.png",
                  "error: `a.png` is a Git LFS pointer, not the file itself; run `git lfs pull` [lfs-pointer]");
    CHECK(assets({"a.json", "--no-images"}).at("a/all").at("image").is_null());
    std::filesystem::remove(path("a.png"));
    check_mistake(clean, "^\"a.png", "error: `a.png` does not exist [missing-file]");
    check_mistake(
        replaced(clean, R"("image": "a.png",)", ""), "^{",
        "warning: the sheet names no atlas and `a.png` is not beside it, so it has no pixels [sheet-no-image]");
}

TEST_CASE_METHOD(Exported, "An atlas keeps every byte of its pixels, and must be whole") {
    std::string rgba;
    std::uint32_t hash = 0x811C9DC5;
    for (std::uint32_t index = 0; index < 32 * 8 * 4; ++index) {
        rgba += static_cast<char>(index * index / 3);
        hash = (hash ^ static_cast<std::uint8_t>(rgba.back())) * 0x01000193;
    }
    const std::string png = png_file(32, 8, rgba);
    write("a.png", png);
    const std::string dumped = assets_of(clean).at("a/image").at("pictures").at(0).at("pixels_fnv1a32");
    CHECK(std::stoul(dumped, nullptr, 16) == hash);
    write("a.png", png.substr(0, png.size() / 2));
    CHECK(findings({"."}) ==
          Words{"a.png@" + std::to_string(png.find("IDAT")) + ": error: the data ends inside the PNG [malformed]"});
    CHECK(animc({"build", ".", "-o", "cut.animpack"}).status == 1);
}

TEST_CASE_METHOD(Exported, "Another program's JSON is passed over") {
    write("package.json", R"({"frames": 3})");
    CHECK(findings({"."}) == Words{});
}

} // namespace
} // namespace animc::test
