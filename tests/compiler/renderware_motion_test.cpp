// From an IFP to motions.
#include "tests/support/in_process.hpp"
#include "tests/support/near.hpp"
#include "tests/support/packed.hpp"
#include "tests/support/renderware_files.hpp"
#include "tests/support/workspace.hpp"

#include <fmt/core.h>

#include <numbers>

namespace animc::test {
namespace {

using nlohmann::json;

// Where the first clip and its first track lie in an ANP3.
constexpr std::size_t first_clip = 36;
constexpr std::size_t first_track = first_clip + 36;

/// A workspace that holds p.ifp.
class Package {
public:
    explicit Package(const std::string& bytes) { workspace_.write("p.ifp", bytes); }

    [[nodiscard]] json assets() const { return workspace_.assets({"p.ifp"}); }
    [[nodiscard]] Words findings() const { return workspace_.findings({"p.ifp"}); }

    /// The first track of p/turn.
    [[nodiscard]] json sample(const std::string& seconds) const {
        workspace_.build({"p.ifp"});
        return workspace_.json({"sample", "out.animpack", "p/turn", "--time", seconds}).at("tracks").at(0);
    }

private:
    Workspace workspace_;
};

/// About an axis that has all three parts, so that a wrong sign in any of them shows.
std::vector<double> turned(double degrees) {
    const double half = degrees * std::numbers::pi / 360;
    return {std::sin(half) / 3, std::sin(half) * 2 / 3, std::sin(half) * -2 / 3, std::cos(half)};
}

IfpKey key(float seconds, double degrees, double length = 1) {
    IfpKey made{seconds};
    std::ranges::transform(turned(degrees), made.rotation.begin(),
                           [length](double part) { return static_cast<float>(part * length); });
    return made;
}

IfpClips turn(const std::vector<IfpKey>& keys) {
    return {{"turn", {{"Arm", 28, keys}}}};
}

/// A turn of 120 degrees in 2 seconds, in each form that a file can give it.
std::map<std::string, std::string> every_form() {
    const auto clips = [](IfpTrack form) {
        form.name = "Arm";
        form.bone_id = 28;
        form.keys = {key(0, 0), key(2, 120)};
        form.keys[1].translation = {4, -8, 1};
        return IfpClips{{"rest", {}}, {"turn", {form, {"Toe", 44, {key(0.5F, 0)}}}}};
    };
    return {{"ANPK KR00", anpk_file(clips({}))},
            {"ANPK KRT0 moving", anpk_file(clips({.translates = true}))},
            {"ANPK KRTS moving", anpk_file(clips({.scales = true}))},
            {"ANPK linked", anpk_file(clips({.linked = true}))},
            {"ANLF", anlf_file({{{"other", {}}}, {}, clips({})})},
            {"ANP2 floats", anp2_file(clips({}))},
            {"ANP2 floats moving", anp2_file(clips({.translates = true}))},
            {"ANP3 floats moving", anp3_file(clips({.translates = true}))},
            {"ANP3 compressed", anp3_file(clips({.compressed = true}))},
            {"ANP3 compressed moving", anp3_file(clips({.translates = true, .compressed = true}))}};
}

} // namespace

TEST_CASE("every form of package plays the same turn, at an even speed", "[renderware]") {
    for (const auto& [form, bytes] : every_form()) {
        INFO(form);
        const bool moves = form.ends_with("moving");
        const Package package(bytes);
        CHECK(package.findings().empty());
        const json assets = package.assets();
        CHECK(assets.at("p/rest").at("tracks").empty());
        CHECK(assets.at("p/turn").at("duration_s") == 2);
        CHECK(assets.at("p/turn").at("tracks") ==
              json{{{"name", "Arm"},
                    {"bone_id", form.ends_with("linked") ? -1 : 28},
                    {"has_translation", moves},
                    {"bone", -1},
                    {"has_scale", false}},
                   {{"name", "Toe"}, {"bone_id", 44}, {"has_translation", false}, {"bone", -1}, {"has_scale", false}}});
        // A straight blend would have reached only 27.8 degrees.
        const json pose = package.sample("0.5");
        check_near(pose.at("rotation"), turned(30));
        check_near(pose.at("translation"), moves ? std::vector<double>{1, -2, 0.25} : std::vector<double>(3));
    }
}

TEST_CASE("every prefix of a package is an error", "[renderware]") {
    for (const auto& [form, bytes] : every_form()) {
        INFO(form);
        CHECK(shortest_sound_prefix("p.ifp", bytes) == bytes.size());
    }
}

TEST_CASE("wrong sizes, junk after names and padding change nothing", "[renderware]") {
    const IfpClips clips = turn({key(0, 0), key(1, 90)});
    IfpClips junk_names = clips;
    junk_names[0].name += std::string("\0old", 4);
    junk_names[0].tracks[0].name += std::string("\0old", 4);
    for (const auto write : {anpk_file, anp3_file}) {
        const json expected = Package(write(clips)).assets();
        Words forms{write(junk_names), fixed_field(write(clips), 2048), write(clips) + "ANP3 stale",
                    write(clips).replace(4, 4, packed(1)), write(clips).replace(4, 4, packed(99999))};
        if (write == anp3_file) {
            // A wrong total of key bytes, and a flag that calls float keys compressed.
            forms.push_back(write(clips).replace(first_track - 8, 8, packed(7, 1)));
        }
        for (const std::string& bytes : forms) {
            CHECK(Package(bytes).findings().empty());
            CHECK(Package(bytes).assets() == expected);
        }
    }
}

TEST_CASE("tracks keep their names and ids whatever they are, but one without keys is dropped", "[renderware]") {
    const IfpClips clips{{"", {{" Pelvis", -1, {{}}}, {"Empty", 3}, {"Plane01", -1, {{}}}, {"Thumb", 28, {{}}}}}};
    for (const auto write : {anpk_file, anp3_file}) {
        const json motion = Package(write(clips)).assets().at("p/motion");
        CHECK(motion.at("duration_s") == 0);
        CHECK(motion.at("tracks") == json::parse(R"([
            {"name": " Pelvis", "bone_id": -1, "bone": -1, "has_translation": false, "has_scale": false},
            {"name": "Plane01", "bone_id": -1, "bone": -1, "has_translation": false, "has_scale": false},
            {"name": "Thumb", "bone_id": 28, "bone": -1, "has_translation": false, "has_scale": false}])"));
    }
}

TEST_CASE("a track holds its first and last keys, and the later of two at one time", "[renderware]") {
    const Package package(anp3_file(turn({key(1, 10), key(2, 20), key(2, 60), key(3, 80)})));
    CHECK(package.findings().empty());
    for (const auto& [seconds, degrees] : {std::pair("0", 10), {"1.5", 15}, {"2", 60}, {"2.5", 70}, {"9", 80}}) {
        INFO(seconds);
        check_near(package.sample(seconds).at("rotation"), turned(degrees));
    }
}

TEST_CASE("neighbouring keys take the short arc", "[renderware]") {
    const Package package(anp3_file(turn({key(0, 0), key(1, 90, -1)})));
    CHECK(package.findings().empty());
    check_near(package.sample("0.5").at("rotation"), turned(45));
}

TEST_CASE("times that are negative or step back are repaired", "[renderware][rules]") {
    IfpClips clips = turn({key(-1, 0), key(1, 40), key(0.5F, 80), key(2, 100)});
    clips[0].tracks[0].translates = true;
    const Package package(anp3_file(clips));
    CHECK(package.findings() == Words{"p.ifp@36: warning: `turn` has 2 keys before 0 or before the previous key, now "
                                      "moved up to it [repaired-keys]"});
    check_near(package.sample("0.5").at("rotation"), turned(20));
    check_near(package.sample("1.5").at("rotation"), turned(90));
}

TEST_CASE("rotations are normalised, with a warning beyond 1%", "[renderware][rules]") {
    const Package package(anp3_file(turn({key(0, 20, 0.7), key(1, 40, 1.005), key(2, 60, 1.2), key(3, 0, 0)})));
    CHECK(package.findings() == Words{"p.ifp@36: warning: `turn` has 3 rotations whose length is off by more than 1%, "
                                      "now normalised [repaired-keys]"});
    check_near(package.sample("0.5").at("rotation"), turned(30));
    check_near(package.sample("3").at("rotation"), turned(0));
}

TEST_CASE("a clip's name may repeat", "[renderware][rules]") {
    const Package package(anp3_file({{"walk"}, {"WALK"}, {"walk"}}));
    CHECK(package.findings() ==
          Words{"p.ifp@108: warning: `p/walk` is already taken, so this one is `p/walk~2` [repeated-name]"});
    CHECK(package.assets().size() == 3);
}

TEST_CASE("a damaged package is an error at the damaged place", "[renderware][rules]") {
    const auto check_error = [](const std::string& bytes, std::size_t offset, std::string_view message) {
        CHECK(Package(bytes).findings() == Words{fmt::format("p.ifp@{}: error: {}", offset, message)});
    };
    const IfpClips clips = turn({key(0, 0)});
    check_error(anp3_file(clips).replace(first_track + 24, 4, packed(5)), first_track,
                "track `Arm` has the key type 5, where 1 to 4 exist [malformed]");
    check_error(anp3_file(clips).replace(first_track + 28, 4, packed(-1)), first_track + 36,
                "the data ends inside a clip [malformed]");
    check_error(anp3_file(turn({key(NAN, 0)})), first_track,
                "track `Arm` of `turn` has a key that is infinite or not a number [malformed]");
    check_error(anp3_file(turn({key(2e6F, 0)})), first_clip,
                "the motion lasts 2000000 seconds, past the limit of 1000000 [over-limit]");
    const std::size_t keys = anpk_file(clips).find("KR00");
    check_error(anpk_file(clips).replace(keys, 4, "KRXX"), keys, "expected a KR00, KRT0 or KRTS section [malformed]");
    const std::size_t tracks = anpk_file(clips).find("DGAN");
    check_error(anpk_file(clips).replace(tracks, 4, "NAGD"), tracks, "expected a DGAN section [malformed]");
}

TEST_CASE("an .ifp of another format is left out of a folder", "[renderware][rules]") {
    const Workspace workspace;
    workspace.write("hunter.ifp", "ANCT" + packed(0));
    workspace.write("text.ifp", "some notes");
    CHECK(workspace.findings({"."}) ==
          Words{"hunter.ifp@0: warning: the file is left out: it is a Manhunt animation package, which is another "
                "format than GTA's [skipped-file]",
                "text.ifp@0: warning: the file is left out: it does not start with ANPK, ANP2 or ANP3 [skipped-file]"});
}

} // namespace animc::test
