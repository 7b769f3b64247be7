// Writes Oni's files.
#pragma once

#include "tests/support/packed.hpp"
#include "tests/support/workspace.hpp"

#include <map>

namespace animc::test {

/// An animation in which no bone turns and the pelvis stands still at a height of 9.
struct Tram {
    std::string type = "Stand", from_state = "Standing", to_state = "Standing", variant = "Combat";
    int first_level = 0;
    int frames = 2;
    int bones = 19;
    Words shortcuts{};                          // their from-states
    Words keys{};                               // the content of the first <Bone> elements
    std::map<std::string, std::string> parts{}; // the content of any child of <Animation>, by its name

    [[nodiscard]] std::string xml() const;
};

/// A throw that puts its victim at (1, 0, 8), facing the thrower.
Tram throw_tram(float distance, const std::string& victim_type = "Thrown1", const std::string& variant = "Combat");
Tram victim_tram(const std::string& type = "Thrown1", const std::string& variant = "Combat");

struct TracEntry {
    std::string animation;
    int weight = 100;
};

std::string trac_xml(const std::string& parent, const std::vector<TracEntry>& entries);

/// `<name>content</name>`.
std::string element(const std::string& name, const std::string& content);

/// A .oni file, or a level's .dat and .raw.
class InstanceFile {
public:
    /// Returns a link to the instance. With no name it is unnamed, and with no data a placeholder.
    std::uint32_t add(const std::string& tag, const std::string& name, const std::string& data);
    /// Returns the raw offset.
    std::uint32_t add_raw(const std::string& bytes);

    static constexpr std::uint32_t link_to(std::uint32_t index) { return index << 8U | 1U; }

    [[nodiscard]] std::string oni() const { return file(false); }
    [[nodiscard]] std::string dat() const { return file(true); }
    [[nodiscard]] const std::string& raw() const { return raw_; }

private:
    [[nodiscard]] std::string file(bool is_level) const;

    std::uint32_t count_ = 0;
    std::string descriptors_, data_, names_;
    std::string raw_ = std::string(32, '\0'); // Offset 0 means none.
};

} // namespace animc::test
