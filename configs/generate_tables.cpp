// Turns the YAML in this folder into C++ initialisers, so that animc parses none of it at start-up.
// Usage: generate_tables CONFIG_FOLDER OUTPUT_FOLDER
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>

namespace {

std::string literal(const YAML::Node& text) {
    return "R\"yaml(" + text.as<std::string>("") + ")yaml\"";
}

std::string flag(const YAML::Node& value) {
    return value.as<bool>(false) ? "true" : "false";
}

void write_rule_ids(const YAML::Node& rules, std::ostream& out) {
    for (const auto& rule : rules) {
        auto identifier = rule.first.as<std::string>();
        std::ranges::replace(identifier, '-', '_');
        out << identifier << ",\n";
    }
}

void write_rules(const YAML::Node& rules, std::ostream& out) {
    for (const auto& rule : rules) {
        const YAML::Node& fields = rule.second;
        out << "RuleInfo{" << literal(rule.first) << ", Level::" << fields["level"].as<std::string>() << ", "
            << flag(fields["fixed"]);
        for (const char* key : {"summary", "reason", "bad", "good"}) {
            out << ", " << literal(fields[key]);
        }
        out << "},\n";
    }
}

void write_tags(const YAML::Node& tags, std::ostream& out) {
    for (const auto& tag : tags) {
        const YAML::Node& fields = tag.second;
        const auto range = fields["range"].as<std::pair<int, int>>(std::pair(-32768, 32767));
        out << "TagInfo{" << literal(tag.first) << ", " << flag(fields["value"]) << ", " << range.first << ", "
            << range.second << ", " << flag(fields["soft"]) << ", " << fields["omitted"].as<int>(0) << ", "
            << flag(fields["names_animation"]) << ", " << literal(fields["needs"]) << ", " << literal(fields["meaning"])
            << "},\n";
    }
}

void write_enums(const YAML::Node& enums, std::ostream& out) {
    for (const auto& enumeration : enums) {
        const auto name = enumeration.first.as<std::string>();
        const bool is_set = enumeration.second["bits"].IsDefined();
        out << "inline constexpr auto " << name << "_names = std::to_array<std::string_view>({";
        for (const YAML::Node& value : enumeration.second[is_set ? "bits" : "values"]) {
            out << (value.IsNull() ? "\"\"" : literal(value)) << ", ";
        }
        out << "});\ninline constexpr Enumeration " << name << "{" << name << "_names, " << (is_set ? "true" : "false")
            << "};\n";
    }
}

void write_bones(const YAML::Node& bones, std::ostream& out) {
    for (const auto& bone : bones) {
        out << "UsualBone{" << literal(bone.first) << ", " << bone.second.as<int>() << "},\n";
    }
}

void write_profiles(const YAML::Node& profiles, std::ostream& out) {
    for (const auto& profile : profiles) {
        out << "{" << literal(profile.first) << ", Profile{" << profile.second["level"].as<int>() << ", "
            << profile.second["block_kib"].as<int>() << ", " << profile.second["motion_passes"].as<int>() << "}},\n";
    }
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 3) {
        throw std::invalid_argument("usage: generate_tables CONFIG_FOLDER OUTPUT_FOLDER");
    }
    const std::filesystem::path configs = argv[1];
    const std::filesystem::path generated = argv[2];
    const auto generate = [&](const char* source, const char* target, auto write) {
        std::ofstream out(generated / target);
        out.exceptions(std::ios::failbit | std::ios::badbit);
        write(YAML::LoadFile(configs / source), out);
        out.close();
    };
    generate("rules.yaml", "rule_ids.inc", write_rule_ids);
    generate("rules.yaml", "rules.inc", write_rules);
    generate("omf-tags.yaml", "omf_tags.inc", write_tags);
    generate("oni-enums.yaml", "oni_enums.inc", write_enums);
    generate("gta-bones.yaml", "gta_bones.inc", write_bones);
    generate("profiles.yaml", "profiles.inc", write_profiles);
} catch (const std::exception& error) {
    std::cerr << "generate_tables: " << error.what() << '\n';
    return 1;
}
