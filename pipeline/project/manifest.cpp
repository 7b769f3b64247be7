#include "pipeline/project/manifest.hpp"

#include "formats/common/encoding.hpp"
#include "formats/common/length.hpp"
#include "formats/common/yaml.hpp"
#include "formats/omf/tags.hpp"

#include <filesystem>
#include <set>

namespace animc {
namespace {

std::string path(const Yaml& node) {
    std::string text = node.text();
    std::ranges::replace(text, '\\', '/');
    return text;
}

auto path_into(std::string& value) {
    return [&value](const Yaml& node) { value = path(node); };
}

auto paths_into(std::vector<std::string>& paths) {
    return [&paths](const Yaml& list) { list.each([&](const Yaml& node) { paths.push_back(path(node)); }); };
}

std::uint64_t size_in_bytes(const Yaml& node) {
    constexpr std::array<std::pair<std::string_view, double>, 8> units{
        {{"kib", 0x1p10}, {"mib", 0x1p20}, {"gib", 0x1p30}, {"kb", 1e3}, {"mb", 1e6}, {"gb", 1e9}, {"b", 1}, {"", 1}}};
    const std::string text = lowered(node.text());
    const auto [unit, factor] =
        *std::ranges::find_if(units, [&](const auto& known) { return text.ends_with(known.first); });
    const auto count = parse_number<double>(trim(std::string_view(text).substr(0, text.size() - unit.size())));
    if (!count || *count < 0 || *count * factor > 1e18) {
        throw malformed(node.at(), "expected a size, such as 500 KB or 2 MiB");
    }
    return static_cast<std::uint64_t>(*count * factor);
}

std::vector<Yaml::Field> pack_fields(PackSpec& to) {
    const auto sources = [&to](const Yaml& list) {
        to.sources.clear();
        list.each([&](const Yaml& node) { to.sources.push_back({path(node), node.at()}); });
    };
    return {{"sources", sources},
            {"exclude", paths_into(to.exclude)},
            {"output", path_into(to.output)},
            {"header", path_into(to.header)},
            {"profile", Yaml::into(to.profile)},
            {"images", Yaml::into(to.images)},
            {"store", Yaml::into(to.store)},
            {"budget", [&to](const Yaml& node) {
                 to.budget = {size_in_bytes(node), node.at()};
             }}};
}

void read_levels(const Yaml& map, std::map<Rule, Level>& levels) {
    map.each_unique([&](const Yaml& key, const Yaml& value) {
        const std::optional<Rule> rule = find_rule(key.text());
        if (!rule) {
            throw malformed(key.at(), "{}", no_such_rule(key.text()));
        }
        levels[*rule] = static_cast<Level>(value.choice(level_names));
        if (info(*rule).fixed && levels[*rule] != Level::error) {
            throw malformed(value.at(), "`{}` marks input that cannot be compiled, so it stays an error", key.text());
        }
    });
}

void read_tag_mapping(const Yaml& key, const Yaml& value, Settings& settings) {
    const std::string from = key.text();
    const std::string to = value.is_null() ? "" : value.text();
    const std::optional<omf::TagId> source = omf::find_tag(from);
    const std::optional<omf::TagId> target = omf::find_tag(to);
    if (!source && (from.empty() || from.size() > 2 || from.find_first_not_of("copz") != std::string::npos)) {
        throw malformed(key.at(), "`{}` is neither a tag nor one or two of the ignored letters c, o, p and z", from);
    }
    if (!target && !to.empty()) {
        throw malformed(value.at(), "`{}` is not a tag", to);
    }
    if (target && omf::info(*target).takes_value != (source && omf::info(*source).takes_value)) {
        throw malformed(value.at(), "only one of `{}` and `{}` takes a value", from, to);
    }
    settings.omf_tag_map[from] = to;
}

void read_omf(const Yaml& node, Settings& settings) {
    constexpr std::array<std::string_view, 2> semantics{"openomf", "wiki"};
    const auto mapping = [&](const Yaml& key, const Yaml& value) { read_tag_mapping(key, value, settings); };
    node.fields({{"semantics", [&](const Yaml& value) { settings.omf_wiki_semantics = value.choice(semantics) == 1; }},
                 {"map", [&](const Yaml& map) { map.each_unique(mapping); }}});
}

auto globs_into(std::vector<std::string>& own, std::vector<Located<std::string>>& all, auto text_of) {
    return [&own, &all, text_of](const Yaml& list) {
        list.each([&](const Yaml& node) { all.push_back({own.emplace_back(std::invoke(text_of, node)), node.at()}); });
    };
}

void read_motion_settings(const Yaml& node, MotionSettings& to, MotionGlobs& globs) {
    const auto root_motion = [&to](const Yaml& value) {
        const std::string word = lowered(value.text());
        to.root_motion = word == "true" ? automatic_root_motion : word == "false" ? no_root_motion : word;
    };
    node.fields({{"sources", globs_into(to.sources, globs.sources, path)},
                 {"names", globs_into(to.names, globs.names, &Yaml::text)},
                 {"skeleton", [&to](const Yaml& value) { to.skeleton = path(value); }},
                 {"units", [&to](const Yaml& value) { to.unit_metres = read_unit(value); }},
                 {"tolerance", [&to](const Yaml& value) { to.tolerance_metres = read_tolerance(value); }},
                 {"root_motion", root_motion}});
}

void read_motions(const Yaml& node, Manifest& to) {
    const auto read = [&to](const Yaml& entry) {
        read_motion_settings(entry, to.settings.motions.emplace_back(), to.motion_globs);
    };
    node.is_map() ? read(node) : node.each(read);
}

void read_profiles(const Yaml& map, Profiles& profiles) {
    map.each_unique([&](const Yaml& key, const Yaml& value) {
        Profile& profile = profiles.emplace(key.text(), profiles.at("dev")).first->second;
        value.fields({{"level", Yaml::into(profile.level, 1, 22)},
                      {"block_kib", Yaml::into(profile.block_kib, 1, 65536)},
                      {"motion_passes", Yaml::into(profile.motion_passes, 0, 32)}});
    });
}

void read_settings(const Yaml& root, Manifest& to) {
    to.rule_levels.emplace_back();
    const auto read_override = [&](const Yaml& node) {
        RuleLevels& levels = to.rule_levels.emplace_back();
        node.fields({{"paths", paths_into(levels.paths), true},
                     {"rules", [&](const Yaml& map) { read_levels(map, levels.levels); }, true}});
    };
    const auto read_effects = [&](const Yaml& list) {
        std::vector<std::string>& effects = to.settings.effects.emplace();
        list.each([&](const Yaml& effect) { effects.push_back(lowered(effect.text())); });
    };
    const auto read_hitbox_slices = [&](const Yaml& list) {
        list.each([&](const Yaml& name) { to.settings.hitbox_slices.push_back(name.text()); });
    };
    std::vector<Yaml::Field> fields = pack_fields(to.defaults);
    fields.insert(fields.end(), {{"packs", [](const Yaml&) {}},
                                 {"profiles", [&](const Yaml& map) { read_profiles(map, to.profiles); }},
                                 {"rules", [&](const Yaml& map) { read_levels(map, to.rule_levels[0].levels); }},
                                 {"overrides", [&](const Yaml& list) { list.each(read_override); }},
                                 {"motion", [&](const Yaml& node) { read_motions(node, to); }},
                                 {"omf", [&](const Yaml& node) { read_omf(node, to.settings); }},
                                 {"throws",
                                  [&](const Yaml& node) {
                                      to.settings.throws = static_cast<ThrowPolicy>(node.choice(throw_policy_names));
                                  }},
                                 {"effects", read_effects},
                                 {"hitbox_slices", read_hitbox_slices},
                                 {"allow", paths_into(to.allow)},
                                 {"baseline", path_into(to.baseline)}});
    root.fields(fields);
}

/// Each pack starts from the settings at the top, wherever in the file those stand.
void read_packs(const Yaml& packs, Manifest& to) {
    std::set<std::filesystem::path> files;
    packs.each_unique([&](const Yaml& name, const Yaml& node) {
        PackSpec pack = to.defaults;
        pack.name = name.text();
        pack.output = pack.name + ".animpack";
        pack.header.clear();
        node.fields(pack_fields(pack));
        for (const std::string& file : {pack.output, pack.header}) {
            if (!file.empty() && !files.insert(std::filesystem::path(file).lexically_normal()).second) {
                throw malformed(name.at(), "`{}` is named for two outputs", file);
            }
        }
        to.packs.push_back(std::move(pack));
    });
}

} // namespace

Manifest parse_manifest(std::string_view bytes, const Reporter& report) {
    Manifest manifest;
    manifest.defaults.sources = {{".", {}}};
    FormatErrors errors;
    collecting(errors, [&] {
        Yaml::parse(DecodedText(bytes).text(), errors, [&](const Yaml& root) {
            read_settings(root, manifest);
            root.each_named([&](const Yaml& key, const Yaml& value) {
                if (key.is_scalar() && key.text() == "packs") {
                    read_packs(value, manifest);
                }
            });
            root.each_named([&](const Yaml& key, const Yaml&) {
                if (!manifest.packs.empty() && key.is_scalar() && (key.text() == "output" || key.text() == "header")) {
                    throw malformed(key.at(), "each of the `packs` has its own `{}`, so move this there", key.text());
                }
            });
        });
    });
    if (manifest.packs.empty()) {
        manifest.packs.push_back(manifest.defaults);
    }
    for (const PackSpec& pack : manifest.packs) {
        if (!manifest.profiles.contains(pack.profile.value)) {
            errors.push_back(malformed(pack.profile.at, "{}", no_such_profile(pack.profile.value, manifest.profiles)));
        }
    }
    for (const FormatError& error : errors) {
        report(Rule::invalid_manifest, error.at(), "{}", error.what());
    }
    return manifest;
}

std::string no_such_profile(std::string_view name, const Profiles& profiles) {
    std::vector<std::string_view> names;
    for (const auto& [known, profile] : profiles) {
        names.push_back(known);
    }
    return fmt::format("there is no profile `{}`{}", name, suggestion(name, names));
}

} // namespace animc
