#include "tests/support/oni_files.hpp"

#include <fmt/core.h>

namespace animc::test {
namespace {

std::string repeated(const std::string& text, int count) {
    std::string result;
    for (; count > 0; --count) {
        result += text;
    }
    return result;
}

std::string document(const std::string& content) {
    return "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<Oni>\n" + content + "</Oni>\n";
}

std::uint32_t size_of(const std::string& bytes) {
    return static_cast<std::uint32_t>(bytes.size());
}

} // namespace

std::string element(const std::string& name, const std::string& content) {
    return fmt::format("<{0}>{1}</{0}>", name, content);
}

std::string Tram::xml() const {
    std::string shortcut_list;
    for (const std::string& state : shortcuts) {
        shortcut_list +=
            element("Shortcut", element("FromState", state) + "<Length>4</Length><ReplaceAtomic>yes</ReplaceAtomic>");
    }
    std::string rotations;
    for (std::size_t bone = 0; bone < static_cast<std::size_t>(bones); ++bone) {
        rotations += "\n" + element("Bone", bone < keys.size() ? keys[bone] : repeated("<EKey>1 0 0 0</EKey>", frames));
    }
    const std::vector<std::pair<std::string, std::string>> defaults{
        {"Lookup", element("Type", type) + element("AimingType", type) + element("FromState", from_state) +
                       element("ToState", to_state) + element("Varient", variant) +
                       element("FirstLevel", std::to_string(first_level)) + element("Shortcuts", shortcut_list)},
        {"Flags", "0"},
        {"Atomic", "<Start>0</Start><End>65535</End>"},
        {"Invulnerable", "<Start>0</Start><End>0</End>"},
        {"Overlay", "<UsedBones/><ReplacedBones/>"},
        {"DirectAnimations", "<Link/><Link/>"},
        {"Pause", "<Hard>0</Hard><Soft>0</Soft>"},
        {"Interpolation", "<End>0</End><Max>65535</Max>"},
        {"FinalRotation", "0"},
        {"Direction", "None"},
        {"Vocalization", "65535"},
        {"ActionFrame", "65535"},
        {"Impact", ""},
        {"Particles", ""},
        {"MotionBlur", ""},
        {"Footsteps", ""},
        {"Sounds", ""},
        {"Heights", repeated("<Height>9</Height>", frames)},
        {"Velocities", repeated("<Velocity>0 0</Velocity>", frames)},
        {"Rotations", rotations},
        {"PositionOffset", "<X>0</X><Z>0</Z>"},
        {"Positions", ""},
        {"ThrowSource", ""},
        {"SelfDamage", ""},
        {"Attacks", ""},
        {"AttackRing", ""}};
    std::string content = "\n";
    for (const auto& [name, usual] : defaults) {
        content += element(name, parts.contains(name) ? parts.at(name) : usual) + "\n";
    }
    return document(element("Animation", content) + "\n");
}

Tram throw_tram(float distance, const std::string& victim_type, const std::string& variant) {
    Tram tram{.type = "ThrowForwardPunch", .variant = variant};
    tram.parts["Flags"] = "ThrowSource";
    tram.parts["ThrowSource"] = element("TargetAdjustment", "<Position>1 0 8</Position><Angle>3.1415927</Angle>") +
                                element("Distance", fmt::format("{}", distance)) + element("TargetType", victim_type);
    return tram;
}

Tram victim_tram(const std::string& type, const std::string& variant) {
    Tram tram{.type = type, .from_state = "Anything", .to_state = "FallenBack", .variant = variant};
    tram.parts["Flags"] = "ThrowTarget";
    return tram;
}

std::string trac_xml(const std::string& parent, const std::vector<TracEntry>& entries) {
    std::string list = "\n";
    for (const auto& [animation, weight] : entries) {
        list += element("TRACAnimation", element("Weight", std::to_string(weight)) + element("Animation", animation));
        list += "\n";
    }
    return document(fmt::format("<TRAC id=\"0\">\n{}\n{}\n</TRAC>\n", element("ParentCollection", parent),
                                element("Animations", list)));
}

std::uint32_t InstanceFile::add(const std::string& tag, const std::string& name, const std::string& data) {
    const std::uint32_t link = link_to(count_++);
    const std::uint32_t flags = (name.empty() ? 1U : 0U) | (data.empty() ? 2U : 0U);
    const std::string stored = data.empty() ? "" : packed(link, 1U) + data;
    descriptors_ += std::string(tag.rbegin(), tag.rend()) +
                    packed(data.empty() ? 0 : size_of(data_) + 8, size_of(names_), size_of(stored), flags);
    data_ += stored;
    names_ += name + '\0';
    return link;
}

std::uint32_t InstanceFile::add_raw(const std::string& bytes) {
    raw_ += bytes;
    return size_of(raw_) - size_of(bytes);
}

std::string InstanceFile::file(bool is_level) const {
    const std::uint32_t names_at = 0x40 + size_of(descriptors_);
    const std::uint32_t data_at = names_at + size_of(names_);
    return packed(std::uint64_t{0x0003BCDF33DC271F}) + (is_level ? "13RV" : "23RV") +
           packed(std::array<std::uint16_t, 4>{0x40, 0x14, 0x10, 0x08}, count_, 0U, 0U) +
           packed(data_at, size_of(data_), names_at, size_of(names_)) +
           (is_level ? packed(0U, 0U) : packed(data_at + size_of(data_), size_of(raw_))) + packed(0U, 0U) +
           descriptors_ + names_ + data_ + (is_level ? "" : raw_);
}

} // namespace animc::test
