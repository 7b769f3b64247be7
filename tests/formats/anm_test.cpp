#include "tests/support/packed.hpp"
#include "tests/support/renderware_files.hpp"
#include "tests/support/workspace.hpp"

namespace animc::test {
namespace {

constexpr std::uint32_t junk = 0xCDCDCDCD;

/// A key that moves a node along X.
std::string plain_key(float seconds, float x, std::uint32_t link, const Quaternion& rotation = {0, 0, 0, 1}) {
    return packed(seconds, rotation, Vector3{x, 0, 0}, link);
}

std::string anm_file(std::uint32_t type, float seconds, const Words& keys, const std::string& after = "") {
    std::string payload = packed(0x100U, type, count_of<std::uint32_t>(keys), 0U, seconds);
    for (const std::string& key : keys) {
        payload += key;
    }
    return rw_chunk(0x1B, payload + after);
}

struct AnmWorkspace : Workspace {
    nlohmann::json tracks_at(const std::string& bytes, const std::string& seconds) const {
        write("a.anm", bytes);
        build({"a.anm"});
        return json({"sample", "out.animpack", "a/motion", "--time", seconds}).at("tracks");
    }

    Words findings_in(const std::string& bytes) const {
        write("a.anm", bytes);
        return findings({"a.anm"});
    }
};

TEST_CASE_METHOD(AnmWorkspace, "The links of an .anm sort its keys into nodes, whatever the first keys' links hold") {
    const std::uint32_t first_link = GENERATE(0xCDCDCDCDU, 0U);
    const Words keys{plain_key(0, 0, first_link), plain_key(0, 1, first_link), plain_key(2, 4, 0),
                     plain_key(1, 2, 36, {0.6F, 0, 0, 0.8F}), plain_key(2, 0, 3 * 36)};
    const auto tracks = tracks_at(anm_file(1, 2.5F, keys), "1");
    REQUIRE(tracks.size() == 2);
    CHECK(tracks[0].at("translation").at(0) == Approx(2).margin(1e-3));
    CHECK(tracks[1].at("translation").at(0) == Approx(2).margin(1e-3));
    CHECK(tracks[1].at("rotation").at(0) == Approx(0.6).margin(5e-3));
    CHECK(assets({"a.anm"}).at("a/motion").at("duration_s") == 2.5);
}

TEST_CASE_METHOD(AnmWorkspace, "An .anm whose keys all lie at 0 is a pose") {
    const Words keys{plain_key(0, 1, junk), plain_key(0, 2, junk), plain_key(0, 1, 0), plain_key(0, 2, 36)};
    CHECK(tracks_at(anm_file(1, 0, keys), "0").size() == 2);
    CHECK(tracks_at(anm_file(1, 0, {keys[0], keys[1]}), "0").size() == 2);
}

TEST_CASE_METHOD(AnmWorkspace, "Compressed .anm keys have floats of their own, and links in units of 24") {
    constexpr std::uint16_t one = 0x7800;
    constexpr std::uint16_t half = 0x7000;
    constexpr std::uint16_t minus_three_quarters = 0xF400;
    const auto key = [](float seconds, std::array<std::uint16_t, 7> values, std::uint32_t link) {
        return packed(seconds, values, link);
    };
    const Words keys{key(0, {0, 0, 0, one, 0, 0, 0}, junk), key(0, {0, 0, 0, one, 0, 0, 0}, junk),
                     key(1, {0, 0, 0, one, 0, 0, 0}, 0),
                     key(1, {half, half, half, half, one, minus_three_quarters, 0x8000}, 24)};
    const auto track = tracks_at(anm_file(2, 1, keys, packed(Vector3{1, 2, 3}, Vector3{2, 4, 8})), "1").at(1);
    CHECK_THAT(track.at("rotation").get<std::vector<double>>(),
               Catch::Matchers::Approx<double>({0.5, 0.5, 0.5, 0.5}).margin(5e-3));
    CHECK_THAT(track.at("translation").get<std::vector<double>>(),
               Catch::Matchers::Approx<double>({3, -1, 3}).margin(1e-3));
}

TEST_CASE_METHOD(AnmWorkspace, "Other kinds of .anm are refused by name, and damage by its place") {
    const Words keys{plain_key(0, 0, junk), plain_key(1, 0, 0)};
    std::string understated = anm_file(1, 1, keys);
    understated[4] = 8;
    CHECK(findings_in(understated) == Words{});
    CHECK(findings_in(anm_file(0x1103, 1, keys)) ==
          Words{"a.anm@16: error: the keys are of type 0x1103, a game's own; animc reads HAnim's plain and compressed "
                "keys [unsupported]"});
    CHECK(findings_in(rw_chunk(0x1B1, "")) ==
          Words{"a.anm@0: error: the file cannot be compiled: it is a RenderWare 2D animation, which has no bones "
                "[not-a-source]"});
    CHECK(findings_in("r3d2anmd") ==
          Words{"a.anm@0: error: the file cannot be compiled: it is not a RenderWare animation [not-a-source]"});
    CHECK(findings_in(anm_file(1, -1, keys)) == Words{"a.anm@28: error: the animation lasts -1 seconds [malformed]"});
    CHECK(findings_in(anm_file(1, 1, {keys[0], "short"})) ==
          Words{"a.anm@32: error: the data ends inside the keys [malformed]"});
    CHECK(findings_in(anm_file(1, 1, {keys[0], keys[1], plain_key(2, 0, 72)})) ==
          Words{"a.anm@104: error: key 2 links to byte 72, where no earlier key starts [malformed]"});
}

} // namespace
} // namespace animc::test
